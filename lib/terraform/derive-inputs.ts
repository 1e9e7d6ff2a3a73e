/**
 * The inputs that a program would give to have an object as it is. The search starts from every settable attribute
 * that has a value, and asks the provider to validate and plan them. Each attribute that it rejects or would change is
 * tried with more or less detail, until the plan is empty or nothing is left to try.
 */
import { isMap, type PropertyMap, type Value } from "../model/value.ts";
import { isInput } from "../schema/types.ts";
import { isError } from "./diagnostics.ts";
import { fromProgram } from "./from-program.ts";
import { type Instance, type Kind, toWire } from "./instance.ts";
import { fromWirePath } from "./paths.ts";
import { plannedState, requestPlan } from "./plan.ts";
import { absentValue, emptyObject, type Member, mapFields } from "./shape.ts";
import type { Current } from "./stored.ts";
import { toProgram, toProperties } from "./to-program.ts";
import { child, Dynamic, isEmpty, sameValue, TF_UNKNOWN, type TfObject, type TfValue } from "./value.ts";

/** How much of an attribute's value is written. `brief` leaves out what is empty inside it, and `current` also what is deprecated. */
type Detail = "none" | "current" | "brief" | "exact";
type Choice = Map<Member, Detail>;

/** Providers let programs set these, but work them out from the rest: pinned, they go stale at the first edit. */
export const DERIVED_NAMES: ReadonlySet<string> = new Set(["id", "arn", "etag", "tags_all"]);

interface Derived {
  inputs: PropertyMap;
  /** Whether the provider said, along the way, that it uses the legacy type system. */
  legacy: boolean;
}

/** From the schema alone: all that can be set and is not empty. The provider has not been asked about them. */
export function guessInputs(kind: Kind, { state, legacy }: Current): Derived {
  return { inputs: toInputs(kind, configOf(kind, state, firstChoice(kind, state, "brief"))), legacy };
}

/**
 * Inputs that the provider accepts and plans no change for, without those that only repeat its defaults. Where there
 * are none, as when a required value cannot be read back, the nearest that were found. A provider that is not
 * configured cannot plan, so then they are all that it accepts. `mirrors` are the attributes that other resources set.
 */
export async function deriveInputs(
  instance: Instance,
  kind: Kind,
  object: Current,
  mirrors: ReadonlySet<string> = new Set(),
): Promise<Derived> {
  const canPlan = instance.configuration !== undefined;
  const choice = firstChoice(kind, object.state, canPlan ? "brief" : "exact");
  for (const member of choice.keys()) if (mirrors.has(member.name)) choice.set(member, "none");
  const tried = new Set<string>();
  const move = (member: Member, details: Detail[]): boolean => {
    const now = choice.get(member);
    const possible = details.filter((detail) => detail !== "none" || !member.field?.required);
    const next = now && possible.find((detail) => detail !== now && !tried.has(`${member.name} ${detail}`));
    if (!next) return false;
    tried.add(`${member.name} ${now}`);
    choice.set(member, next);
    return true;
  };
  let best = { choice: new Map(choice), faults: Number.POSITIVE_INFINITY };
  let legacy = object.legacy;
  while (best.faults > 0) {
    const { rejected, changed, ...verdict } = await attempt(instance, kind, object, choice);
    legacy ||= verdict.legacy === true;
    const faults = rejected ? kind.shape.members.length + rejected.length : changed.length;
    if (faults < best.faults) best = { choice: new Map(choice), faults };
    // Attributes that exclude each other are all rejected, so they go one at a time. Only then may one be missing.
    const given = dropOrder(rejected ?? []).filter((member) => choice.get(member) !== "none");
    const moved = rejected
      ? given.some((member) => move(member, member.field?.fields ? ["brief", "current", "none"] : ["none"])) ||
        rejected.some((member) => child(object.state, member.name) !== null && move(member, ["exact"]))
      : changed.filter((member) => move(member, ["exact", "none"])).length > 0;
    if (!moved) break;
  }
  const fewer = canPlan && best.faults === 0 ? await withoutDefaults(instance, kind, object, best.choice) : best.choice;
  return { inputs: toInputs(kind, configOf(kind, object.state, fewer)), legacy };
}

function firstChoice({ shape }: Kind, state: TfValue, detail: "brief" | "exact"): Choice {
  // Where a write-only attribute was used, the one that it stands in for holds nothing, or what the provider read back.
  const settable = shape.members
    .filter(({ name }) => !wasWritten(state, `${name}_wo`))
    .filter(({ field }) => field && isInput(field) && (!field.writeOnly || wasWritten(state, field.name)));
  return new Map(
    settable.map((member) => {
      const { name, field } = member;
      const value = child(state, name);
      // What is deprecated often mirrors another resource, as a bucket's rules do. A plan that needs it brings it back.
      const retired = field?.deprecated !== undefined && (field.computed || detail === "brief");
      const follows = DERIVED_NAMES.has(name) || (name === "object" && member.shape.kind === "dynamic");
      const derived = retired || (field?.computed && follows) || isGenerated(state, name);
      if (field?.writeOnly) return [member, "exact"];
      // An empty value is written only where it may differ from a default.
      const blank =
        isEmpty(value) &&
        (detail === "brief" || value === null || (field?.computed && typeof value !== "boolean" && value !== 0));
      return [member, !field?.required && (derived || blank) ? "none" : detail];
    }),
  );
}

/** Whether a write-only attribute was given. The state shows that only in attributes such as `password_wo_version`. */
export function wasWritten(state: TfValue, name: string): boolean {
  const signs = [`${name}_version`, `${name}_revision`, `has_${name}`];
  return name.endsWith("_wo") && signs.some((sign) => !isEmpty(child(state, sign)));
}

/** Whether the provider made the name up from a prefix, or made up that prefix too. */
function isGenerated(state: TfValue, name: string): boolean {
  const [value, prefix] = [child(state, name), child(state, `${name}_prefix`)];
  if (name.endsWith("_prefix")) return value === "terraform-";
  return typeof value === "string" && typeof prefix === "string" && prefix !== "" && value.startsWith(prefix);
}

/** An imported `kubernetes_manifest` lacks its `manifest`, and has the same in `object`, with a null for all that is unset. */
function givenValue(state: TfValue, { name, shape, field }: Member): TfValue {
  if (field?.writeOnly) return TF_UNKNOWN;
  const value = child(state, name);
  const object = child(state, "object");
  if (value !== null || !field?.required || shape.kind !== "dynamic" || !(object instanceof Dynamic)) return value;
  const withoutNulls = (item: Value): Value | undefined => {
    if (Array.isArray(item)) return item.map((inner) => withoutNulls(inner) ?? {});
    if (!isMap(item)) return item ?? undefined;
    const entries = Object.entries(item).map(([key, inner]) => [key, withoutNulls(inner)]);
    const set = entries.filter(([, inner]) => inner !== undefined);
    return set.length > 0 ? Object.fromEntries(set) : undefined;
  };
  return fromProgram(shape, withoutNulls(toProgram(shape, object)) ?? null);
}

function configOf({ shape }: Kind, state: TfValue, choice: Choice): TfObject {
  const config = emptyObject(shape);
  for (const [member, detail] of choice) {
    if (detail === "none") continue;
    const value = givenValue(state, member);
    config[member.name] = !member.field?.fields
      ? value
      : mapFields(member.shape, value, (inner, item) => {
          const wanted =
            !inner.field || (isInput(inner.field) && (inner.field.required || detail === "exact" || !isEmpty(item)));
          const retired = detail === "current" && inner.field?.deprecated !== undefined && !inner.field.required;
          return wanted && !retired ? item : absentValue(inner);
        });
  }
  return config;
}

function toInputs({ shape }: Kind, config: TfValue): PropertyMap {
  const noBlocks = ({ field }: Member, value: TfValue): TfValue =>
    field?.block && Array.isArray(value) && value.length === 0 ? null : value;
  return toProperties(shape, mapFields(shape, config, noBlocks));
}

interface Verdict {
  /** The attributes that the provider's errors name, if it has any. */
  rejected?: Member[];
  changed: Member[];
  legacy?: boolean;
}

async function attempt(instance: Instance, kind: Kind, object: Current, choice: Choice): Promise<Verdict> {
  const { shape } = kind;
  const config = configOf(kind, object.state, choice);
  let errors = (await instance.diagnose("Resource", kind, toWire(shape, config))).filter(isError);
  if (errors.length === 0) {
    if (instance.configuration === undefined) return { changed: [] };
    const reply = await requestPlan(instance, kind, object, config);
    errors = reply.diagnostics.filter(isError);
    if (errors.length === 0) {
      const planned = reply.deferred ? object.state : plannedState(instance, kind, reply);
      const changed = shape.members.filter(({ name }) => !sameValue(child(planned, name), child(object.state, name)));
      return { changed, legacy: reply.legacyTypeSystem };
    }
  }
  const named = new Set(
    errors.flatMap(({ path, summary, detail }) => fromWirePath(path)[0] ?? `${summary} ${detail}`.split(/\W+/)),
  );
  return { rejected: shape.members.filter(({ name }) => named.has(name)), changed: [] };
}

/** First what the provider can work out itself, and of that the longer names: `name_prefix` before `name`. */
function dropOrder(members: Member[]): Member[] {
  return members.toSorted(
    (a, b) => Number(!a.field?.computed) - Number(!b.field?.computed) || b.name.length - a.name.length,
  );
}

/** A default is what the provider plans for a new object that leaves the attribute out. */
async function withoutDefaults(instance: Instance, kind: Kind, object: Current, choice: Choice): Promise<Choice> {
  const leaving = (members: Member[]): Choice =>
    new Map([...choice, ...members.map((member) => [member, "none"] as const)]);
  const optional = [...choice.keys()].filter((member) => choice.get(member) !== "none" && !member.field?.required);
  const isDefault = async (candidates: Member[]): Promise<Member[]> => {
    const config = configOf(kind, object.state, leaving(candidates));
    // A provider may crash on planning what it would have refused.
    if ((await instance.diagnose("Resource", kind, toWire(kind.shape, config))).some(isError)) return [];
    const reply = await requestPlan(instance, kind, undefined, config);
    if (reply.deferred || reply.diagnostics.some(isError)) return [];
    const planned = plannedState(instance, kind, reply);
    return candidates.filter(({ name }) => sameValue(child(planned, name), child(object.state, name)));
  };
  const defaults = (await Promise.all(optional.map((member) => isDefault([member])))).flat();
  if (defaults.length === 0) return choice;
  const fewer = leaving(defaults.length > 1 ? await isDefault(defaults) : defaults);
  const { rejected, changed } = await attempt(instance, kind, object, fewer);
  return rejected || changed.length > 0 ? choice : fewer;
}
