/** Reads the arguments and nested blocks of a body, and refuses what does not belong there. */
import { bodyContent, type LabelCount } from "../hcl/body.ts";
import { convert } from "../hcl/convert.ts";
import { evaluateConstant } from "../hcl/evaluate.ts";
import { asSyntax, parseExpression } from "../hcl/parse.ts";
import { type Diagnostic, fail, HclError, located, type Range, throwDiagnostics } from "../hcl/source.ts";
import type { Attribute, Block, Content, Expression, Reference } from "../hcl/syntax.ts";
import { didYouMean } from "../model/suggest.ts";
import type { Bodies, Condition } from "./blocks.ts";

const MOST_REPORTED = 30;

/** Gathers faults, so that several are reported together. */
export class Faults {
  readonly #found: Diagnostic[] = [];

  add(range: Range, message: string, hint?: string): void {
    this.#found.push({ range, message, hint });
  }

  /** Undefined if the work fails with an `HclError`. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof HclError)) throw error;
      this.#found.push(...error.diagnostics);
      return undefined;
    }
  }

  throwAll(): void {
    const distinct = Map.groupBy(this.#found, ({ range, message }) => `${range.file.name} ${range.start} ${message}`);
    throwDiagnostics([...distinct.values()].flatMap((same) => same.slice(0, 1)).slice(0, MOST_REPORTED));
  }
}

/** The type of the blocks that a block makes, which for a `dynamic` one is its label. */
export const madeType = (block: Block): string => (block.type === "dynamic" ? (block.labels[0] ?? "") : block.type);

/** An override replaces arguments one by one, and nested blocks by their type. Only `lifecycle` blocks add up. */
export function mergedContent(bodies: Bodies, labelCount: LabelCount): Content {
  return bodies
    .map((body) => bodyContent(body, labelCount))
    .reduce((base, override) => {
      const replaced = new Set(override.blocks.map(madeType));
      const kept = base.blocks.filter((block) => block.type === "lifecycle" || !replaced.has(madeType(block)));
      return {
        attributes: new Map([...base.attributes, ...override.attributes]),
        blocks: [...kept, ...override.blocks],
      };
    });
}

interface Layout {
  attributes: readonly string[];
  /** How many labels each type of nested block has. */
  blocks?: Readonly<Record<string, number>>;
  /** Whether other arguments, or other arguments and blocks, are allowed here, since the caller checks them. */
  open?: "attributes" | "all";
}

/** The checked content of a block, with readers for its constant arguments. */
export class Arguments {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly all: readonly Block[];
  readonly #range: Range;

  /** @throws an `HclError` for each argument or block that the layout lacks. */
  constructor(bodies: Bodies, range: Range, { attributes, blocks = {}, open }: Layout) {
    const labelCount: LabelCount = (name) => (Object.hasOwn(blocks, name) ? blocks[name] : undefined);
    ({ attributes: this.attributes, blocks: this.all } = mergedContent(bodies, labelCount));
    this.#range = range;
    const faults = new Faults();
    for (const { name, range: at } of this.attributes.values()) {
      if (labelCount(name) !== undefined) faults.add(at, `"${name}" is a block`, `Write ${name} { … }, with no "=".`);
      else if (!open && !attributes.includes(name))
        faults.add(at, `there is no argument "${name}" here`, didYouMean(name, attributes));
    }
    for (const { type, labels, range: at } of this.all) {
      const count = labelCount(type);
      if (count === undefined && open !== "all")
        faults.add(at, `there is no block "${type}" here`, didYouMean(type, Object.keys(blocks)));
      else if (count !== undefined && count !== labels.length) faults.add(at, wrongLabels(type, count));
    }
    faults.throwAll();
  }

  static of(block: Block, layout: Layout): Arguments {
    return new Arguments([block.body], block.range, layout);
  }

  expression(name: string): Expression | undefined {
    return this.attributes.get(name)?.expression;
  }

  required(name: string): Expression {
    return this.expression(name) ?? fail(this.#range, `the argument "${name}" is required`);
  }

  blocks(type: string): Block[] {
    return this.all.filter((block) => block.type === type);
  }

  text(name: string): string | undefined {
    const expression = this.expression(name);
    return expression && constantText(expression, name);
  }

  flag(name: string): boolean | undefined {
    const expression = this.expression(name);
    const value =
      expression && located(expression.range, `invalid ${name}: `, () => convert(evaluateConstant(expression), "bool"));
    return value?.kind === "bool" ? value.value : undefined;
  }

  /** The items of a list that is written out. */
  items(name: string): readonly Expression[] {
    const expression = this.expression(name);
    if (!expression) return [];
    return expression.kind === "tuple" ? expression.items : fail(expression.range, `${name} must be a list in [ ]`);
  }

  /** One of a few bare words. */
  keyword<Word extends string>(name: string, words: readonly Word[]): Word | undefined {
    const expression = this.expression(name);
    if (!expression) return undefined;
    const { root, steps } = referenceIn(expression);
    const word = words.find((each) => each === root && steps.length === 0);
    return word ?? fail(expression.range, `${name} must be ${words.join(" or ")}`);
  }

  conditions(type: string): Condition[] {
    return this.blocks(type).map((block) => {
      const inner = Arguments.of(block, { attributes: ["condition", "error_message"] });
      return { condition: inner.required("condition"), message: inner.required("error_message") };
    });
  }
}

export function wrongLabels(type: string, count: number): string {
  return `a "${type}" block has ${["no labels", "one label", "two labels"][count]}`;
}

export function constantText(expression: Expression, what: string): string | undefined {
  const value = located(expression.range, `invalid ${what}: `, () => convert(evaluateConstant(expression), "string"));
  return value.kind === "string" ? value.value : undefined;
}

/** The syntax of a name, which JSON and Terraform 0.11 spell in quotes. */
export function unquoted(expression: Expression): Expression {
  const { range } = expression;
  if (expression.kind !== "literal" || expression.value.kind !== "string") return asSyntax(expression);
  const { value: text } = expression.value;
  return /^[\w.-]+$/.test(text) ? { ...parseExpression({ name: range.file.name, text }), range } : expression;
}

export function referenceIn(expression: Expression): Reference {
  const syntax = unquoted(expression);
  return syntax.kind === "reference" ? syntax : fail(expression.range, "a name is required here, and no expression");
}
