/**
 * Extensions: packages that a plugin serves beside its own, once it has been given their parameters. An object of one
 * keeps the extension in its `native` field, so that it can be read and deleted with no program to register that.
 */
import type { Provider, Subject } from "../engine/provider.ts";
import { CairnError } from "../model/errors.ts";
import type { Extension } from "../model/goal.ts";
import type { ProviderObject } from "../model/resource.ts";
import { packageOf } from "../model/urn.ts";
import { isMap } from "../model/value.ts";
import type { Connection } from "./connection.ts";
import { explain } from "./problems.ts";

/** Has a plugin serve the package, in place of its own or beside it. */
export async function parameterize(connection: Connection, served: Extension): Promise<void> {
  const { name } = await connection.call("Parameterize", { value: served }).catch(explain);
  if (name === served.name) return;
  const message = `the plugin was asked to serve the package ${served.name}, and offered ${name ?? "none"}`;
  throw new CairnError({ code: "provider_error", message });
}

export function withExtensions(
  provider: Provider,
  connection: Connection,
): Provider & { extend(extension: Extension): Promise<void> } {
  const given = new Map<string, { extension: Extension; ready: Promise<void> }>();
  const extend = (extension: Extension): Promise<void> => {
    const entry = given.get(extension.name) ?? { extension, ready: parameterize(connection, extension) };
    given.set(extension.name, entry);
    return entry.ready;
  };
  const prepare = (prior: ProviderObject | undefined): Promise<void> | undefined =>
    isMap(prior?.native) && prior.native.extension ? extend(prior.native.extension as unknown as Extension) : undefined;
  const noted = <T extends object | null | undefined>({ type }: Subject, object: T): T => {
    const extension = given.get(packageOf(type))?.extension;
    return extension && object && "id" in object ? { ...object, native: { extension } } : object;
  };
  return {
    ...provider,
    extend,
    plan: (request) => prepare(request.prior)?.then(() => provider.plan(request)) ?? provider.plan(request),
    async apply(request) {
      const outcome = await provider.apply(request);
      return outcome.object ? { ...outcome, object: noted(request, outcome.object) } : outcome;
    },
    async delete(request) {
      await prepare(request.prior);
      return provider.delete(request);
    },
    async read(subject, prior) {
      await prepare(prior);
      return noted(subject, await provider.read(subject, prior));
    },
    import: async (subject, id, hints) => noted(subject, await provider.import(subject, id, hints)),
  };
}
