/** Which of a change's differences a reviewer reads, and in what order. `--full` and `--json` have them all. */
import { identical } from "../model/equality.ts";
import { formatPath, getPath, type PropertyPath, pathsOverlap } from "../model/path.ts";
import { type ReportedChange, type ReportedDiff, UNKNOWN_TEXT } from "../model/report.ts";
import { isMap, MASK, type Value } from "../model/value.ts";
import { diffLines } from "./diff-lines.ts";
import type { Line } from "./line.ts";
import { grouped, oneLine, paint } from "./text.ts";

const MOST_NAMED = 6;

export function summaryLines(change: ReportedChange, margin: string, full: boolean): Line[] {
  if (change.diff.length === 0 && change.action !== "create" && !change.writeOnly) return [];
  const remark = (text: string): Line => ({ sign: " ", margin, text: paint("dim", text) });
  // Pulumi's plugins keep notes among the inputs: which were defaulted, and the whole code of a dynamic provider.
  const all = change.diff.filter(
    ({ path, kind }) => !path.includes("__defaults") && !(kind === "add" && path[0] === "__provider"),
  );
  const distinct = full || change.action === "create" ? all : withoutRepeats(all);
  const isFolded = ({ after, forcesReplace }: ReportedDiff): boolean =>
    !full && change.action === "replace" && after === UNKNOWN_TEXT && !forcesReplace;
  const shown = distinct.filter((diff) => !isFolded(diff));
  shown.sort((a, b) => Number(b.forcesReplace) - Number(a.forcesReplace));
  const lines = diffLines(shown, margin, full);
  for (const path of change.writeOnly ?? []) lines.push(remark(`${oneLine(formatPath(path))}: [write-only]`));
  if (shown.length < distinct.length) {
    const folded = new Set(distinct.filter(isFolded).map(({ path }) => formatPath(path)));
    lines.push(remark(`… known once it is made: ${namesText([...folded])}`));
  }
  const added = change.action === "create" ? addedByProvider(change) : [];
  return added.length > 0 ? [...lines, remark("from the provider:"), ...diffLines(added, `${margin}  `, full)] : lines;
}

export function namesText(names: string[], most: number = MOST_NAMED): string {
  const more = names.length > most ? ` and ${grouped(names.length - most)} more` : "";
  return oneLine(names.slice(0, most).join(", ")) + more;
}

/** Providers repeat one property inside another, as `tagsAll` does `tags`, and `object` does `manifest`. */
function withoutRepeats(diffs: ReportedDiff[]): ReportedDiff[] {
  const firsts = new Map<string, string | number | undefined>();
  // Kubernetes' `object` is not an exact copy of `manifest`: the server adds defaults, and may write a number as text.
  const contentOf = ({ path: [top], kind, before, after }: ReportedDiff): Value => {
    if (top !== "manifest" && top !== "object") return [before, after];
    return kind === "update" ? [before, after].map((side) => (typeof side === "number" ? `${side}` : side)) : kind;
  };
  const repeats = (diff: ReportedDiff): boolean => {
    const [top, ...rest] = diff.path;
    const key = JSON.stringify([rest, contentOf(diff)]);
    const first = firsts.get(key) ?? top;
    firsts.set(key, first);
    return first !== top && (rest.length > 0 || `${first}All` === top) && mayRepeat(String(first), String(top));
  };
  return diffs.filter((diff) => !repeats(diff) || diff.forcesReplace);
}

/** Goes by the names, since two unrelated maps may get the same entry, and both changes must then be shown. */
function mayRepeat(first: string, second: string): boolean {
  return second.startsWith(first) || (first === "manifest" && second === "object");
}

/** The known values of a new object that its program did not give, such as a region or default tags. */
function addedByProvider({ diff, after }: ReportedChange): ReportedDiff[] {
  const given = new Map<PropertyPath[number] | undefined, Value>();
  for (const { path, after: value } of diff) given.set(path[0], value);
  const others = Object.keys(after ?? {}).filter((key) => !given.has(key));
  if (others.length === 0) return [];
  const found: ReportedDiff[] = [];
  const visit = (path: PropertyPath, value: Value): void => {
    if (isMap(value)) for (const [key, inner] of Object.entries(value)) visit([...path, key], inner);
    if (isMap(value) || !value || value === MASK || JSON.stringify(value).includes(UNKNOWN_TEXT)) return;
    const inner = path.slice(1);
    if ((Array.isArray(value) && value.length === 0) || (inner.length > 0 && isGiven(inner, value))) return;
    found.push({ path, kind: "add", before: null, after: value, unknown: false, secret: false, forcesReplace: false });
  };
  const isGiven = (path: PropertyPath, value: Value): boolean =>
    [...given.values()].some((input) => {
      const same = getPath(input, path);
      return same !== undefined && (Array.isArray(value) || identical(same, value));
    });
  for (const key of others) visit([key], after?.[key] ?? null);
  return found;
}

/** Gives a test of whether drift matters to the plan: the plan undoes it, or passes a drifted value on. */
export function explainsPlan(
  changes: ReportedChange[],
  outputDiff: ReportedDiff[],
): (drift: ReportedChange) => boolean {
  const byUrn = new Map(changes.map((change) => [change.movedFrom ?? change.urn, change]));
  const planned = new Set(
    [...changes.flatMap(({ diff }) => diff), ...outputDiff].map(({ after }) => JSON.stringify(after)),
  );
  return ({ urn, action, diff }) => {
    const own = byUrn.get(urn)?.diff ?? [];
    const undone = ({ path }: ReportedDiff): boolean => own.some((other) => pathsOverlap(other.path.slice(0, 1), path));
    const passedOn = ({ after }: ReportedDiff): boolean =>
      after !== null && after !== MASK && planned.has(JSON.stringify(after));
    return action === "delete" || diff.some((one) => undone(one) || passedOn(one));
  };
}
