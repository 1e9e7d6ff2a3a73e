import { pascalCase, propertyKeys } from "./names.ts";
import { docComment, type Names, propertyKey } from "./source-text.ts";
import { type Documented, type Field, isInput, isLoneBlock, type NestedField, type ValueType } from "./types.ts";

/** What a program gives, with Outputs anywhere (`input`) or nowhere (`plain`), or what it gets back (`result`). */
type Direction = "input" | "plain" | "result";

const SUFFIX: Record<Direction, string> = { input: "Args", plain: "Values", result: "" };

/** Declares what the types that {@link TypeWriter} writes refer to. */
export const PRELUDE = `import type * as cairn from "cairn";

type In<T> = cairn.Input<T>;
type Maybe<T> = T | null | undefined;
type FourDigits = \`\${number}\${number}\${number}\${number}\`;
/** A number. An integer that is too long for JavaScript to hold is written as a string of its digits. */
type Numeric = number | \`\${"" | "-"}\${FourDigits}\${FourDigits}\${FourDigits}\${FourDigits}\`;
/** A string. A number or a boolean is converted to one. */
type Text = string | number | boolean;
/** A value whose type the provider leaves open. */
type Dynamic = cairn.Inputs[string];
`;

/** The types that {@link PRELUDE} declares. */
export const PRELUDE_NAMES: readonly string[] = ["In", "Maybe", "FourDigits", "Numeric", "Text", "Dynamic"];

/** Writes the TypeScript types of one resource or function. An object's type becomes a named interface. */
export class TypeWriter {
  readonly interfaces: string[] = [];
  readonly #names: Names;
  /** Some schemas repeat one block thousands of times, so equal objects share an interface. */
  readonly #byBody = new Map<string, string>();

  constructor(names: Names) {
    this.#names = names;
  }

  /** The name of an interface with these fields. `stem` is what the names of nested ones start with. */
  object(fields: Field[], stem: string, direction: Direction, name = stem + SUFFIX[direction]): string {
    const shown = direction === "result" ? fields.filter((field) => !field.writeOnly) : fields.filter(isInput);
    const members = shown.map((field) => {
      const mark = direction !== "result" && !field.required ? "?" : "";
      return `${fieldComment(field)}  ${propertyKey(field.key)}${mark}: ${this.field(field, stem, direction)};\n`;
    });
    // An interface with no members would accept any property.
    const body = members.join("") || (direction === "result" ? "" : "  [key: string]: never;\n");
    const known = this.#byBody.get(body);
    if (known !== undefined) return known;
    const taken = this.#names.take(name);
    this.#byBody.set(body, taken);
    this.interfaces.push(`export interface ${taken} {\n${body}}\n`);
    return taken;
  }

  field(field: Field, owner: string, direction: Direction): string {
    const stem = owner + pascalCase(field.name);
    const type = field.fields ? this.#nested(field, stem, direction) : this.value(field.type, stem, direction);
    const absent = direction === "result" ? mayBeNull(field) : !field.required;
    return absent ? optional(type, direction) : wrap(type, direction);
  }

  value(type: ValueType, stem: string, direction: Direction): string {
    if (type === "number") return direction === "result" ? "number" : "Numeric";
    if (type === "string" && direction !== "result") return "Text";
    if (typeof type === "string") return { string: "string", bool: "boolean", dynamic: "Dynamic" }[type];
    if (type[0] === "object") return this.object(attributeFields(type[1], direction), stem, direction);
    if (type[0] === "tuple") {
      return `[${type[1].map((item) => wrap(this.value(item, stem, direction), direction)).join(", ")}]`;
    }
    return collection(type[0], this.value(type[1], stem, direction), direction);
  }

  #nested(field: NestedField, stem: string, direction: Direction): string {
    const item = this.object(field.fields, stem, direction);
    if (field.nesting === "single" || field.nesting === "group" || isLoneBlock(field)) return item;
    const many = collection(field.nesting, item, direction);
    return field.block && field.nesting !== "map" && direction !== "result" ? `${item} | ${many}` : many;
  }
}

function wrap(type: string, direction: Direction): string {
  return direction === "input" ? `In<${type}>` : type;
}

/** A program may pass null for an absent input, but an absent result is always undefined. */
function optional(type: string, direction: Direction): string {
  return direction === "result" ? `${type} | undefined` : wrap(`Maybe<${type}>`, direction);
}

function collection(kind: "list" | "set" | "map", item: string, direction: Direction): string {
  if (kind === "map") return `{ [key: string]: ${wrap(item, direction)} }`;
  if (direction === "result") return `${item}[]`;
  return item.startsWith("readonly") && direction === "plain"
    ? `readonly (${item})[]`
    : `readonly ${wrap(item, direction)}[]`;
}

/** The attributes of an object type, as fields. A program may leave out any of them. */
export function attributeFields(attributes: Record<string, ValueType>, direction: Direction): Field[] {
  const keys = propertyKeys(Object.keys(attributes).sort());
  const role = direction === "result" ? ({ computed: true } as const) : ({ optional: true } as const);
  return Object.entries(attributes).map(([name, type]) => ({ name, key: keys.get(name) ?? name, type, ...role }));
}

/** A list of blocks is empty rather than null, and what the provider computes is taken to be there. */
function mayBeNull(field: Field): boolean {
  if (field.required || field.computed) return false;
  return !field.block || field.nesting === "single" || isLoneBlock(field);
}

export function fieldComment(field: Field): string {
  const notes = [field.sensitive && "A secret.", field.writeOnly && "Write-only: it is sent, and never stored."];
  return comment(
    field,
    "  ",
    notes.filter((note) => note !== undefined),
  );
}

export function comment({ description, deprecated }: Documented, indent = "", notes: string[] = []): string {
  const parts = [description?.trim(), ...notes, deprecated === undefined ? undefined : `@deprecated ${deprecated}`];
  return docComment(parts.filter(Boolean).join("\n\n"), indent);
}
