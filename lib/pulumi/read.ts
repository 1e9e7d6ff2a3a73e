/** Reading an object: one that is recorded, or one that is known only by its ID. */
import type { Subject } from "../engine/provider.ts";
import { CairnError } from "../model/errors.ts";
import type { ResourceKind } from "../model/goal.ts";
import type { ProviderObject } from "../model/resource.ts";
import { getKey, mapProperties, type PropertyMap } from "../model/value.ts";
import { isDynamicPackage, RefusedCall } from "../rpc/pulumi-services.ts";
import { restoreSecrecy } from "../rpc/secrecy.ts";
import type { ProviderRequest, ProviderResponse } from "./connection.ts";
import { type Instance, naming, refreshWish, toProvider } from "./instance.ts";
import { explain, unlessUnimplemented } from "./problems.ts";

export async function read(
  instance: Instance,
  subject: Subject,
  prior: ProviderObject,
): Promise<ProviderObject | null> {
  if (instance.connection.lacks(subject.type, "read")) return prior;
  const found = await readObject(instance, {
    ...naming(subject),
    id: prior.id,
    properties: toProvider(instance, prior.outputs),
    inputs: toProvider(instance, prior.inputs),
    timeout: subject.timeouts?.read,
  }).catch(unlessUnimplemented);
  if (!found) return prior;
  if (!found.id) return null;
  return {
    ...refreshWish(found),
    id: found.id,
    inputs: found.inputs ? restoreSecrecy(found.inputs, prior.inputs) : prior.inputs,
    outputs: restoreSecrecy(restoreSecrecy(found.properties ?? {}, prior.outputs), prior.inputs),
  };
}

export async function importObject(
  instance: Instance,
  subject: Subject & { kind?: ResourceKind },
  id: string,
  hints: PropertyMap,
): Promise<ProviderObject | null> {
  if (instance.connection.lacks(subject.type, "read")) {
    const message = `the provider ${instance.pkg} cannot find an object by its ID: the resource has no read method`;
    throw new CairnError({ code: "import_unsupported", message });
  }
  const inputs = toProvider(instance, hints);
  // Plugins tell an import by its empty state. `get` passes one, and a dynamic provider finds its own code there.
  const properties = subject.kind === "external" || isDynamicPackage(instance.pkg) ? inputs : {};
  const found = await readObject(instance, {
    ...naming(subject),
    id,
    properties,
    inputs,
    timeout: subject.timeouts?.read,
  }).catch(explain);
  if (!found.id) return null;
  const outputs = restoreSecrecy(found.properties ?? {}, hints);
  return {
    ...refreshWish(found),
    id: found.id,
    outputs,
    inputs: restoreSecrecy(found.inputs ?? likelyInputs(outputs, hints), hints),
  };
}

/** An object that is there but unhealthy comes as a partial failure. */
async function readObject(instance: Instance, request: ProviderRequest<"Read">): Promise<ProviderResponse<"Read">> {
  try {
    return await instance.connection.call("Read", request);
  } catch (error) {
    if (error instanceof RefusedCall && error.refusal.partial?.id) return error.refusal.partial;
    throw error;
  }
}

/** For a provider that reports no inputs: the outputs that the program sets, or all if there is no program. */
function likelyInputs(outputs: PropertyMap, hints: PropertyMap): PropertyMap {
  if (Object.keys(hints).length === 0) return outputs;
  return mapProperties(hints, (hint, key) => getKey(outputs, key) ?? hint);
}
