import type { Range } from "./source.ts";
import type { Value } from "./value.ts";

/** The inside of a file or a block. Read it with `bodyContent`, since JSON alone can't tell blocks from attributes. */
export type Body = NativeBody | JsonBody;

export interface Content {
  /** In the order of the source. */
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
}

export interface NativeBody extends Content {
  readonly kind: "native";
  readonly range: Range;
}

export interface JsonBody {
  readonly kind: "json";
  readonly value: Expression;
  readonly range: Range;
}

export interface Attribute {
  readonly name: string;
  readonly expression: Expression;
  /** Of the name. */
  readonly range: Range;
}

export interface Block {
  readonly type: string;
  readonly labels: readonly string[];
  readonly body: Body;
  /** Of the type and the labels. */
  readonly range: Range;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface ObjectItem {
  /** A bare name is a literal string here. */
  readonly key: Expression;
  readonly value: Expression;
}

interface Loop {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
}

export type Expression = { readonly range: Range } & Readonly<
  | { kind: "literal"; value: Value }
  /** A name and the constant steps after it, such as `var.zones[0]`. */
  | { kind: "reference"; root: string; steps: readonly Step[] }
  | { kind: "attribute"; source: Expression; name: string }
  | { kind: "index"; source: Expression; key: Expression }
  /** `each` is evaluated for every item of `source`, which stands in it as `splat-item`. */
  | { kind: "splat"; source: Expression; each: Expression }
  | { kind: "splat-item" }
  | { kind: "call"; name: string; args: readonly Expression[]; expandLast: boolean }
  | { kind: "unary"; operator: "-" | "!"; operand: Expression }
  | { kind: "binary"; operator: BinaryOperator; left: Expression; right: Expression }
  | { kind: "conditional"; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  | { kind: "parentheses"; inner: Expression }
  | { kind: "tuple"; items: readonly Expression[] }
  | { kind: "object"; items: readonly ObjectItem[] }
  /** Makes an object if it has a `key`, and otherwise a tuple. */
  | (Loop & { kind: "for"; key?: Expression; value: Expression; condition?: Expression; grouped: boolean })
  /** Always a string. A template that is one interpolation and nothing else is parsed as `parentheses`. */
  | { kind: "template"; parts: readonly Expression[] }
  /** Joins the strings of a template's `%{ for }`. */
  | { kind: "join"; tuple: Expression }
  /** A string in a JSON file. Its place decides whether it is a template, plain text or an expression. */
  | { kind: "json-string"; text: string }
>;

export type ExpressionOf<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

/** `.name`, or `[key]` with a constant key. */
export type Step = { readonly range: Range } & (
  | { readonly kind: "attribute"; readonly name: string }
  | { readonly kind: "index"; readonly key: Value }
);

export type Reference = ExpressionOf<"reference">;
