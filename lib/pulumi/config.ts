/**
 * Checking, comparing and applying a provider instance's configuration. A plugin expects its `version` in there. The
 * state keeps that in the instance's origin, so it is added to each request and taken out of each answer.
 */
import type { ProviderOrigin } from "../model/resource.ts";
import { parseUrn, type Urn } from "../model/urn.ts";
import { type PropertyMap, revealProperties } from "../model/value.ts";
import { restoreSecrecy } from "../rpc/secrecy.ts";
import { replacedPaths } from "./diff.ts";
import { type Instance, naming, toProvider } from "./instance.ts";
import { explain, throwFailures, unlessUnimplemented } from "./problems.ts";

const namingOf = (urn: Urn): ReturnType<typeof naming> => naming({ urn, type: parseUrn(urn).type });

const withVersion = (config: PropertyMap, version: string | undefined): PropertyMap =>
  version === undefined ? config : { ...config, version };

export async function checkConfig(
  instance: Instance,
  urn: Urn,
  config: PropertyMap,
  prior?: PropertyMap,
): Promise<PropertyMap> {
  const version = instance.origin?.packageVersion;
  const olds = toProvider(instance, prior ?? {});
  const request = { ...namingOf(urn), olds, news: toProvider(instance, withVersion(config, version)) };
  const checked = await instance.connection.call("CheckConfig", request).catch(unlessUnimplemented);
  throwFailures(checked?.failures, "invalid_input");
  const inputs = checked?.inputs ? restoreSecrecy(checked.inputs, config) : config;
  if (version === undefined) return inputs;
  // A record that has the version among its inputs keeps it there, and so does not change.
  const { version: _, ...rest } = inputs;
  return prior?.version === undefined ? rest : withVersion(rest, String(config.version ?? version));
}

/** A provider that cannot tell forces no replacement. */
export async function diffConfig(
  instance: Instance,
  urn: Urn,
  prior: PropertyMap,
  next: PropertyMap,
  priorOrigin: ProviderOrigin | undefined,
): Promise<string[]> {
  const version = instance.origin?.packageVersion;
  // An older record has only the version that ran, which may be later than the one that was asked for.
  const ranOther = version !== undefined && priorOrigin && priorOrigin.version !== instance.origin?.version;
  const olds = toProvider(
    instance,
    withVersion(prior, priorOrigin?.packageVersion ?? (ranOther ? priorOrigin.version : version)),
  );
  const request = { ...namingOf(urn), olds, oldInputs: olds, news: toProvider(instance, withVersion(next, version)) };
  const diff = await instance.connection.call("DiffConfig", request).catch(unlessUnimplemented);
  return [...new Set(replacedPaths(diff ?? {}).map(([key]) => String(key)))];
}

export async function configure(
  instance: Instance,
  urn: Urn,
  config: PropertyMap,
  id: string | undefined,
): Promise<void> {
  const variables: Record<string, string> = {};
  for (const [key, value] of Object.entries(revealProperties(config))) {
    if (key === "version") continue;
    variables[`${instance.pkg}:config:${key}`] = typeof value === "string" ? value : JSON.stringify(value);
  }
  const said = await instance.connection
    .call("Configure", {
      ...namingOf(urn),
      variables,
      id,
      args: withVersion(config, instance.origin?.packageVersion),
      acceptSecrets: true,
      acceptResources: true,
      sendsOldInputs: true,
      sendsOldInputsToDelete: true,
    })
    .catch(explain);
  instance.abilities = { ...instance.abilities, ...said };
}
