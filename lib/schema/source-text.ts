/** Pieces of TypeScript source. Whatever the text, each stays the one token that it is meant to be. */

/** What JSON leaves bare, but a terminal would obey or an editor would hide or reorder. */
const INVISIBLE = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;
const PLAIN_NAME = /^[A-Za-z_$][\w$]*$/;

const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export exports
  extends false finally for function globalThis if implements import in Infinity instanceof interface let module NaN new
  null package private protected public require return static super switch this throw true try typeof undefined var
  void while with yield`.split(/\s+/),
);

export function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(INVISIBLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Whether the text can name a variable. */
export function isIdentifier(text: string): boolean {
  return PLAIN_NAME.test(text) && !RESERVED.has(text);
}

/** A key in an object literal or a type. Written plainly, `__proto__` would set the prototype. */
export function propertyKey(key: string): string {
  if (key === "__proto__") return '["__proto__"]';
  return PLAIN_NAME.test(key) ? key : stringLiteral(key);
}

/** `.name`, or `["odd name"]`. */
export function memberAccess(key: string): string {
  return PLAIN_NAME.test(key) ? `.${key}` : `[${stringLiteral(key)}]`;
}

/** The text in camelCase, with only letters and digits. It may be empty, or start with a digit. */
export function camelWords(text: string): string {
  const [first = "", ...rest] = text.normalize("NFKD").match(/[A-Za-z0-9]+/g) ?? [];
  const head = first === first.toUpperCase() ? first.toLowerCase() : first.charAt(0).toLowerCase() + first.slice(1);
  return head + rest.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

/** Hands out names, each once. */
export class Names {
  readonly #taken: Set<string>;
  /** The last number tried after each name, so that many equal names cost no more than different ones. */
  readonly #counts = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set(taken);
  }

  /** The first of the wishes that is a free identifier, or else the last one with a number. */
  take(...wishes: [...string[], string]): string {
    let name = wishes.find((wish) => isIdentifier(wish) && !this.#taken.has(wish));
    const last = wishes.at(-1) as string;
    const stem = PLAIN_NAME.test(last) ? last : `_${camelWords(last)}`;
    while (name === undefined || this.#taken.has(name)) {
      const count = (this.#counts.get(stem) ?? 1) + 1;
      this.#counts.set(stem, count);
      name = `${stem}${count}`;
    }
    this.#taken.add(name);
    return name;
  }
}

/** Text for people, without the characters that control a terminal. Line breaks stay. */
export function plainText(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\n\P{Cc}]/gu, " ")
    .replace(INVISIBLE, " ");
}

/** A documentation comment that ends with a line break, or nothing for no text. */
export function docComment(text: string, indent = ""): string {
  const lines = plainText(text).replaceAll("*/", "*\\/").trim().split("\n");
  if (lines.length === 1) return lines[0] === "" ? "" : `${indent}/** ${lines[0]} */\n`;
  return `${indent}/**\n${lines.map((line) => `${indent} * ${line}`.trimEnd()).join("\n")}\n${indent} */\n`;
}
