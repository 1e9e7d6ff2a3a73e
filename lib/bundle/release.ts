import type { Delivery, Deployed, ReleaseChange } from "../model/audit.ts";
import { CairnError } from "../model/errors.ts";
import { compareVersions, isVersion } from "../project/versions.ts";

/** @throws `usage` */
export function requireReleaseName(name: string): void {
  if (/^[^\p{C}\s](?:[^\p{C}\u2028\u2029]{0,98}[^\p{C}\s])?$/u.test(name)) return;
  const message = `${JSON.stringify(name)} is not a release's name: it has 1 to 100 characters, with no space at either end`;
  throw new CairnError({ code: "usage", message });
}

/**
 * Negative if `a` is the older release. Names have an order if both are versions, or if they differ only in their
 * numbers, as `r9` and `r10` do. Otherwise it is undefined.
 */
function compareReleases(a: string, b: string): number | undefined {
  const [left, right] = [a.replace(/^v(?=\d)/, ""), b.replace(/^v(?=\d)/, "")];
  if (isVersion(left) && isVersion(right)) return compareVersions(left, right);
  const [first, second] = [left, right].map((name) => /^(\D*)(\d+(?:[._-]\d+)*)$/.exec(name));
  if (!first || !second || first[1] !== second[1]) return undefined;
  const [x = [], y = []] = [first, second].map(([, , numbers = ""]) => numbers.split(/\D/).map(Number));
  const gaps = (x.length > y.length ? x : y).map((_, index) => (x[index] ?? 0) - (y[index] ?? 0));
  return gaps.find((gap) => gap !== 0) ?? 0;
}

/**
 * How a run from `next` stands to the releases that the stack has had, newest first. Where the names give no order,
 * the one that the stack had first is the older.
 */
export function releaseChange(had: Deployed[], next: Delivery): ReleaseChange | undefined {
  const [current = {}] = had;
  if (current.release === undefined && next.release === undefined) return undefined;
  const direction = directionOf(had, current, next);
  return { current: current.release ?? null, next: next.release ?? null, direction, partial: current.partial ?? false };
}

function directionOf(had: Deployed[], current: Deployed, next: Delivery): ReleaseChange["direction"] {
  if (current.release === undefined) return "install";
  if (next.release === undefined) return "change";
  if (current.release === next.release) return current.bundle === next.bundle ? "same" : "rebuild";
  const age = ({ release }: Delivery): number => had.findLastIndex((each) => each.release === release);
  const order = compareReleases(next.release, current.release) || (age(next) < 0 ? 0 : age(current) - age(next));
  return order < 0 ? "rollback" : order > 0 ? "upgrade" : "change";
}
