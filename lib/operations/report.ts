import type { Listed } from "../engine/change-list.ts";
import type { Problem } from "../model/errors.ts";
import { KnownSecrets } from "../model/known-secrets.ts";
import type { Change, Plan, PropertyDiff } from "../model/plan.ts";
import { describeReason } from "../model/reason.ts";
import { type Report, type ReportedChange, type ReportedDiff, type Summary, UNKNOWN_TEXT } from "../model/report.ts";
import { maskCopies } from "../model/secret-copies.ts";
import { LONG } from "../model/secret-text.ts";
import { parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  isObject,
  isReference,
  isSecret,
  isUnknown,
  MASK,
  mapProperties,
  type PropertyMap,
  reveal,
  rewrite,
  SIG,
  TYPE_PREFIX,
  type Value,
} from "../model/value.ts";
import type { WholeObjects } from "./whole-objects.ts";

export interface ReportOptions {
  showSecrets?: boolean;
  problems?: Problem[];
  /** For what came of an apply: whether another round remains. */
  pending?: boolean;
  /** Leaves out the values of the changes that were carried out. */
  brief?: boolean;
}

interface ReportSpec extends ReportOptions {
  project: string;
  stack: string;
  plan: Plan & { changes: Listed[] };
  secrets: KnownSecrets;
  objects: WholeObjects;
}

/** A plan, or the outcome of one, in the form that is shown: all that is secret is masked here. */
export function reportOf(spec: ReportSpec): Report {
  const { project, stack, plan, objects, problems = [], pending } = spec;
  const secrets = spec.showSecrets ? new KnownSecrets() : spec.secrets;
  const open = <T>(value: T): T => (spec.showSecrets ? (reveal(value as Value) as T) : value);
  objects.observe(plan);
  const served = plan.changes.filter(({ kind }) => kind === "provider").map(({ urn }) => urn);
  const instances = Map.groupBy(new Set(served), (urn) => parseUrn(urn).type);
  const crowded = new Set([...instances].flatMap(([type, urns]) => (urns.length > 1 ? [type] : [])));
  const nameAmongMany = (provider: Urn): string | undefined => {
    const { type, name } = parseUrn(provider);
    return crowded.has(type) ? name : undefined;
  };
  const detailed = (change: Listed): ReportedChange => {
    const reported = reportedChange(open(change), secrets);
    if (change.kind !== "managed") return reported;
    const { id, provider, terraformType, before, after } = open(objects.of(change));
    reported.id = id === undefined ? undefined : String(shown(id, secrets));
    reported.provider = provider;
    reported.providerName = provider !== undefined && crowded.size > 0 ? nameAmongMany(provider) : undefined;
    reported.terraformType = terraformType;
    reported.before = shown(before, secrets) as PropertyMap | null;
    reported.after = shown(after, secrets) as PropertyMap | null;
    reported.writeOnly = "planned" in change ? change.planned?.writeOnly : undefined;
    return reported;
  };
  const summary: Summary = {
    create: 0,
    update: 0,
    replace: 0,
    delete: 0,
    import: 0,
    forget: 0,
    same: 0,
    deferred: 0,
    skipped: 0,
    failed: 0,
  };
  const changes: ReportedChange[] = [];
  const records: ReportedChange[] = [];
  for (const change of plan.changes as Listed[]) {
    const action = change.failed ? "failed" : change.action;
    if (change.kind === "managed" && action !== "read") summary[action]++;
    if (action === "same" && !isRecorded(change)) continue;
    const bare = spec.brief && action !== "deferred" && action !== "skipped";
    const reported = bare ? reportedChange({ ...change, diff: [] }, secrets) : detailed(change);
    if (!change.retired && objects.isMissing(change.urn)) reported.missing = true;
    (change.kind === "managed" ? changes : records).push(reported);
  }
  for (const { block, at } of plan.skippedCallbacks) {
    if (!block) continue;
    summary.deferred++;
    const reason = { kind: "instances-unknown", at } as const;
    const { type } = parseUrn(block);
    changes.push(reportedChange({ urn: block, kind: "managed", type, action: "deferred", reason, diff: [] }, secrets));
  }
  return {
    format: 1,
    ok: problems.length === 0,
    project,
    stack,
    mode: plan.steering.mode,
    round: plan.round,
    pending: pending ?? hasWork(plan),
    summary,
    changes,
    records,
    parents: unlistedParents(plan.changes, [...changes, ...records]),
    drift: plan.drift.map((change) => reportedChange(open(change as Change), secrets)),
    skippedCallbacks: plan.skippedCallbacks.flatMap(({ at, waitedOn, block }) => (block ? [] : [{ at, waitedOn }])),
    interrupted: plan.interrupted.map(({ resource }) => named(resource.urn)),
    renames: plan.renames,
    outputs: mapProperties(plan.outputs, (value) => shown(open(value), secrets.strays)),
    outputDiff: plan.outputDiff.map((diff) => reportedDiff(open(diff), secrets.strays)),
    errors: distinct(problems).map((problem) => ({ ...problem, message: secrets.redact(problem.message) })),
  };
}

/** Whether applying the plan would record something, or something in it is deferred. */
export function hasWork(plan: Plan): boolean {
  if (plan.outputDiff.length > 0 || (plan.steering.mode === "refresh-only" && plan.drift.length > 0)) return true;
  if (plan.steering.mode === "normal" && plan.interrupted.length > 0) return true;
  if (plan.skippedCallbacks.some(({ block }) => block)) return true;
  return plan.changes.some((change) =>
    change.action === "same"
      ? isRecorded(change)
      : change.action !== "skipped" && (change.action !== "read" || change.movedFrom !== undefined),
  );
}

export function named(urn: Urn): { urn: Urn; type: string; name: string } {
  const { type, name } = parseUrn(urn);
  return { urn, type, name };
}

function isRecorded({ reason, movedFrom }: Change): boolean {
  return reason !== undefined || movedFrom !== undefined;
}

function reportedChange(change: Listed, secrets: KnownSecrets): ReportedChange {
  const { urn, kind, parent, movedFrom, failed } = change;
  const { type, name } = parseUrn(urn);
  return {
    urn,
    type,
    name,
    kind,
    parent,
    action: failed ? "failed" : change.action,
    reason: failed ? undefined : change.reason && secrets.redact(describeReason(change.reason)),
    reasonKind: failed ? undefined : change.reason?.kind,
    order: change.action === "replace" ? change.order : undefined,
    movedFrom,
    diff: change.diff
      .filter(({ path }) => !String(path[0]).startsWith(TYPE_PREFIX))
      .map((diff) => reportedDiff(diff, secrets)),
  };
}

export function reportedDiff(diff: PropertyDiff, secrets: KnownSecrets): ReportedDiff {
  const side = (value: Value | undefined): Value => shown(value ?? null, secrets);
  const path = diff.path.map((step) => (typeof step === "string" && step.length >= LONG ? secrets.redact(step) : step));
  return { ...diff, path, before: side(diff.before), after: side(diff.after) };
}

function shown(value: Value, secrets: KnownSecrets): Value {
  return described(maskCopies(value, secrets));
}

/** A value in plain JSON, with text in place of what is unknown or marked secret. */
export function described(value: Value): Value {
  return rewrite(value, (item) => {
    if (isSecret(item)) return isUnknown(item.value) ? UNKNOWN_TEXT : MASK;
    if (isUnknown(item)) return UNKNOWN_TEXT;
    if (isReference(item)) return item.urn;
    if (!isObject(item) || (item[SIG] !== ASSET_SIG && item[SIG] !== ARCHIVE_SIG)) return undefined;
    const { [SIG]: signature, ...fields } = item;
    return { [signature === ASSET_SIG ? "asset" : "archive"]: described(fields) };
  });
}

function unlistedParents(all: Change[], listed: ReportedChange[]): Record<Urn, Urn> {
  const root = all.find(({ type }) => type === STACK_TYPE)?.urn;
  if (listed.every(({ parent }) => parent === undefined || parent === root)) return {};
  const parentOf = new Map(all.filter(({ kind }) => kind !== "provider").map(({ urn, parent }) => [urn, parent]));
  const seen = new Set(listed.map(({ urn }) => urn));
  const parents: Record<Urn, Urn> = {};
  for (const change of listed) {
    for (let urn = change.parent; urn !== undefined && !seen.has(urn); urn = parentOf.get(urn)) {
      seen.add(urn);
      const parent = parentOf.get(urn);
      if (parent) parents[urn] = parent;
    }
  }
  return parents;
}

/** A provider that dies, or can't be found, takes many calls with it: that is one fault. */
function distinct(problems: Problem[]): Problem[] {
  const seen = new Set<string>();
  return problems.filter(({ code, message, urn }) => {
    const shared = /^provider_(crashed|missing|changed|start_failed)$/.test(code);
    const identity = JSON.stringify([code, message, shared ? "" : urn]);
    return !seen.has(identity) && seen.add(identity);
  });
}
