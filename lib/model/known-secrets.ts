import { MIN_LENGTH, Substrings } from "./substrings.ts";
import { isSecret, isUnknown, MASK, SIG, type Value } from "./value.ts";

/** The secret strings that a run has seen, for finding them again in text that carries no mark. */
export class KnownSecrets {
  readonly #whole = new Set<string>();
  /** Long secrets and their encodings. A shorter one would match inside other text by chance. */
  readonly #long = new Substrings();
  readonly #multiline = new Set<string>();

  get size(): number {
    return this.#whole.size;
  }

  /** Remembers every string that is marked secret inside the value. */
  learn(value: Value | undefined, hidden = false): void {
    if (typeof value === "string") {
      if (hidden && !isUnknown(value)) this.add(value);
    } else if (isSecret(value)) this.learn(value.value, true);
    else if (Array.isArray(value)) for (const item of value) this.learn(item, hidden);
    else if (typeof value === "object" && value !== null) {
      for (const key in value) if (key !== SIG) this.learn(value[key], hidden);
    }
  }

  add(text: string): void {
    if (text === "" || this.#whole.has(text)) return;
    this.#whole.add(text);
    if (text.length < MIN_LENGTH) return;
    const base64 = Buffer.from(text).toString("base64").replace(/=+$/, "");
    const forms = [text, text.trim(), base64, JSON.stringify(text).slice(1, -1)];
    if (text.length <= 1024 && text.isWellFormed()) forms.push(encodeURIComponent(text), ...base64Inside(text));
    for (const form of forms) {
      this.#long.add(form);
      if (form.includes("\n")) this.#multiline.add(form);
    }
  }

  /** Whether the text is a secret, or holds a long one. */
  holds(text: string): boolean {
    return this.#whole.has(text) || this.#long.find(text, 1).length > 0;
  }

  /** The text with each secret in it masked. Short secrets are masked where they stand as a word of their own. */
  redact(text: string): string {
    if (this.#whole.size === 0) return text;
    if (this.#whole.has(text)) return MASK;
    let result = "";
    let copied = 0;
    for (const [start, end] of this.#long.find(text)) {
      if (start >= copied) result += text.slice(copied, start) + MASK;
      copied = Math.max(copied, end);
    }
    result += text.slice(copied);
    return result.replace(/(?<![^\s"'`=:,;()[\]{}<>])[^\s"'`=:,;()[\]{}<>]{4,7}(?![^\s"'`=:,;()[\]{}<>])/g, (word) =>
      this.#whole.has(word) ? MASK : word,
    );
  }

  /** Where a secret of several lines may start that goes on beyond the text, which ends with a newline. */
  unfinishedAt(text: string): number | undefined {
    let first: number | undefined;
    for (const form of this.#multiline) {
      const line = form.slice(0, form.indexOf("\n") + 1);
      const from = Math.max(0, text.length - form.length + 1);
      for (let at = text.indexOf(line, from); at >= 0 && at < (first ?? text.length); at = text.indexOf(line, at + 1)) {
        if (form.startsWith(text.slice(at))) first = at;
      }
    }
    return first;
  }
}

/** What a text becomes inside the base64 of a longer one, as in a Basic header, at each of the three alignments. */
function base64Inside(text: string): string[] {
  return [0, 1, 2].map((shift) => {
    const bytes = Buffer.from(" ".repeat(shift) + text);
    return bytes.toString("base64").slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}
