/** One resource's plan: `Check`, then `Diff`, then a preview of the change if the provider can give one. */
import type { PlanRequest, ProviderPlan, Subject } from "../engine/provider.ts";
import { CairnError } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import { seedFor } from "../model/seed.ts";
import { getKey, isUnknown, type PropertyMap, setKey } from "../model/value.ts";
import { RefusedCall } from "../rpc/pulumi-services.ts";
import { restoreSecrecy } from "../rpc/secrecy.ts";
import type { Naming } from "./autonaming.ts";
import type { ProviderRequest } from "./connection.ts";
import { actionOf, changedKeys, type Diff, replacedPaths } from "./diff.ts";
import { ignoredByProvider } from "./ignored-paths.ts";
import { type Instance, naming, toProvider } from "./instance.ts";
import { explain, throwFailures, unlessUnimplemented } from "./problems.ts";

/** What `apply` needs besides the inputs. */
export interface PlanDetail {
  ignoreChanges: string[];
}

export async function plan(instance: Instance, request: PlanRequest): Promise<ProviderPlan> {
  refuseEphemeral(instance, request);
  const { prior } = request;
  const detail: PlanDetail = { ignoreChanges: ignoredByProvider(request) };
  const names = namingFor(instance, request);
  const inputs = await check(instance, request, names);
  const planned: ProviderPlan = {
    action: "create",
    inputs,
    outputs: {},
    complete: false,
    forcedBy: [],
    order: names?.repeats ? "delete-first" : "create-first",
    compare: "inputs",
    lenient: true,
    detail,
  };
  if (!prior) return { ...planned, ...(await previewCreate(instance, request, inputs)) };

  const change = updateRequest(instance, request, prior, inputs, detail);
  const diff: Diff = instance.connection.lacks(request.type, "diff")
    ? {}
    : ((await instance.connection.call("Diff", change).catch(unlessUnimplemented)) ?? {});
  const action = actionOf(diff, prior.inputs, inputs);
  if (action === "same" && prior.health !== "incomplete") {
    return { ...planned, action, id: prior.id, outputs: restoreSecrecy(prior.outputs, inputs), complete: true };
  }
  if (action === "replace") {
    const order = diff.deleteBeforeReplace ? "delete-first" : planned.order;
    return { ...planned, action, forcedBy: replacedPaths(diff), order };
  }
  if (instance.connection.lacks(request.type, "update")) {
    // The new object may well take the old one's ID, and then a later delete would remove it.
    const forcedBy = changedKeys(prior.inputs, inputs).map((key) => [key]);
    return { ...planned, action: "replace", forcedBy, order: "delete-first" };
  }
  const outputs = { ...stableOutputs(diff, prior), ...(await previewUpdate(instance, request, change)) };
  return { ...planned, action: "update", id: prior.id, outputs: restoreSecrecy(outputs, inputs) };
}

/** The fields that `Diff` and `Update` share. */
export function updateRequest(
  instance: Instance,
  subject: Subject,
  prior: ProviderObject,
  inputs: PropertyMap,
  { ignoreChanges }: PlanDetail,
): ProviderRequest<"Diff"> {
  return {
    ...naming(subject),
    id: prior.id,
    olds: toProvider(instance, prior.outputs),
    oldInputs: toProvider(instance, prior.inputs),
    news: toProvider(instance, inputs),
    ignoreChanges,
  };
}

function refuseEphemeral({ pkg }: Instance, { ephemeral }: PlanRequest): void {
  if (ephemeral.length === 0) return;
  throw new CairnError({
    code: "ephemeral_value",
    message: `${ephemeral.join(", ")} would store an ephemeral value: the provider ${pkg} records all of its inputs`,
    hint: "An ephemeral value may configure a provider, or set a write-only attribute of a Terraform resource.",
  });
}

function namingFor({ pkg, namer, abilities, emit }: Instance, request: PlanRequest): Naming | undefined {
  const names = namer?.(request, seedFor(request.seed, request.urn));
  if (!names || abilities.supportsAutonaming) return names;
  const message = `the provider ${pkg} does not follow pulumi:autonaming, and names the object as it likes`;
  if (names.pointed && !request.prior) emit?.({ event: "log", severity: "warning", message, urn: request.urn });
  return undefined;
}

/** The new object of a replacement has no prior, so a generated name is not carried over to it. */
async function check(instance: Instance, request: PlanRequest, names: Naming | undefined): Promise<PropertyMap> {
  if (instance.connection.lacks(request.type, "check")) return request.inputs;
  const checked = await instance.connection
    .call("Check", {
      ...naming(request),
      olds: toProvider(instance, request.prior?.inputs ?? {}),
      news: toProvider(instance, request.inputs),
      autonaming: names?.autonaming,
      randomSeed: Buffer.from(seedFor(request.seed, request.urn), "hex").toString("base64"),
    })
    .catch(unlessUnimplemented);
  throwFailures(checked?.failures, "invalid_input");
  return checked?.inputs ? restoreSecrecy(checked.inputs, request.inputs) : request.inputs;
}

function stableOutputs(diff: Diff, prior: ProviderObject): PropertyMap {
  const outputs: PropertyMap = {};
  for (const key of diff.stables ?? []) {
    const value = getKey(prior.outputs, key);
    if (value !== undefined) setKey(outputs, key, value);
  }
  return outputs;
}

/** A provider that does not know of previews would carry the change out. */
function canPreview(instance: Instance, request: PlanRequest): boolean {
  return request.preview && instance.abilities.supportsPreview === true;
}

/** A refusal may pass when an error hook has the step repeated, so the preview then only predicts nothing. */
function unlessRepeated({ hasErrorHook }: PlanRequest, error: unknown): { properties?: PropertyMap } {
  return hasErrorHook && error instanceof RefusedCall ? {} : explain(error);
}

async function previewCreate(
  instance: Instance,
  request: PlanRequest,
  inputs: PropertyMap,
): Promise<Partial<ProviderPlan>> {
  if (!canPreview(instance, request)) return {};
  const { properties = {} } = await instance.connection
    .call("Create", { ...naming(request), properties: toProvider(instance, inputs), preview: true })
    .catch((error) => unlessRepeated(request, error));
  return { outputs: restoreSecrecy(properties, inputs) };
}

/** An unknown output is left out, which means the same, so that it does not hide a stable one. */
async function previewUpdate(
  instance: Instance,
  request: PlanRequest,
  change: ProviderRequest<"Diff">,
): Promise<PropertyMap> {
  if (!canPreview(instance, request)) return {};
  const { properties = {} } = await instance.connection
    .call("Update", { ...change, preview: true })
    .catch((error) => unlessRepeated(request, error));
  return Object.fromEntries(Object.entries(properties).filter(([, value]) => !isUnknown(value)));
}
