import type { KnownSecrets } from "../model/known-secrets.ts";
import { neutralised } from "./text.ts";

/** Fields that scripts match on. Names and codes are never secret, even where a password happens to equal one. */
const IDENTIFIERS = new Set(
  "urn parent movedFrom from to type name project stack code action kind mode order event phase severity operation time".split(
    " ",
  ),
);
/** Fields that hold users' values, whose keys mean nothing to Cairn. */
const VALUES = new Set(["inputs", "outputs", "before", "after", "value", "result"]);

/** JSON text in which the known secrets are masked. */
export function maskedJson(document: unknown, secrets: KnownSecrets | undefined, indent?: number): string {
  const values = new WeakSet<object>();
  const exempt = new WeakSet<object>();
  function maskField(this: object, key: string, value: unknown): unknown {
    // A report's outputs are masked already. Masking them again would hide what the program passed to `unsecret`.
    if (exempt.has(this) || (this === document && "outputDiff" in this && key.startsWith("output"))) {
      if (typeof value === "object" && value !== null) exempt.add(value);
      return value;
    }
    const inValue = values.has(this) || VALUES.has(key);
    if (inValue && typeof value === "object" && value !== null) values.add(value);
    if (typeof value !== "string" || (!inValue && (IDENTIFIERS.has(key) || value.startsWith("urn:pulumi:")))) {
      return value;
    }
    return secrets?.redact(value);
  }
  return neutralised(JSON.stringify(document ?? null, secrets?.size ? maskField : undefined, indent));
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches the escape sequences of colours
const COLORS = /\x1b\[[\d;]*m/g;

const LONGEST_WRAPPED = 8192;

/** Where the last line starts, if it looks like wrapped base64: a secret in it may go on in the next line. */
function wrappedAt(lines: string, secrets: KnownSecrets): number | undefined {
  const start = lines.lastIndexOf("\n", lines.length - 2) + 1;
  return secrets.size > 0 && lines.length < LONGEST_WRAPPED && /^\s*[\w+/-]{60,76}\r?\n$/.test(lines.slice(start))
    ? start
    : undefined;
}

/** Masks text that arrives in pieces, by holding back what may be the first part of a secret. */
export class MaskedStream {
  #pending = "";

  constructor(readonly secrets: KnownSecrets) {}

  /** The whole lines that are now safe to show. */
  push(piece: string): string {
    this.#pending += piece;
    if (!piece.includes("\n")) return "";
    const text = this.#pending.replace(COLORS, "");
    let end = text.lastIndexOf("\n") + 1;
    while (end > 0) {
      const lines = text.slice(0, end);
      const start = this.secrets.unfinishedAt(lines) ?? wrappedAt(lines, this.secrets);
      if (start === undefined) break;
      end = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
    }
    this.#pending = text.slice(end);
    return this.secrets.redact(text.slice(0, end));
  }

  /** The text that is still held back, masked. */
  end(): string {
    const text = this.#pending.replace(COLORS, "");
    this.#pending = "";
    return this.secrets.redact(text);
  }
}
