import { CairnError } from "../model/errors.ts";
import { formatPath, type PropertyPath } from "../model/path.ts";
import { isUrn, type Urn } from "../model/urn.ts";
import { getKey, isObject, type PropertyMap, type Value } from "../model/value.ts";

/**
 * A place in another tool's JSON file. Each reader checks the type, and a fault names the file and the place but
 * never the value, which may be a secret.
 */
export class Field {
  readonly value: Value | undefined;
  readonly #file: string;
  readonly #path: PropertyPath;

  constructor(value: Value | undefined, file: string, path: PropertyPath = []) {
    this.value = value ?? undefined;
    this.#file = file;
    this.#path = path;
  }

  get present(): boolean {
    return this.value !== undefined;
  }

  /** @throws `invalid_state_file` */
  fail(fault: string): never {
    throw new CairnError({
      code: "invalid_state_file",
      message: `${this.#file} can't be imported: ${formatPath(this.#path) || "its content"} ${fault}`,
      hint: "Nothing was changed. Mend the file, or export it again.",
    });
  }

  /** The same place with another value. */
  holding(value: Value): Field {
    return new Field(value, this.#file, this.#path);
  }

  get(key: string): Field {
    return new Field(getKey(this.map(), key), this.#file, [...this.#path, key]);
  }

  /** An absent object is empty. */
  map(): PropertyMap {
    if (this.value === undefined) return {};
    return isObject(this.value) ? this.value : this.fail("must be an object");
  }

  entries(): [string, Field][] {
    return Object.keys(this.map()).map((key) => [key, this.get(key)]);
  }

  /** An absent list is empty. */
  list(): Field[] {
    if (this.value === undefined) return [];
    if (!Array.isArray(this.value)) this.fail("must be a list");
    return this.value.map((item, index) => new Field(item, this.#file, [...this.#path, index]));
  }

  text(): string {
    return typeof this.value === "string" ? this.value : this.fail(this.present ? "must be a string" : "is missing");
  }

  number(): number {
    return typeof this.value === "number" ? this.value : this.fail(this.present ? "must be a number" : "is missing");
  }

  /** An absent flag is false. */
  flag(): boolean {
    return typeof this.value === "boolean" || !this.present ? this.value === true : this.fail("must be true or false");
  }

  urn(): Urn {
    return isUrn(this.text()) ? this.text() : this.fail("must be a URN");
  }

  oneOf<const T extends string>(...choices: T[]): T {
    return choices.find((choice) => choice === this.value) ?? this.fail(`must be one of ${choices.join(", ")}`);
  }

  /** What `read` gives, unless the value is absent or an empty string. */
  maybe<T>(read: (field: Field) => T): T | undefined {
    return this.present && this.value !== "" ? read(this) : undefined;
  }
}

/** The object without its undefined properties. */
export function defined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}
