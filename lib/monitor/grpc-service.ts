/** The monitor as Pulumi's `ResourceMonitor` and `Engine` services. */
import { relative } from "node:path";
import { CairnError } from "../model/errors.ts";
import { stackUrn } from "../model/urn.ts";
import { downgrade } from "../rpc/downgrade.ts";
import { type Callback, FEATURES, type RegisterResourceRequest } from "../rpc/messages.ts";
import { optionsFromWire, RESULT, withoutEmpty } from "../rpc/monitor-wire.ts";
import { fromUrnLists, type Handlers, SEVERITIES, toUrnLists } from "../rpc/pulumi-services.ts";
import type { Message } from "../rpc/pulumi-wire.ts";
import type { ProgramContext } from "./spec.ts";

export function monitorService({ monitor, spec }: ProgramContext): Handlers<"ResourceMonitor"> {
  return {
    SupportsFeature: ({ id }) => ({ hasSupport: FEATURES.some((feature) => feature === id) }),

    async RegisterResource(request) {
      const response = await monitor.registerResource(registration(request, spec.root));
      const { status } = response;
      if (status === "failed" && !request.supportsResultReporting) throw notMade(request.name);
      return {
        urn: response.urn,
        id: response.id,
        object: downgrade(response.object, request),
        propertyDependencies: toUrnLists(response.propertyDependencies),
        result: status === "done" ? RESULT.success : status === "failed" ? RESULT.failed : RESULT.skipped,
      };
    },

    async ReadResource(request) {
      const { id = "", type = "", name = "", properties = {}, sourcePosition, ...rest } = request;
      const at = placeOf(sourcePosition, spec.root);
      const read = { ...withoutEmpty(rest), id, type, name, custom: true, object: properties, at };
      const response = await monitor.readResource(read);
      if (response.status === "failed") throw notMade(name);
      const unknown = response.status === "unknown";
      return { urn: response.urn, id: response.id, unknown, properties: downgrade(response.object, request) };
    },

    async RegisterResourceOutputs({ urn = "", outputs = {} }) {
      await monitor.registerResourceOutputs({ urn, outputs });
      return {};
    },

    async Invoke({ tok = "", args = {}, acceptResources, ...rest }) {
      const response = await monitor.invoke({ ...withoutEmpty(rest), tok, args });
      const result = downgrade(response.return ?? {}, { acceptSecrets: true, acceptResources });
      return { return: result, unknown: response.return === undefined };
    },

    async Call({ tok = "", args = {}, argDependencies, ...rest }) {
      const call = { ...withoutEmpty(rest), tok, args, argDependencies: fromUrnLists(argDependencies) };
      const response = await monitor.call(call);
      return { return: response.return ?? {}, returnDependencies: toUrnLists(response.returnDependencies) };
    },

    RegisterStackTransform: (callback) => monitor.registerStackTransform(callbackOf(callback)).then(() => ({})),
    RegisterStackInvokeTransform: (callback) =>
      monitor.registerStackInvokeTransform(callbackOf(callback)).then(() => ({})),
    RegisterResourceHook: ({ name = "", callback = {}, ...rest }) =>
      monitor.registerResourceHook({ ...rest, name, callback: callbackOf(callback) }).then(() => ({})),
  };
}

export function engineService({ monitor, spec }: ProgramContext): Handlers<"Engine"> {
  return {
    async Log({ severity = 0, message = "", urn }) {
      await monitor.log({ severity: SEVERITIES[severity] ?? "info", message, urn: urn || undefined });
      return {};
    },
    GetRootResource: () => ({ urn: stackUrn(spec.stack, spec.project) }),
    SetRootResource: () => ({}),
    RequirePulumiVersion: () => ({}),
  };
}

function registration(request: Message<"RegisterResourceRequest">, root: string): RegisterResourceRequest {
  refuseMissingOptions(request);
  const { type = "", name = "", object = {}, aliasURNs = [], deleteBeforeReplace, ...rest } = request;
  const { propertyDependencies, transforms, sourcePosition, dependencies, ...options } = rest;
  return {
    ...optionsFromWire({
      ...options,
      dependsOn: dependencies,
      aliases: [...(request.aliases ?? []), ...aliasURNs.map((urn) => ({ urn }))],
      deleteBeforeReplace: deleteBeforeReplace || (request.deleteBeforeReplaceDefined ? false : undefined),
    }),
    type,
    name,
    object,
    propertyDependencies: fromUrnLists(propertyDependencies),
    transforms: transforms?.map(callbackOf),
    at: placeOf(sourcePosition, root),
  };
}

/** To pass over one of these would change what happens to the resource. */
function refuseMissingOptions(request: Message<"RegisterResourceRequest">): void {
  const NULL_VALUE = 8;
  const trigger = request.replacementTrigger?.[0] ?? NULL_VALUE;
  const used = { ...request, replacementTrigger: trigger !== NULL_VALUE };
  const option = (["replaceWith", "replacementTrigger", "envVarMappings"] as const).find((name) => used[name]);
  if (!option) return;
  const message = `${request.type} ${JSON.stringify(request.name)} uses the option ${option}, which Cairn does not have`;
  throw new CairnError({ code: "unsupported", message });
}

function callbackOf({ target = "", token = "" }: Message<"Callback">): Callback {
  return { target, token };
}

function placeOf(position: Message<"SourcePosition"> | undefined, root: string): string | undefined {
  if (!position?.uri || !position.line) return undefined;
  const path = position.uri.replace(/^file:\/\//, "");
  return `${path.startsWith("/") ? relative(root, path) : path}:${position.line}:${position.column ?? 1}`;
}

function notMade(name: string | undefined): CairnError {
  return new CairnError({ code: "resource_failed", message: `the resource ${JSON.stringify(name)} failed` });
}
