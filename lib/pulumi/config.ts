/** Checking, comparing and applying a provider instance's configuration. */
import { parseUrn, type Urn } from "../model/urn.ts";
import { type PropertyMap, revealProperties } from "../model/value.ts";
import { restoreSecrecy } from "../rpc/secrecy.ts";
import { replacedPaths } from "./diff.ts";
import { type Instance, naming, toProvider } from "./instance.ts";
import { explain, throwFailures, unlessUnimplemented } from "./problems.ts";

const namingOf = (urn: Urn): ReturnType<typeof naming> => naming({ urn, type: parseUrn(urn).type });

export async function checkConfig(
  instance: Instance,
  urn: Urn,
  config: PropertyMap,
  prior: PropertyMap = {},
): Promise<PropertyMap> {
  const request = { ...namingOf(urn), olds: toProvider(instance, prior), news: toProvider(instance, config) };
  const checked = await instance.connection.call("CheckConfig", request).catch(unlessUnimplemented);
  throwFailures(checked?.failures, "invalid_input");
  return checked?.inputs ? restoreSecrecy(checked.inputs, config) : config;
}

/** A provider that cannot tell forces no replacement. */
export async function diffConfig(
  instance: Instance,
  urn: Urn,
  prior: PropertyMap,
  next: PropertyMap,
): Promise<string[]> {
  const olds = toProvider(instance, prior);
  const request = { ...namingOf(urn), olds, oldInputs: olds, news: toProvider(instance, next) };
  const diff = await instance.connection.call("DiffConfig", request).catch(unlessUnimplemented);
  return [...new Set(replacedPaths(diff ?? {}).map(([key]) => String(key)))];
}

export async function configure(instance: Instance, urn: Urn, config: PropertyMap): Promise<void> {
  const variables: Record<string, string> = {};
  for (const [key, value] of Object.entries(revealProperties(config))) {
    if (key === "version") continue;
    variables[`${instance.pkg}:config:${key}`] = typeof value === "string" ? value : JSON.stringify(value);
  }
  instance.abilities = await instance.connection
    .call("Configure", {
      ...namingOf(urn),
      variables,
      args: config,
      acceptSecrets: true,
      acceptResources: true,
      sendsOldInputs: true,
      sendsOldInputsToDelete: true,
    })
    .catch(explain);
}
