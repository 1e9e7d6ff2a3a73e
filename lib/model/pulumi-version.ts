/** The release of Pulumi that Cairn stands in for, and the ranges with which programs and plugins ask for one. */
import { CairnError } from "./errors.ts";

const PULUMI_VERSION = "3.260.0";

const CONDITION = /^(>=|<=|>|<|==?|!=?)?(\d+)\.(?:x|(\d+)\.(?:x|(\d+)(-[\w.-]+)?(?:\+[\w.-]+)?))$/;

/**
 * Checks a range in Pulumi's grammar: conditions such as `>=3.100.0` or `!3.2.x`, of which all must hold, with `||`
 * between alternatives.
 * @throws `unsupported`, or `invalid_option` if it is no such range.
 */
export function requirePulumiRange(range: string, asker = "the program"): void {
  if (range === "") return;
  const alternatives = range.split("||").map((part) => part.trim().split(/(?<![<>=!\s])\s+/));
  const verdicts = alternatives.map((conditions) => conditions.map((condition) => holds(condition.replace(/\s/g, ""))));
  if (verdicts.flat().includes(undefined)) {
    throw new CairnError({
      code: "invalid_option",
      message: `${asker} asks for Pulumi ${JSON.stringify(range)}, which is not a version range`,
      hint: 'Write it like ">=3.100.0 <4.0.0".',
    });
  }
  if (verdicts.some((each) => each.every(Boolean))) return;
  throw new CairnError({
    code: "unsupported",
    message: `${asker} asks for Pulumi ${JSON.stringify(range)}, and Cairn stands in for Pulumi ${PULUMI_VERSION}`,
    hint: "Widen the range, or use a Cairn that it takes in.",
  });
}

/** Undefined if the text is no condition. An `x` matches any number. */
function holds(condition: string): boolean | undefined {
  const [, operator = "=", major, minor, patch, preRelease] = CONDITION.exec(condition) ?? [];
  if (major === undefined) return undefined;
  const own = PULUMI_VERSION.split(".").map(Number);
  const gaps = [major, minor, patch].map((part, index) => (part === undefined ? 0 : Number(own[index]) - Number(part)));
  const order = gaps.find((gap) => gap !== 0) ?? (preRelease ? 1 : 0);
  if (operator.startsWith("!")) return order !== 0;
  return order === 0 ? operator.endsWith("=") : operator.startsWith(order > 0 ? ">" : "<");
}
