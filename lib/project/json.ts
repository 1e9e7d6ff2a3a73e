import { CairnError } from "../model/errors.ts";
import { type PropertyMap, setKey, type Value } from "../model/value.ts";
import { FALSE_SPACE, falseSpace, refuseConflict } from "./text-faults.ts";
import { placeOf, readTextFile } from "./text-file.ts";

const JSON_LIMITS = { bytes: 480 * 2 ** 20, depth: 500 } as const;

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const WORDS = [true, false, null];

/** Like {@link parseJson}, from a file in UTF-8 or UTF-16. Undefined if there is no such file. */
export function readJsonFile(path: string, name: string = path): Value | undefined {
  const file = readTextFile(path, name, JSON_LIMITS.bytes);
  return file && parseJson(file.text, name);
}

/**
 * Reads JSON as people write it, with comments and trailing commas. A number that a double would round is kept
 * as a string of its digits.
 * @throws `invalid_json`, with the place and the cause but none of the values, which may be secret.
 */
export function parseJson(text: string, name: string): Value {
  return new JsonParser(text, name).document();
}

class JsonParser {
  readonly #text: string;
  readonly #name: string;
  #at: number;

  constructor(text: string, name: string) {
    this.#text = text;
    this.#name = name;
    this.#at = text.startsWith("\ufeff") ? 1 : 0;
  }

  document(): Value {
    const value = this.#value(0);
    if (this.#peek() !== undefined) throw this.#invalid("more text follows the value");
    return value;
  }

  #value(depth: number): Value {
    const first = this.#peek();
    if (first === '"') return this.#string();
    if (first === "{" || first === "[") {
      if (depth >= JSON_LIMITS.depth) {
        throw this.#invalid(`it is nested deeper than the limit of ${JSON_LIMITS.depth} levels`);
      }
      this.#at++;
      return first === "{" ? this.#object(depth + 1) : this.#array(depth + 1);
    }
    NUMBER.lastIndex = this.#at;
    const digits = NUMBER.exec(this.#text)?.[0];
    const word = digits === undefined ? WORDS.find((each) => this.#text.startsWith(`${each}`, this.#at)) : undefined;
    if (digits === undefined && word === undefined) throw this.#expected("a value");
    this.#at += (digits ?? `${word}`).length;
    return digits === undefined ? (word ?? null) : numberOrDigits(digits);
  }

  #object(depth: number): PropertyMap {
    const map: PropertyMap = {};
    while (!this.#take("}")) {
      if (this.#peek() !== '"') throw this.#expected("a key in double quotes");
      const start = this.#at;
      const key = this.#string();
      if (Object.hasOwn(map, key)) throw this.#invalid(`duplicate key ${JSON.stringify(key)}`, start);
      if (!this.#take(":")) throw this.#expected('":"');
      setKey(map, key, this.#value(depth));
      if (!this.#take(",") && this.#peek() !== "}") throw this.#expected('"," or "}"');
    }
    return map;
  }

  #array(depth: number): Value[] {
    const items: Value[] = [];
    while (!this.#take("]")) {
      items.push(this.#value(depth));
      if (!this.#take(",") && this.#peek() !== "]") throw this.#expected('"," or "]"');
    }
    return items;
  }

  #string(): string {
    const [text, start] = [this.#text, this.#at];
    let end = start + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
    if (end >= text.length) throw this.#invalid("this string is never closed");
    try {
      const value: string = JSON.parse(text.slice(start, end + 1));
      this.#at = end + 1;
      return value;
    } catch {
      throw this.#invalid("this string holds a line break, a tab or a wrong escape");
    }
  }

  #take(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#at++;
    return true;
  }

  /** The next character that is not space or comment. */
  #peek(): string | undefined {
    const text = this.#text;
    for (;;) {
      const next = text[this.#at];
      if (next === " " || next === "\n" || next === "\t" || next === "\r") this.#at++;
      else if (next === "/" && text[this.#at + 1] === "/") this.#at = text.indexOf("\n", this.#at) + 1 || text.length;
      else if (next === "/" && text[this.#at + 1] === "*") {
        const end = text.indexOf("*/", this.#at + 2);
        if (end < 0) throw this.#invalid("this comment is never closed");
        this.#at = end + 2;
      } else return next;
    }
  }

  #expected(what: string): CairnError {
    const file = { name: this.#name, text: this.#text };
    refuseConflict(file, "invalid_json");
    if (FALSE_SPACE.test(this.#text[this.#at] ?? "")) return falseSpace(file, this.#at, "invalid_json");
    return this.#invalid(this.#at < this.#text.length ? `expected ${what}` : `it ends where ${what} should be`);
  }

  #invalid(cause: string, offset: number = this.#at): CairnError {
    const at = placeOf({ name: this.#name, text: this.#text }, offset);
    return new CairnError({ code: "invalid_json", message: `${this.#name} is not valid JSON: ${cause}`, at });
  }
}

function numberOrDigits(text: string): number | string {
  const number = Number(text);
  if (/^-?\d+$/.test(text)) return Number.isSafeInteger(number) ? number : text;
  return significantDigits(text) === significantDigits(String(number)) ? number : text;
}

function significantDigits(text: string): string {
  const digits = text.replace(/[eE].*|[-.]/g, "").replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.slice(0, end);
}
