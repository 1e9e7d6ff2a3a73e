/** The shortest string that can be looked for. */
export const MIN_LENGTH = 8;

const BASE = 31;
const LEADING_WEIGHT = Array.from({ length: MIN_LENGTH }).reduce<number>((weight) => Math.imul(weight, BASE), 1);
const FILTER_MASK = 2 ** 18 - 1;

/** A set of strings to find inside texts. A search takes one pass over the text, however many strings there are. */
export class Substrings {
  readonly #strings = new Set<string>();
  /** The lengths of the strings, by a hash of how they start. */
  readonly #lengths = new Map<number, Set<number>>();
  /** Rules out most positions before the map is asked. */
  #filter?: Uint8Array;

  add(text: string): void {
    if (text.length < MIN_LENGTH) return;
    let hash = 0;
    for (let index = 0; index < MIN_LENGTH; index++) hash = (Math.imul(hash, BASE) + text.charCodeAt(index)) | 0;
    this.#strings.add(text);
    this.#lengths.set(hash, (this.#lengths.get(hash) ?? new Set<number>()).add(text.length));
    this.#filter ??= new Uint8Array(FILTER_MASK + 1);
    this.#filter[hash & FILTER_MASK] = 1;
  }

  /** Where each string stands in the text, as start and end, in the order of their starts; `most` of them at most. */
  find(text: string, most = Number.POSITIVE_INFINITY): [number, number][] {
    const found: [number, number][] = [];
    const filter = this.#filter;
    if (!filter) return found;
    let hash = 0;
    for (let end = 0; end < text.length && found.length < most; end++) {
      const start = end + 1 - MIN_LENGTH;
      const leaving = start > 0 ? Math.imul(text.charCodeAt(start - 1), LEADING_WEIGHT) : 0;
      hash = (Math.imul(hash, BASE) + text.charCodeAt(end) - leaving) | 0;
      if (start < 0 || filter[hash & FILTER_MASK] === 0) continue;
      for (const length of this.#lengths.get(hash) ?? []) {
        if (start + length <= text.length && this.#strings.has(text.slice(start, start + length))) {
          found.push([start, start + length]);
        }
      }
    }
    return found;
  }
}
