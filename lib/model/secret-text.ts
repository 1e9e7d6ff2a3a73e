import { binaryForms, findEscaped, spellings } from "./encodings.ts";
import { type Span, Substrings } from "./substrings.ts";

/** A shorter secret would match inside other text by chance, so it is found only as a word of its own. */
export const LONG = 8;
/** A shorter one is found only as a whole text. */
export const SHORT = 4;
/** The first and last lines of every key and certificate. */
const ARMOR = /^-----(BEGIN|END) .*-----$/;

/** A set of secret strings, to be found in other text: in any common encoding, or by one line of a long one. */
export class SecretText {
  readonly #whole = new Set<string>();
  /** Encoded only once something is searched. */
  #unindexed: string[] = [];
  /** No shorter text can hold one of the secrets. */
  #shortest = Number.POSITIVE_INFINITY;
  readonly #long = new Substrings(LONG);
  readonly #short = new Substrings(SHORT);
  /** The secrets of several lines, by how their first line ends. */
  readonly #multiline = new Map<string, string[]>();

  get size(): number {
    return this.#whole.size;
  }

  has(text: string): boolean {
    return this.#whole.has(text);
  }

  add(text: string): void {
    if (text === "" || this.#whole.has(text)) return;
    this.#whole.add(text);
    if (text.length < SHORT) return;
    this.#unindexed.push(text);
    // Only one line of a secret, or one with its own escapes undone, is shorter than the secret.
    this.#shortest = Math.min(this.#shortest, /[\n%]/.test(text) ? SHORT : Math.max(SHORT, text.trim().length));
  }

  /** Where secrets stand in the text, in order, but for those to `ignore`. Those that overlap are one span. */
  find(text: string, ignore?: ReadonlySet<string>): Span[] {
    if (this.#whole.has(text) && !ignore?.has(text)) return [[0, text.length]];
    if (text.length < this.#shortest) return [];
    this.#index();
    const spans = findEscaped(text, this.#findPlain);
    if (spans.length === 0) return spans;
    return merged(ignore?.size ? spans.filter((span) => !ignore.has(text.slice(...span))) : spans);
  }

  /** Where a secret of several lines may start that goes on beyond the text, which ends with a newline. */
  unfinishedAt(text: string): number | undefined {
    this.#index();
    if (this.#multiline.size === 0) return undefined;
    for (let end = text.indexOf("\n") + 1; end > 0; end = text.indexOf("\n", end) + 1) {
      for (let length = Math.min(end, LONG); length > 0; length--) {
        for (const secret of this.#multiline.get(text.slice(end - length, end)) ?? []) {
          const start = end - secret.indexOf("\n") - 1;
          if (start >= 0 && text.length - start < secret.length && secret.startsWith(text.slice(start))) return start;
        }
      }
    }
    return undefined;
  }

  readonly #findPlain = (text: string): Span[] => {
    const spans = this.#long.find(text);
    for (const span of this.#short.find(text)) if (standsAlone(text, span)) spans.push(span);
    return spans;
  };

  #index(): void {
    if (this.#unindexed.length === 0) return;
    for (const secret of this.#unindexed) {
      for (const form of spellings(secret)) (form.length < LONG ? this.#short : this.#long).add(form);
      // The hex of a short secret is a number that other text may hold too.
      for (const form of binaryForms(secret)) if (secret.length >= 6 || /\D/.test(form)) this.#long.add(form);
      if (secret.includes("\n")) this.#indexLines(secret);
    }
    this.#unindexed = [];
  }

  #indexLines(secret: string): void {
    for (const line of secret.split("\n").map((text) => text.trim())) {
      if (line.length >= (/\s|:$/.test(line) ? 2 * LONG : LONG) && /[a-z\d]/i.test(line) && !ARMOR.test(line))
        this.#long.add(line);
    }
    for (const form of new Set([secret, secret.trim()])) {
      const ending = form.slice(0, form.indexOf("\n") + 1).slice(-LONG);
      const alike = this.#multiline.get(ending) ?? [];
      if (ending !== "") this.#multiline.set(ending, alike);
      alike.push(form);
    }
  }
}

/** A plain word or number is part of a longer name or path if `-`, `_`, `.` or `/` joins it to one. */
function standsAlone(text: string, [start, end]: Span): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2)];
  if (/^([a-z]+|\d+)$/i.test(text.slice(start, end)))
    return !/([\w.-]|(?<!\/)\/)$/.test(before) && !/^([\w/-]|\.\w)/.test(after);
  return !/[a-z\d]$/i.test(before) && !/^[a-z\d]/i.test(after);
}

export function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

/** Whether a text is too irregular to be a name, so that wherever it turns up, it is no coincidence. */
export function looksGenerated(text: string): boolean {
  if (text.length < LONG || (/\s/.test(text) && !text.includes("\n"))) return false;
  return (/[a-z]/.test(text) && /.[A-Z]/.test(text) && /[^a-z_.:/-]/i.test(text)) || /[a-z\d+]{20}/i.test(text);
}

/** Whether a text is a short run of lower-case letters, such as any name or setting may be. */
export function isEverydayWord(text: string): boolean {
  return /^[a-z]{1,12}$/.test(text);
}

/** Whether a field of a secret map is a credential, and not one of the names and addresses that stand beside them. */
export function isCredential(key: string, text: string): boolean {
  return /pass|pwd|secret|token|key$|credential|auth|^pin$/i.test(key) || looksGenerated(text);
}
