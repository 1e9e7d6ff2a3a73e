/**
 * Pulumi's SDK does not say which `apply` callback declared a resource, or which callbacks it skipped. The engine needs
 * the first to delete a resource before what its callback waited on, and the second to know that a plan is whole.
 * So the launcher of an installed SDK wraps the SDK's functions, and this file holds both ends of that.
 */
import { existsSync, readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import type { Ending } from "../engine/source.ts";
import { declaresNothing } from "../model/inert-callbacks.ts";
import type { Urn } from "../model/urn.ts";
import type { RegisterResourceRequest } from "../rpc/messages.ts";

/** A registration carries what its callback waited on as the dependencies of a property that no resource can have. */
const AWAITED_KEY = "cairn:awaited by its callback";

/** The environment in which Bun keeps the frame of a call in tail position, by which the SDK's own calls are known. */
export const KEEP_FRAMES = { BUN_JSC_useTailCalls: "0" };

/**
 * A part of the launcher, which runs before the program. `sdk` is the directory of `@pulumi/pulumi`, and `skipped` the
 * file for {@link readSkipped}. That is not written if a second copy of the SDK was loaded, since its skips go unseen.
 */
export const TRACK_CALLBACKS = `{
  const own = require("node:path").dirname(require.resolve(sdk + "/output")) + "/";
  const outputs = require(sdk + "/output");
  const scopes = new (require("node:async_hooks").AsyncLocalStorage)();
  const declaresNothing = ${declaresNothing};
  const skips = [];

  // The stack of the call of a wrapper, unless the SDK made it. The selectors of its iterables are the program's code.
  const siteOutsideSdk = (wrapper) => {
    const { prepareStackTrace, stackTraceLimit } = Error;
    const probe = {};
    Object.assign(Error, { stackTraceLimit: 1, prepareStackTrace: (_, frames) => frames[0]?.getFileName() });
    Error.captureStackTrace(probe, wrapper);
    const file = String(probe.stack);
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    if (file.startsWith(own) && !file.startsWith(own + "iterable/")) return undefined;
    const site = {};
    Error.captureStackTrace(site, wrapper);
    return site;
  };
  const urnsOf = async (output) => {
    const urns = await Promise.all([...(await output.allResources())].map(({ urn }) => urn.promise(true)));
    return urns.filter((urn) => typeof urn === "string");
  };
  const noteIfUnknown = (output, site) => void output.isKnown.then(async (known) => {
    if (known) return;
    const skip = { stack: String(site.stack), waitedOn: [] };
    skips.push(skip);
    skip.waitedOn = await urnsOf(output);
  }).catch(() => {});

  const { prototype } = outputs.Output;
  const plainApply = prototype.apply;
  prototype.apply = function apply(callback, withUnknowns) {
    const site = typeof callback === "function" && siteOutsideSdk(apply);
    if (!site || declaresNothing(callback)) return plainApply.call(this, callback, withUnknowns);
    noteIfUnknown(this, site);
    const scope = { outer: scopes.getStore(), waited: this };
    return plainApply.call(this, (value) => scopes.run(scope, callback, value), withUnknowns);
  };
  // Each Output assigns itself a promise(), which gives undefined for an unknown value.
  Object.defineProperty(prototype, "promise", {
    set(plain) {
      const promise = (withUnknowns) => {
        const site = !withUnknowns && siteOutsideSdk(promise);
        if (site) noteIfUnknown(this, site);
        return plain(withUnknowns);
      };
      Object.defineProperty(this, "promise", { value: promise, enumerable: true, writable: true, configurable: true });
    },
  });

  // These give a promise of a made-up result, and the engine never hears of it.
  const watch = (holders, name, inputOf) => {
    const plain = holders[0][name];
    function watched(...args) {
      const site = siteOutsideSdk(watched);
      if (site) noteIfUnknown(outputs.output(inputOf(this, args)), site);
      return plain.apply(this, args);
    }
    for (const holder of holders) if (plain && holder[name] === plain) holder[name] = watched;
  };
  const runtime = [require(sdk + "/runtime/invoke"), require(sdk + "/runtime")];
  for (const name of ["invoke", "invokeSingle"]) watch(runtime, name, (_, args) => args[1]);
  const reference = require(sdk + "/stackReference").StackReference.prototype;
  for (const name of ["getOutputValue", "requireOutputValue", "getOutputDetails"])
    watch([reference], name, (self) => self.outputs);

  const awaitedBy = (scope) => (scope.urns ??= (async () => {
    return [...new Set([...(await urnsOf(scope.waited)), ...(scope.outer ? await awaitedBy(scope.outer) : [])])];
  })());
  const client = require(sdk + "/proto/resource_grpc_pb").ResourceMonitorClient.prototype;
  const { PropertyDependencies } = require(sdk + "/proto/resource_pb").RegisterResourceRequest;
  const { registerResource, signalAndWaitForShutdown } = client;
  client.registerResource = function (request, ...rest) {
    const scope = scopes.getStore();
    if (!scope) return registerResource.call(this, request, ...rest);
    awaitedBy(scope).then((urns) => {
      const list = new PropertyDependencies();
      list.setUrnsList(urns);
      request.getPropertydependenciesMap().set(${JSON.stringify(AWAITED_KEY)}, list);
      registerResource.call(this, request, ...rest);
    }).catch(rest.at(-1));
  };

  const report = () => {
    const copies = Object.keys(require.cache).filter((file) => file.endsWith("/@pulumi/pulumi/output.js"));
    if (copies.every((file) => file.startsWith(own))) require("node:fs").writeFileSync(skipped, JSON.stringify(skips));
  };
  process.on("beforeExit", report);
  if (signalAndWaitForShutdown) client.signalAndWaitForShutdown = function (...args) {
    report();
    return signalAndWaitForShutdown.apply(this, args);
  };
}`;

/** The request, with what {@link TRACK_CALLBACKS} added to it in its proper field. */
export function withAwaited(request: RegisterResourceRequest): RegisterResourceRequest {
  if (!request.propertyDependencies?.[AWAITED_KEY]) return request;
  const { [AWAITED_KEY]: awaited, ...propertyDependencies } = request.propertyDependencies;
  return { ...request, awaited, propertyDependencies };
}

/** The callbacks that a program skipped, each at the innermost place in the project at `root`. */
export function readSkipped(file: string, root: string): Ending["skipped"] {
  if (!existsSync(file)) return "untracked";
  const skips: { stack: string; waitedOn: Urn[] }[] = JSON.parse(readFileSync(file, "utf8"));
  const placeOf = (stack: string): string | undefined => {
    const places = [...stack.matchAll(/(?:at |\()(?:file:\/\/)?(\/[^\n]*:\d+:\d+)\)?$/gm)].map(
      ([, place = ""]) => place,
    );
    const place = places.find((one) => one.startsWith(root + sep) && !one.includes(`${sep}node_modules${sep}`));
    return place && relative(root, place);
  };
  return [...Map.groupBy(skips, ({ stack }) => placeOf(stack))].map(([at, group]) => ({
    at,
    waitedOn: [...new Set(group.flatMap(({ waitedOn }) => waitedOn))],
  }));
}
