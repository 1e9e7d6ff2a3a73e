/** Provider versions and constraints, with Terraform's meaning, which is not npm's. */

interface Version {
  /** Major, minor and patch; those left out are zero. */
  numbers: [number, number, number];
  /** How many of the numbers were written. */
  written: number;
  prerelease: string;
}

type Operator = "=" | "!=" | ">" | ">=" | "<" | "<=" | "~>";

/** Conditions that must all hold. With none, any version that is not a prerelease will do. */
type Constraint = { operator: Operator; version: Version }[];

const VERSION = /^v?(\d{1,15})(?:\.(\d{1,15}))?(?:\.(\d{1,15}))?(?:-([0-9A-Za-z.-]+))?(?:\+[0-9A-Za-z.-]+)?$/;
const OPERATORS: Operator[] = ["~>", ">=", "<=", "!=", ">", "<", "="];

function parseVersion(text: string): Version | undefined {
  const match = VERSION.exec(text);
  if (!match) return undefined;
  const [, major, minor, patch, prerelease = ""] = match;
  const written = patch !== undefined ? 3 : minor !== undefined ? 2 : 1;
  return { numbers: [Number(major), Number(minor ?? 0), Number(patch ?? 0)], written, prerelease };
}

/** Whether the text is one whole version, such as `3.9.0`. */
export function isVersion(text: string): boolean {
  return !text.startsWith("v") && parseVersion(text)?.written === 3;
}

/** Reads `3.9.0`, `~> 3.9` or `>= 1.2, < 2.0, != 1.4.1`. Undefined if it is no constraint. */
export function parseConstraint(text: string): Constraint | undefined {
  if (text.trim() === "") return [];
  const constraint: Constraint = [];
  for (const part of text.split(",").map((each) => each.trim())) {
    const operator = OPERATORS.find((each) => part.startsWith(each));
    const version = parseVersion(part.slice(operator?.length ?? 0).trim());
    if (!version) return undefined;
    constraint.push({ operator: operator ?? "=", version });
  }
  return constraint;
}

/** Whether the version meets the constraint. A prerelease does only if the constraint names it exactly. */
export function satisfies(text: string, constraint = ""): boolean {
  const version = parseVersion(text);
  const conditions = parseConstraint(constraint);
  if (!version || !conditions) return false;
  if (version.prerelease !== "" && !conditions.some(({ operator }) => operator === "=")) return false;
  return conditions.every((condition) => holds(version, condition));
}

function holds(version: Version, { operator, version: bound }: Constraint[number]): boolean {
  const order = compare(version, bound);
  switch (operator) {
    case "=":
      return order === 0;
    case "!=":
      return order !== 0;
    case ">":
      return order > 0;
    case ">=":
      return order >= 0;
    case "<":
      return order < 0;
    case "<=":
      return order <= 0;
    case "~>": {
      // Only the last number written may grow; `~> 3` means `~> 3.0`.
      const fixed = bound.numbers.slice(0, Math.max(1, bound.written - 1));
      return order >= 0 && fixed.every((number, index) => version.numbers[index] === number);
    }
  }
}

/** Orders versions from old to new. What is no version comes first. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [parseVersion(a), parseVersion(b)];
  return left && right ? compare(left, right) : Number(left !== undefined) - Number(right !== undefined);
}

/** The newest of the versions that meets the constraint. */
export function newestVersion(versions: Iterable<string>, constraint?: string): string | undefined {
  return [...versions]
    .filter((version) => satisfies(version, constraint))
    .sort(compareVersions)
    .at(-1);
}

function compare(a: Version, b: Version): number {
  const order = a.numbers[0] - b.numbers[0] || a.numbers[1] - b.numbers[1] || a.numbers[2] - b.numbers[2];
  if (order !== 0 || a.prerelease === b.prerelease) return order;
  if (a.prerelease === "" || b.prerelease === "") return a.prerelease === "" ? 1 : -1;
  const [left, right] = [a.prerelease.split("."), b.prerelease.split(".")];
  for (const [index, word] of left.entries()) {
    const other = right[index];
    if (other === undefined) return 1;
    if (word === other) continue;
    const [numeric, otherNumeric] = [/^\d+$/.test(word), /^\d+$/.test(other)];
    if (numeric && otherNumeric) return Number(word) - Number(other);
    if (numeric !== otherNumeric) return numeric ? -1 : 1;
    return word < other ? -1 : 1;
  }
  return -1;
}

/** `>= 3.9.1, < 4` for 3.9.1. */
export function laterInMajor(version: string): string {
  return `>= ${version}, < ${Number.parseInt(version, 10) + 1}`;
}

/** `~> 3.9` for 3.9.1. Before version 1, a minor release may break things, so only patches are allowed. */
export function compatibleWith(version: string): string {
  return `~> ${version.startsWith("0.") ? version.replace(/\+.*/, "") : version.split(".", 2).join(".")}`;
}
