/** Creating, updating and deleting, and what is known of the object when that fails. */
import type { ApplyRequest, DeleteRequest, Outcome } from "../engine/provider.ts";
import { CairnError, type Problem } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import { containsUnknown, isUnknown, mapProperties, type PropertyMap, rewrite } from "../model/value.ts";
import { within } from "../os/within.ts";
import { RefusedCall } from "../rpc/pulumi-services.ts";
import { restoreSecrecy } from "../rpc/secrecy.ts";
import type { ProviderResponse } from "./connection.ts";
import { type Instance, naming, refreshWish, toProvider } from "./instance.ts";
import { type PlanDetail, updateRequest } from "./plan.ts";
import { explain, refusalProblems } from "./problems.ts";

/** How long past a timeout the provider has, to say itself how far it got. */
const GRACE_SECONDS = 5;

export async function apply(instance: Instance, request: ApplyRequest): Promise<Outcome> {
  const { inputs } = request.plan;
  try {
    const answer = await inTime(change(instance, request), request.timeout);
    if (answer.id) return settled({ id: answer.id, inputs, ...refreshWish(answer) }, answer.properties ?? {});
    throw new CairnError({
      code: "provider_error",
      message: `the provider ${instance.pkg} gave no ID for the object that it created`,
    });
  } catch (error) {
    if (!(error instanceof RefusedCall) || error.refusal.uncertain) return explain(error);
    const problems = refusalProblems(error.refusal);
    const { partial } = error.refusal;
    const id = partial && (partial.id || request.prior?.id);
    if (!id) return { problems };
    // After a failed update the old inputs stay, so that the next plan still sees what is left to do.
    const reached = request.prior ? request.prior.inputs : inputs;
    const outputs = withoutUnknowns(restoreSecrecy(partial.properties ?? request.prior?.outputs ?? {}, inputs));
    return {
      problems,
      object: {
        id,
        inputs: reached,
        outputs: restoreSecrecy(outputs, reached),
        health: "incomplete",
        ...refreshWish(partial),
      },
    };
  }
}

export async function remove(instance: Instance, request: DeleteRequest): Promise<Outcome> {
  const { prior, timeout } = request;
  const properties = toProvider(instance, prior.outputs);
  const oldInputs = toProvider(instance, prior.inputs);
  try {
    await inTime(
      instance.connection.call("Delete", { ...naming(request), id: prior.id, properties, oldInputs, timeout }),
      timeout,
    );
    return { problems: [] };
  } catch (error) {
    if (!(error instanceof RefusedCall) || error.refusal.uncertain) return explain(error);
    return { problems: refusalProblems(error.refusal) };
  }
}

async function change(instance: Instance, request: ApplyRequest): Promise<ProviderResponse<"Create">> {
  const { plan, prior, timeout } = request;
  if (plan.action === "update" && prior) {
    const update = updateRequest(instance, request, prior, plan.inputs, plan.detail as PlanDetail);
    return { ...(await instance.connection.call("Update", { ...update, timeout })), id: prior.id };
  }
  const properties = toProvider(instance, plan.inputs);
  return instance.connection.call("Create", { ...naming(request), properties, timeout });
}

function settled(made: Omit<ProviderObject, "outputs">, properties: PropertyMap): Outcome {
  const outputs = restoreSecrecy(properties, made.inputs);
  if (!containsUnknown(outputs)) return { object: { ...made, outputs }, problems: [] };
  const keys = Object.keys(outputs).filter((key) => containsUnknown(outputs[key]));
  const problem: Problem = { code: "provider_error", message: `the provider left ${keys.join(", ")} unknown` };
  return { object: { ...made, outputs: withoutUnknowns(outputs), health: "incomplete" }, problems: [problem] };
}

function withoutUnknowns(outputs: PropertyMap): PropertyMap {
  return mapProperties(outputs, (value) => rewrite(value, (item) => (isUnknown(item) ? null : undefined)));
}

/** Many providers ignore the timeout that they are given. */
async function inTime<T>(call: Promise<T>, seconds: number | undefined): Promise<T> {
  const result = await (seconds ? within((seconds + Math.min(seconds, GRACE_SECONDS)) * 1000, call) : call);
  if (result !== undefined) return result;
  throw new CairnError({ code: "timeout", message: `the provider did not finish within the timeout of ${seconds} s` });
}
