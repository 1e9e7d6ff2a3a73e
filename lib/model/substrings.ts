const BASE = 31;
/** The filter has this many places for each hash in it, so that few positions pass it by chance. */
const FILTER_SLACK = 32;

/** Where a string stands in a text. */
export type Span = [start: number, end: number];

/** A set of strings to find inside texts. A search takes one pass over the text, however many strings there are. */
export class Substrings {
  readonly #shortest: number;
  readonly #leadingWeight: number;
  readonly #strings = new Set<string>();
  /** The lengths of the strings, by a hash of how they start. */
  readonly #lengths = new Map<number, number[]>();
  /** Rules out most positions before the map is asked. Its size is a power of two. */
  #filter = new Uint8Array(0);

  /** Strings of fewer than `shortest` characters are ignored. */
  constructor(shortest = 8) {
    this.#shortest = shortest;
    let weight = 1;
    for (let index = 0; index < shortest; index++) weight = Math.imul(weight, BASE);
    this.#leadingWeight = weight;
  }

  add(text: string): void {
    if (text.length < this.#shortest) return;
    let hash = 0;
    for (let index = 0; index < this.#shortest; index++) hash = (Math.imul(hash, BASE) + text.charCodeAt(index)) | 0;
    this.#strings.add(text);
    const lengths = this.#lengths.get(hash);
    if (!lengths) this.#lengths.set(hash, [text.length]);
    else if (!lengths.includes(text.length)) lengths.push(text.length);
    if (this.#lengths.size * FILTER_SLACK > this.#filter.length) {
      this.#filter = new Uint8Array(Math.max(512, this.#filter.length * 4));
      for (const known of this.#lengths.keys()) this.#filter[known & (this.#filter.length - 1)] = 1;
    }
    this.#filter[hash & (this.#filter.length - 1)] = 1;
  }

  /** Where each string stands in the text, in the order of their starts; `most` of them at most. */
  find(text: string, most = Number.POSITIVE_INFINITY): Span[] {
    const found: Span[] = [];
    const [filter, shortest, leadingWeight] = [this.#filter, this.#shortest, this.#leadingWeight];
    if (filter.length === 0 || text.length < shortest) return found;
    let hash = 0;
    for (let end = 0; end < text.length && found.length < most; end++) {
      const start = end + 1 - shortest;
      const leaving = start > 0 ? Math.imul(text.charCodeAt(start - 1), leadingWeight) : 0;
      hash = (Math.imul(hash, BASE) + text.charCodeAt(end) - leaving) | 0;
      if (start < 0 || filter[hash & (filter.length - 1)] === 0) continue;
      for (const length of this.#lengths.get(hash) ?? []) {
        if (start + length <= text.length && this.#strings.has(text.slice(start, start + length))) {
          found.push([start, start + length]);
        }
      }
    }
    return found;
  }
}
