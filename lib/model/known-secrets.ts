// A run's secrets, for finding them again in values and text that carry no mark. What is found is masked where people
// read it and encrypted where it is stored. Finding one marks nothing: marks follow the flow of values.
import { isCredential, isEverydayWord, LONG, looksGenerated, merged, SecretText, SHORT } from "./secret-text.ts";
import type { Span } from "./substrings.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  containsSecret,
  isSecret,
  isUnknown,
  MASK,
  REFERENCE_SIG,
  SIG,
  type Value,
} from "./value.ts";

/** Where a text stands in a value. `name` is that of the nearest property; `key` too, unless a mark is nearer. */
interface Place {
  marked: boolean;
  name?: string;
  key?: string;
}

type Visit = (text: string, place: Place) => void;

const DIGEST_NAME = /^(content)?(md5|sha\d+|etag|checksum)$/i;

export class KnownSecrets {
  readonly #text = new SecretText();
  /** The secrets that are not just a name or an address in a secret map. */
  readonly #credentials = new SecretText();
  /** For each text that was stored encrypted, the parts of it that were secret then. */
  readonly #kept = new Map<string, string[]>();
  /** Texts that are known only because an earlier release marked them for holding a secret word. */
  readonly #demoted = new Set<string>();
  #strays: KnownSecrets | undefined;

  get size(): number {
    return this.#text.size + this.#kept.size;
  }

  /**
   * The secrets that a provider gave back unmarked, and that the program had not given it in plain text. Only these
   * are hidden in a stack's outputs: any other match there is a coincidence, or the work of `unsecret`.
   */
  get strays(): KnownSecrets {
    this.#strays ??= new KnownSecrets();
    return this.#strays;
  }

  /** Remembers all that is marked secret inside the value, except what only echoes a plain part of `given`. */
  learn(value: Value | undefined, given?: Value): void {
    if (!containsSecret(value)) return;
    let echoes: Set<string> | undefined;
    visitText(value, (text, { marked, name = "", key }) => {
      // A digest is marked so that it can't be used to test guesses, but the same content elsewhere has the same one.
      if (!marked || this.#credentials.has(text) || (DIGEST_NAME.test(name) && /^[\da-f]{32,}$/.test(text))) return;
      echoes ??= new Set(plainTexts(given));
      if (!echoes.has(text)) this.add(text, key);
    });
  }

  /** `key` is its name, if it is one field of a secret map. */
  add(text: string, key?: string): void {
    const isNew = !this.#text.has(text);
    this.#text.add(text);
    if (key === undefined || isCredential(key, text)) this.#credentials.add(text);
    if (!isNew || !/^\s*[{[]/.test(text)) return;
    visitText(parsed(text), (field, place) => {
      if (isCredential(place.key ?? "", field)) this.add(field);
    });
  }

  /** Goes on hiding these parts of this one text, though the secrets that they came from may be gone. */
  keep(text: string, parts: string[]): void {
    this.#kept.set(text, [...new Set([...(this.#kept.get(text) ?? []), ...parts])]);
  }

  /** Whether the text is an ordinary name or path, in which a secret stands that is only a word. */
  sharesWord(text: string): boolean {
    return /^[\w .:/@=-]+$/.test(text) && !text.split(/[ .:/@=]/).some(looksGenerated) && this.holdsAnother(text);
  }

  /** Takes a text that has lost its mark. If it only {@link sharesWord}, that word alone is hidden from now on. */
  demote(text: string): void {
    if (this.sharesWord(text)) this.#demoted.add(text);
  }

  /** Finds the {@link strays} in what a provider made of `given`. */
  noteResult(result: Value, given: Value): void {
    if (this.size === 0) return;
    let plain: string[] | undefined;
    for (const text of plainTexts(result)) {
      const kept = this.#kept.get(text)?.filter(looksGenerated) ?? [];
      for (const part of [...kept, ...this.#credentials.find(text, this.#demoted).map((span) => text.slice(...span))]) {
        if (part.length < SHORT || isEverydayWord(part) || /^\d{1,5}$/.test(part)) continue;
        plain ??= plainTexts(given);
        if (looksGenerated(part) || !plain.some((input) => input.includes(part))) this.strays.add(part);
      }
    }
  }

  /** The parts of the text that are secret, as they are spelled there. */
  partsOf(text: string): string[] {
    return this.#find(text).map((span) => text.slice(...span));
  }

  /** Whether the text is one of the secrets, or holds one that is not just a name in a secret map. */
  isRepeatedBy(text: string): boolean {
    return this.#text.has(text) || this.#credentials.find(text).length > 0;
  }

  /** Whether a secret other than the text itself stands in it. */
  holdsAnother(text: string): boolean {
    return this.#text.find(text, new Set([text])).length > 0;
  }

  holds(text: string): boolean {
    return this.#find(text).some(([start, end]) => end - start >= Math.min(LONG, text.length));
  }

  /** The text with each secret in it masked. */
  redact(text: string): string {
    let [result, copied] = ["", 0];
    for (const [start, end] of this.#find(text)) {
      result += text.slice(copied, start) + MASK;
      copied = end;
    }
    return result + text.slice(copied);
  }

  /** Where a secret of several lines may start that goes on beyond the text, which ends with a newline. */
  unfinishedAt(text: string): number | undefined {
    return this.#text.unfinishedAt(text);
  }

  #find(text: string): Span[] {
    const spans = this.#text.find(text, this.#demoted);
    const kept = this.#kept.size > 0 ? this.#kept.get(text) : undefined;
    if (!kept) return spans;
    for (const part of kept) {
      for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length))
        spans.push([at, at + part.length]);
    }
    return merged(spans);
  }
}

/** A number as the text to match it by. A small one is too common to be told from any other. */
export function numberText(value: number): string | undefined {
  const text = String(value);
  return text.length >= SHORT ? text : undefined;
}

/** Calls `visit` for each string and each large number in the value. */
export function visitText(value: Value | undefined, visit: Visit, place: Place = { marked: false }): void {
  if (typeof value === "string" || typeof value === "number") {
    const text = typeof value === "number" ? numberText(value) : value;
    if (text && !isUnknown(text)) visit(text, place);
  } else if (isSecret(value))
    visitText(value.value, visit, "unmarked" in value ? place : { marked: true, name: place.name });
  else if (Array.isArray(value)) for (const item of value) visitText(item, visit, place);
  else if (typeof value === "object" && value !== null) {
    const own = OWN_FIELDS.get(value[SIG]);
    for (const name in value)
      if (name !== SIG && !own?.includes(name))
        visitText(value[name], visit, { marked: place.marked, name, key: name });
  }
}

/** The strings and large numbers in the value that are not marked secret. */
export function plainTexts(value: Value | undefined): string[] {
  const texts: string[] = [];
  visitText(value, (text, { marked }) => marked || texts.push(text));
  return texts;
}

/** The strings and large numbers in the value that are marked secret. */
export function markedTexts(value: Value | undefined): string[] {
  const texts: string[] = [];
  visitText(value, (text, { marked }) => marked && texts.push(text));
  return texts;
}

/** What Cairn itself puts into a special value. */
const OWN_FIELDS = new Map<Value | undefined, string[]>([
  [ASSET_SIG, ["hash"]],
  [ARCHIVE_SIG, ["hash"]],
  [REFERENCE_SIG, ["urn", "packageVersion"]],
]);

function parsed(text: string): Value | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
