/** Addresses such as `module.net["eu"].aws_subnet.web[0]`, and the names that Cairn gives to what they stand for. */
import { toJsNumber } from "../hcl/number.ts";
import { asSyntax } from "../hcl/parse.ts";
import { fail, type Range } from "../hcl/source.ts";
import type { Expression } from "../hcl/syntax.ts";
import type { Value } from "../hcl/value.ts";

export type InstanceKey = string | number;

/** `name` is `module.net` or `aws_subnet.web`. */
export interface AddressStep {
  name: string;
  key?: InstanceKey;
}

/** Module calls, perhaps followed by one resource. */
export type Address = readonly AddressStep[];

export { MODULE_TYPE } from "../model/terraform-address.ts";

export const isModuleStep = ({ name }: { name: string }): boolean => name.startsWith("module.");

export const keyText = (key: InstanceKey | undefined): string => (key === undefined ? "" : `[${JSON.stringify(key)}]`);

/** The last word of a step's name: `web`. */
export const labelOf = ({ name }: { name: string }): string => name.slice(name.lastIndexOf(".") + 1);

export function addressText(address: Address): string {
  return address.map(({ name, key }) => name + keyText(key)).join(".");
}

/** A resource's or a module's name in its URN: `net["eu"].web[0]`. */
export function nameAt(address: Address): string {
  return address.map((step) => labelOf(step) + keyText(step.key)).join(".");
}

/** Matches an instance's key in a name. */
export const KEY_PATTERN: string = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;
const NAME_STEP = new RegExp(String.raw`([\p{ID_Start}_][\p{ID_Continue}-]*)(${KEY_PATTERN})?(?:\.(?!$)|$)`, "guy");

/** The inverse of {@link nameAt}, with bare labels for names. Undefined for a name that no address gives. */
export function stepsOfName(name: string): AddressStep[] | undefined {
  const steps = [...name.matchAll(NAME_STEP)];
  if (steps.map(([whole]) => whole).join("") !== name) return undefined;
  try {
    return steps.map(([, label = "", key]) => ({ name: label, key: key && JSON.parse(key.slice(1, -1)) }));
  } catch {
    return undefined;
  }
}

export function instanceKey(value: Value, range: Range): InstanceKey {
  if (value.kind === "string") return value.value;
  const index = value.kind === "number" ? toJsNumber(value.value) : Number.NaN;
  return Number.isSafeInteger(index) && index >= 0 ? index : fail(range, "a key must be a string or a whole number");
}

/** The names and keys of a chain such as `a.b[each.key].c`. Undefined for any other expression. */
export function chainOf(expression: Expression): (string | Expression)[] | undefined {
  if (expression.kind === "attribute" || expression.kind === "index") {
    const head = chainOf(expression.source);
    return head && [...head, expression.kind === "index" ? expression.key : expression.name];
  }
  // There is a provider named null.
  if (expression.kind === "literal" && expression.value.kind === "null") return ["null"];
  if (expression.kind !== "reference") return undefined;
  const steps = expression.steps.map((step): string | Expression =>
    step.kind === "attribute" ? step.name : { kind: "literal", value: step.key, range: step.range },
  );
  return [expression.root, ...steps];
}

/** An address whose keys are still to be evaluated. */
export function parseOpenAddress(expression: Expression): { name: string; key?: Expression }[] {
  const refuse = (): never =>
    fail(expression.range, "an address is required here", "Write it like module.NAME or TYPE.NAME, with no quotes.");
  const chain = chainOf(asSyntax(expression)) ?? refuse();
  const steps: { name: string; key?: Expression }[] = [];
  while (chain.length > 0) {
    const last = steps.at(-1);
    if (last && !isModuleStep(last)) refuse();
    const prefix = chain[0] === "data" || chain[0] === "resource" ? chain.shift() : undefined;
    const [type, label] = chain.splice(0, 2);
    if (typeof type !== "string" || typeof label !== "string") refuse();
    const key = typeof chain[0] === "object" ? (chain.shift() as Expression) : undefined;
    steps.push({ name: `${prefix === "data" ? "data." : ""}${type}.${label}`, key });
  }
  return steps;
}

export function parseAddress(expression: Expression): Address {
  return parseOpenAddress(expression).map(({ name, key }) => {
    if (key && key.kind !== "literal") fail(key.range, "a key must be a constant here");
    return { name, key: key && instanceKey(key.value, key.range) };
  });
}
