/** Components that a provider builds, and their methods. */
import type { Provider, RemoteContext } from "../engine/provider.ts";
import type { Services } from "../engine/source.ts";
import { CairnError } from "../model/errors.ts";
import type { Extension } from "../model/goal.ts";
import type { SkippedCallback } from "../model/plan.ts";
import { packageOf, type Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import type { CallRequest, CallResponse, RegisterResourceRequest, ResourceResponse } from "../rpc/messages.ts";
import { aliasToWire } from "../rpc/monitor-wire.ts";
import type { Chosen } from "./provider-choices.ts";
import { ORGANIZATION, type ProgramContext } from "./spec.ts";

export type RemoteRun = Pick<ProgramContext, "spec" | "dryRun" | "grpcAddress"> & { services: Services };

/** The callbacks that providers have skipped in a run. */
export interface RemoteSkips {
  listed: SkippedCallback[];
  /** Set once there may be others: a Pulumi plugin reports none, and what a method declares has no one parent. */
  unlisted: boolean;
}

/** Undefined while the provider's configuration is unknown. */
export function construct(
  run: RemoteRun,
  request: RegisterResourceRequest,
  { pkg, choice }: Chosen,
  skips: RemoteSkips,
): Promise<ResourceResponse | undefined> {
  const { type, name, parent, providers, dependencies, protect, retainOnDelete, deletedWith, customTimeouts } = request;
  const { deleteBeforeReplace, ignoreChanges, replaceOnChanges, additionalSecretOutputs, aliases, hooks } = request;
  const options = {
    ...{ providers, dependencies, protect, retainOnDelete, deletedWith, customTimeouts },
    ...{ deleteBeforeReplace, ignoreChanges, replaceOnChanges, additionalSecretOutputs },
    replaceWith: request.replaceWith,
    replacementTrigger: request.replacementTrigger,
    aliases: aliases?.map(aliasToWire),
    resourceHooks: hooks,
  };
  return run.services.withProvider(pkg, choice, async (provider) => {
    requireAbility(provider, "construct", type);
    const inputs = {
      inputs: request.object,
      inputDependencies: listsFor(request.object, request.propertyDependencies),
    };
    const built = await provider.construct({ ...(await contextOf(run)), type, name, parent, ...inputs, options });
    if (built.skipped) skips.listed.push(...built.skipped);
    else skips.unlisted = true;
    const { urn, outputs: object, dependencies: propertyDependencies } = built;
    return { urn, object, propertyDependencies, complete: !run.dryRun, status: "done" };
  });
}

export async function call(
  run: RemoteRun,
  request: CallRequest,
  { pkg, choice }: Chosen,
  skips: RemoteSkips,
): Promise<CallResponse> {
  const { tok: token, args } = request;
  const argDependencies = listsFor(args, request.argDependencies);
  const result = await run.services.withProvider(pkg, choice, async (provider) => {
    requireAbility(provider, "call", token);
    return provider.call({ ...(await contextOf(run)), token, args, argDependencies });
  });
  if (result?.skipped?.length !== 0) skips.unlisted = true;
  return { return: result?.outputs, returnDependencies: result?.dependencies };
}

/** Has the instance serve the extension, if the request is for one. */
export async function extend({ services }: RemoteRun, { pkg, choice, extension }: Chosen): Promise<void> {
  if (!extension) return;
  await services.withProvider(pkg, choice, async (provider) => {
    const { extend } = provider as { extend?(extension: Extension): Promise<void> };
    if (extend) return extend(extension);
    const message = `${extension.name} is an extension of ${pkg}, which is not a Pulumi plugin`;
    throw new CairnError({ code: "unsupported", message });
  });
}

function requireAbility<Method extends "construct" | "call">(
  provider: Provider,
  method: Method,
  token: string,
): asserts provider is Provider & Required<Pick<Provider, Method>> {
  if (provider[method]) return;
  const message = `the provider ${packageOf(token)} has no components, so it cannot serve ${token}`;
  throw new CairnError({ code: "unsupported", message });
}

async function contextOf({ spec, dryRun, grpcAddress }: RemoteRun): Promise<RemoteContext> {
  const { project, stack, config, secretConfigKeys, parallel } = spec;
  return {
    project,
    stack,
    organization: ORGANIZATION,
    config,
    secretConfigKeys,
    parallel,
    dryRun,
    monitor: await grpcAddress(),
  };
}

/** As from Pulumi, a plugin gets a list for every property, also one that depends on nothing. */
function listsFor(properties: PropertyMap, lists: Record<string, Urn[]> | undefined): Record<string, Urn[]> {
  return { ...Object.fromEntries(Object.keys(properties).map((key) => [key, []])), ...lists };
}
