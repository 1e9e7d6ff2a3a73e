import type { Deferral, PlanRequest, ProviderPlan } from "../engine/provider.ts";
import { CairnError, type Problem, throwProblems } from "../model/errors.ts";
import { formatPath, type PropertyPath } from "../model/path.ts";
import type { Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import type { tfplugin } from "../rpc/tfplugin.generated.js";
import { hasOpenSet, invalidPlanPaths } from "./consistency.ts";
import { describe, isError } from "./diagnostics.ts";
import { exactValue } from "./exact-values.ts";
import { fromProgram } from "./from-program.ts";
import { checkIgnored, restoreIgnored } from "./ignore.ts";
import { deferral, type Instance, type Kind, toWire, WIRE_NULL, type WireValue } from "./instance.ts";
import { type AttributePath, forcingPaths, fromWirePath, toProgramPath, writeOnlyPaths } from "./paths.ts";
import { proposeState } from "./propose.ts";
import { CAPABILITIES, call, METHODS } from "./protocol.ts";
import { carrySecrecy, recordedInputs, refuseStoredEphemerals } from "./secrecy.ts";
import { withoutWriteOnly } from "./shape.ts";
import { type Current, idAttribute, identityToWire, NO_BYTES, upgrade } from "./stored.ts";
import { steadyEmpties, toProperties } from "./to-program.ts";
import { isTfObject, isWhollyKnown, sameValue, type TfValue } from "./value.ts";

/** What `apply` needs of a plan. */
interface PlanDetail {
  config: WireValue;
  /** As the program wrote them, write-only ones among them. */
  declared: PropertyMap;
  planned: TfValue;
  privateData: Uint8Array;
  identity: tfplugin.Identity.$Properties | null | undefined;
  legacy: boolean;
}

export function detailOf(plan: ProviderPlan): PlanDetail {
  return plan.detail as PlanDetail;
}

/**
 * A program's unknowns have no type, and inside a dynamic value some providers need one. So they are offered as
 * strings, and if that is refused, with no type.
 */
export async function planChange(instance: Instance, request: PlanRequest): Promise<ProviderPlan | Deferral> {
  const kind = instance.resource(request.type);
  const asStrings = fromProgram(kind.shape, request.declared, { unknownStrings: true });
  try {
    return await planWritten(instance, kind, request, asStrings);
  } catch (error) {
    const untyped = fromProgram(kind.shape, request.declared);
    if (sameValue(untyped, asStrings)) throw error;
    return planWritten(instance, kind, request, untyped).catch(() => Promise.reject(error));
  }
}

async function planWritten(
  instance: Instance,
  kind: Kind,
  request: PlanRequest,
  written: TfValue,
): Promise<ProviderPlan | Deferral> {
  const { urn, declared, ignore, prior } = request;
  const { shape } = kind;
  const topic = { shape, values: declared };
  checkIgnored(shape, ignore);
  if (request.ephemeral.length > 0) refuseStoredEphemerals(shape, declared, request.ephemeral);
  const config = toWire(shape, written);
  await instance.validate("Resource", kind, config, topic, urn);

  const before = prior && (await upgrade(instance, kind, prior, urn));
  const priorState = before?.state ?? null;
  const effective = restoreIgnored(shape, ignore, priorState, written, "config");
  const carried = request.replaces && detailOf(request.replaces)?.privateData;
  const reply = await requestPlan(instance, kind, before, effective, carried, !request.insisting);
  // A warning that comes with a deferral is its reason.
  if (reply.deferred && !reply.diagnostics.some(isError))
    return deferral(reply.deferred, describe(reply.diagnostics, topic)[0]);
  instance.check(reply.diagnostics, topic, urn);

  const legacy = reply.legacyTypeSystem;
  let planned = plannedState(instance, kind, reply);
  const invalid = invalidPlanPaths(shape, priorState, effective, planned);
  throwProblems(
    inconsistencies(instance, kind, invalid, "planned a value that the program did not ask for", legacy, urn),
  );
  // The legacy SDK fills in defaults, also where a change is to be ignored.
  if (legacy) planned = restoreIgnored(shape, ignore, priorState, planned, "plan");

  const forcedBy = before ? forcingPaths(shape, reply.requiresReplace.map(fromWirePath), priorState, planned) : [];
  const action = before ? actionOf(priorState, planned, forcedBy) : "create";
  const inputs = prior ? request.inputs : declared;
  const seen = toProperties(shape, planned);
  const detail: PlanDetail = {
    config,
    declared,
    planned,
    privateData: reply.privateData,
    identity: reply.identity,
    legacy,
  };
  return {
    action,
    inputs: recordedInputs(shape, inputs),
    outputs: carrySecrecy(inputs, legacy && prior ? steadyEmpties(shape, prior.outputs, seen) : seen),
    complete: true,
    id: action === "same" ? prior?.id : (idAttribute(planned) ?? (shape.byName.has("id") ? undefined : prior?.id)),
    forcedBy,
    writeOnly: action === "same" ? undefined : writeOnlyPaths(shape, written),
    // A Terraform object's name is usually fixed, so the new one could not stand beside the old.
    order: "delete-first",
    compare: "outputs",
    lenient: legacy || hasOpenSet(shape, planned),
    detail,
    native: () => exactValue(shape, planned),
  };
}

export function requestPlan(
  instance: Instance,
  kind: Kind,
  before: Current | undefined,
  config: TfValue,
  privateData: Uint8Array = before?.privateData ?? NO_BYTES,
  deferralAllowed = true,
): Promise<tfplugin.PlanResponse> {
  const { shape } = kind;
  const encoded = toWire(shape, config);
  return call(instance.plugin, METHODS.plan, {
    typeName: kind.schema.name,
    prior: before ? toWire(shape, before.state) : WIRE_NULL,
    proposed: before ? toWire(shape, proposeState(shape, before.state, config)) : encoded,
    config: encoded,
    privateData,
    providerMeta: instance.meta,
    capabilities: { ...CAPABILITIES, deferralAllowed },
    identity: identityToWire(kind, before?.identity ?? null),
  });
}

/** @throws `provider_inconsistent` */
export function plannedState(instance: Instance, { shape }: Kind, reply: tfplugin.PlanResponse): TfValue {
  const planned = instance.decode(shape, reply.state);
  if (!isTfObject(planned)) throw new CairnError(instance.fault("planned no object"));
  return withoutWriteOnly(shape, planned);
}

function actionOf(prior: TfValue, planned: TfValue, forcedBy: PropertyPath[]): ProviderPlan["action"] {
  if (forcedBy.length > 0) return "replace";
  return isWhollyKnown(planned) && sameValue(prior, planned) ? "same" : "update";
}

/**
 * The problem to report for values at these paths that break the protocol's rules. Nearly every provider on the legacy
 * SDK breaks them in harmless ways, so for those it is only logged.
 */
export function inconsistencies(
  instance: Instance,
  kind: Kind,
  paths: AttributePath[],
  what: string,
  legacy: boolean,
  urn: Urn,
): Problem[] {
  if (paths.length === 0) return [];
  const places = new Set(paths.map((path) => formatPath(toProgramPath(kind.shape, path))));
  const problem = instance.fault(`${what}, at ${[...places].join(", ")}`);
  if (!legacy) return [problem];
  instance.emit({ event: "log", severity: "debug", message: `${problem.message} (the legacy SDK may)`, urn });
  return [];
}
