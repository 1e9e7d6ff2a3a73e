/** The monitor as Pulumi's `ResourceMonitor` and `Engine` services. */
import { relative } from "node:path";
import { CairnError } from "../model/errors.ts";
import type { Extension } from "../model/goal.ts";
import { requirePulumiRange } from "../model/pulumi-version.ts";
import { stackUrn } from "../model/urn.ts";
import { downgrade } from "../rpc/downgrade.ts";
import { type Callback, FEATURES, type Feature, type RegisterResourceRequest } from "../rpc/messages.ts";
import { optionsFromWire, RESULT, withoutEmpty } from "../rpc/monitor-wire.ts";
import { fromUrnLists, type Handlers, SEVERITIES, toUrnLists } from "../rpc/pulumi-services.ts";
import type { Message } from "../rpc/pulumi-wire.ts";
import { asComplete } from "./absent-outputs.ts";
import { withAwaited } from "./callback-tracking.ts";
import { ORGANIZATION, type ProgramContext } from "./spec.ts";

/** Pulumi's numbers for the features, in `GetDeploymentInfo`. */
const FEATURE_NUMBERS: Record<Feature | "invokeParent" | "stateMigrations", number> = {
  secrets: 0,
  resourceReferences: 1,
  outputValues: 2,
  aliasSpecs: 3,
  replacementTrigger: 4,
  deletedWith: 5,
  replaceWith: 6,
  transforms: 7,
  invokeTransforms: 8,
  parameterization: 9,
  resourceHooks: 10,
  errorHooks: 11,
  invokeDependsOn: 14,
  invokeParent: 15,
  // Cairn lacks it. It is claimed so that the request arrives, and the refusal is not "update the Pulumi CLI".
  stateMigrations: 16,
};

export function monitorService({ monitor, spec, dryRun }: ProgramContext): Handlers<"ResourceMonitor"> {
  const isLaunched = spec.language ? spec.language.name === "python" : spec.sdk === "installed";
  return {
    GetDeploymentInfo: () => ({
      ...{ project: spec.project, stack: spec.stack, organization: ORGANIZATION, parallel: spec.parallel, dryRun },
      ...{ config: spec.config, configSecretKeys: spec.secretConfigKeys },
      supportedFeatures: Object.values(FEATURE_NUMBERS),
    }),
    SupportsFeature: ({ id }) => ({ hasSupport: FEATURES.some((feature) => feature === id) }),

    async RegisterResource(request) {
      const response = await monitor.registerResource(withAwaited(registration(request, spec.root)));
      const { status } = response;
      if (status === "failed" && !request.supportsResultReporting) throw notMade(request.name);
      const tellsComplete = dryRun && isLaunched && request.custom && response.complete;
      const outputs = tellsComplete ? asComplete(request.object ?? {}, response.object) : response.object;
      return {
        urn: response.urn,
        id: response.id,
        object: downgrade(outputs, request),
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
    RegisterErrorHook: ({ name = "", callback = {} }) =>
      monitor.registerErrorHook({ name, callback: callbackOf(callback) }).then(() => ({})),

    async RegisterPackage({ name = "", parameterization, extension, ...rest }) {
      const served = { parameterization: servedPackage(parameterization), extension: servedPackage(extension) };
      return { ref: await monitor.registerPackage({ ...withoutEmpty(rest), name, ...served }) };
    },

    ExistsResource() {
      const message = "Cairn can't tell whether a resource exists without reading it: look it up with a function";
      throw new CairnError({ code: "unsupported", message });
    },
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
    RequirePulumiVersion({ range = "" }) {
      requirePulumiRange(range);
      return {};
    },
  };
}

function registration(request: Message<"RegisterResourceRequest">, root: string): RegisterResourceRequest {
  if (request.stateMigrations) {
    const message = "Cairn has no option stateMigrations: use aliases, or cairn state mv";
    throw new CairnError({ code: "unsupported", message });
  }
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

function servedPackage(given: Message<"Parameterization"> | undefined): Extension | undefined {
  return given && { name: "", version: "", parameter: "", ...given };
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
