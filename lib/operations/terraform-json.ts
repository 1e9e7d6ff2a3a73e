import type { Decision } from "../engine/decision.ts";
import { CONCEALED, deepMarks, type Value as HclValue, mark, SENSITIVE, unmarkDeep } from "../hcl/value.ts";
import { someOf } from "../migrate/import-checks.ts";
import { type TfChange, writeTfPlan } from "../migrate/write-tfplan.ts";
import type { Change, Plan } from "../model/plan.ts";
import type { ProviderObject } from "../model/resource.ts";
import { maskKeys } from "../model/secret-copies.ts";
import type { Urn } from "../model/urn.ts";
import { containsSecret, containsUnknown, getKey, type PropertyMap, type Value } from "../model/value.ts";
import { fromExact, fromPlain, fromProperties, markedLike } from "../modules/from-provider.ts";
import { shapeOfFields } from "../terraform/shape.ts";
import { rootOutputs } from "./root-outputs.ts";
import type { Run } from "./run.ts";

/** What a preview decided for each resource, since only a decision has the provider's own values. */
export type Decisions = Map<Urn, Decision>;

/**
 * The plan as `tofu show -json` would give it, with secrets masked, and a warning of what is left out: all that is
 * deferred, and the resources of other kinds of provider.
 */
export function terraformJson(run: Run, plan: Plan, decisions: Decisions, errored: boolean): TerraformJson {
  const { catalog, objects, env } = run;
  const types = new Map<string, string>();
  const left: Urn[] = [];
  const changes = plan.changes.flatMap((change): TfChange[] => {
    if (change.kind !== "managed") return [];
    const schema = catalog.terraformSchema(change.type);
    const prior = objects.recorded(change.key);
    const untouched = change.action === "skipped" || change.action === "deferred";
    if ((!schema && change.action !== "same") || change.action === "deferred") left.push(change.urn);
    if (!schema || (!prior && (untouched || change.action === "forget"))) return [];
    types.set(change.type, schema.name);
    const shape = shapeOfFields(schema.fields);
    const typed = ({ native, inputs, outputs }: Omit<ProviderObject, "id">): HclValue => {
      const value = fromExact(shape, native, schema.version) ?? fromProperties(shape, outputs);
      return markedLike(shape, markedLike(shape, value, inputs, SENSITIVE), outputs, CONCEALED);
    };
    const decided = change.retired ? undefined : decisions.get(change.urn);
    const decision = decided?.kind === "managed" ? decided : undefined;
    const existing = decision?.adopted ?? decision?.retyped ?? prior;
    const before = existing && typed(existing);
    const goes = change.action === "delete" || change.action === "forget";
    const after = goes ? undefined : decision ? typed({ ...decision.plan, native: decision.plan.native?.() }) : before;
    const provider = providerOf(run, decision, change);
    return [{ urn: change.urn, type: change.type, change, before, after, schemaVersion: schema.version, provider }];
  });
  const recorded = rootOutputs(run.session.state);
  const changed = new Set(plan.outputDiff.map(({ path }) => path[0]));
  const outputs = new Map(
    Object.keys({ ...recorded, ...plan.outputs }).map((name) => {
      const [before, after] = [recorded, plan.outputs].map((side) => outputValue(getKey(side, name)));
      return [name, { before, after, changes: changed.has(name) }];
    }),
  );
  const complete = plan.skippedCallbacks.length === 0 && !plan.changes.some(({ action }) => action === "deferred");
  const redact = (text: string): string => env.secrets.redact(text);
  return {
    document: maskKeys(
      writeTfPlan({ changes, outputs, types, complete, errored, redact }) as Value,
      env.secrets,
    ) as object,
    warning:
      left.length > 0
        ? `Terraform's form of the plan leaves out the changes that are deferred, or that no Terraform provider makes: ${someOf(left)}.`
        : undefined,
  };
}

export interface TerraformJson {
  document: object;
  warning?: string;
}

function outputValue(given: Value | undefined): HclValue | undefined {
  if (given === undefined) return undefined;
  const value = fromPlain(given);
  return deepMarks(value) === 0 ? value : mark(unmarkDeep(value), SENSITIVE);
}

function providerOf({ objects, env }: Run, decision: Decision | undefined, change: Change): TfChange["provider"] {
  const instance = decision?.kind === "managed" ? decision.instance : undefined;
  const record = instance ? undefined : objects.providerOf(change.key);
  const isShown = (value: Value): boolean =>
    typeof value !== "object" && !containsUnknown(value) && !containsSecret(value) && !env.secrets.holds(String(value));
  const settings: PropertyMap = Object.fromEntries(
    Object.entries(instance?.stored ?? record?.inputs ?? {})
      .filter(([, value]) => isShown(value))
      .map(([key, value]) => [key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), value]),
  );
  return { urn: instance?.ref.urn ?? record?.urn ?? "", origin: instance?.origin ?? record?.origin, settings };
}
