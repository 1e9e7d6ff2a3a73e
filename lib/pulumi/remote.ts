/** Functions, remote components and their methods. */
import type { CallRequest, ConstructRequest, RemoteContext, RemoteResult } from "../engine/provider.ts";
import { CairnError } from "../model/errors.ts";
import { isUrn, type Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { downgrade } from "../rpc/downgrade.ts";
import type { SkippedInside } from "../rpc/provider-messages.ts";
import { fromUrnLists, toUrnLists } from "../rpc/pulumi-services.ts";
import { restoreSecrecy } from "../rpc/secrecy.ts";
import type { ProviderRequest } from "./connection.ts";
import { type Instance, toProvider } from "./instance.ts";
import { explain, throwFailures } from "./problems.ts";

export async function invoke(
  instance: Instance,
  token: string,
  args: PropertyMap,
  preview?: boolean,
): Promise<PropertyMap> {
  const request = { tok: token, args: toProvider(instance, args), preview };
  const response = await instance.connection.call("Invoke", request).catch(explain);
  throwFailures(response.failures, "invalid_input");
  return restoreSecrecy(response.return ?? {}, args);
}

export async function construct(instance: Instance, request: ConstructRequest): Promise<RemoteResult & { urn: Urn }> {
  requireSecrets(instance);
  const { urn = "", ...response } = await instance.connection
    .call("Construct", {
      ...(request.options as ProviderRequest<"Construct">),
      ...contextOf(request),
      type: request.type,
      name: request.name,
      parent: request.parent,
      inputs: downgrade(request.inputs, instance.abilities),
      inputDependencies: toUrnLists(request.inputDependencies),
    })
    .catch(explain);
  if (!isUrn(urn)) {
    throw new CairnError({
      code: "provider_error",
      message: `the provider ${instance.pkg} gave no URN for the component`,
    });
  }
  // What a skipped callback would have declared is not tracked across processes, but it lies under the component.
  const skipped = (response as SkippedInside).skipped?.map((callback) => ({ ...callback, under: urn }));
  return { urn, outputs: response.state ?? {}, dependencies: fromUrnLists(response.stateDependencies), skipped };
}

export async function call(instance: Instance, request: CallRequest): Promise<RemoteResult> {
  requireSecrets(instance);
  const response = await instance.connection
    .call("Call", {
      ...contextOf(request),
      tok: request.token,
      // The receiver is a resource reference, whatever the provider said that it accepts.
      args: downgrade(request.args, { ...instance.abilities, acceptResources: true }),
      argDependencies: toUrnLists(request.argDependencies),
    })
    .catch(explain);
  throwFailures(response.failures, "invalid_input");
  return {
    outputs: response.return ?? {},
    dependencies: fromUrnLists(response.returnDependencies),
    skipped: (response as SkippedInside).skipped,
  };
}

function contextOf(context: RemoteContext): ProviderRequest<"Call"> {
  const { project, stack, organization, config, dryRun, parallel } = context;
  const run = { project, stack, organization, config, dryRun, parallel: Math.min(parallel, 2 ** 31 - 1) };
  return { ...run, configSecretKeys: context.secretConfigKeys, monitorEndpoint: context.monitor };
}

/** A component hands its inputs on to other resources, where secrecy could not be put back. */
function requireSecrets({ pkg, abilities }: Instance): void {
  if (abilities.acceptSecrets) return;
  const message = `the provider ${pkg} does not accept secrets, so it cannot build components or run their methods`;
  throw new CairnError({ code: "provider_error", message });
}
