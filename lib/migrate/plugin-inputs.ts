/**
 * Pulumi keeps a plugin's whereabouts among its instance's inputs: `version`, and the rest under `__internal`. Cairn
 * keeps them in the instance's origin, apart from its configuration.
 */
import type { ProviderOrigin, ResourceState } from "../model/resource.ts";
import { parseUrn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { defined, type Field } from "./field.ts";

/** What serves a package that Pulumi ran as a plugin. */
export type OriginOf = (pkg: string, version: string | undefined) => ProviderOrigin;

const text = (field: Field): string => field.text();

/** The origin that Pulumi's inputs stand for, and the inputs that are not configuration. */
export function readPluginInputs(
  pkg: string,
  inputs: Field,
  originOf: OriginOf,
): { origin: ProviderOrigin; keys: string[] } {
  const internal = inputs.get("__internal");
  const version = inputs.get("version").maybe(text);
  const parameterized = internal.get("parameterization").maybe((parameter) =>
    defined({
      plugin: internal.get("name").text(),
      pluginVersion: internal.get("version").maybe(text),
      parameter: parameter.text(),
    }),
  );
  const found = parameterized ? originOf(parameterized.plugin, parameterized.pluginVersion) : originOf(pkg, version);
  // Before there was `__internal`, the URL stood beside the configuration.
  const downloadUrl = (internal.present ? internal : inputs).get("pluginDownloadURL").maybe(text);
  const asked = found.kind === "pulumi" ? { packageVersion: version, downloadUrl, parameterized } : {};
  const origin = defined({ ...found, ...asked, envVarMappings: readMappings(internal.get("envVarMappings")) });
  return { origin, keys: ["__internal", "version", ...(internal.present ? [] : ["pluginDownloadURL"])] };
}

/** An origin as Cairn's own export holds it. */
export function readOrigin(field: Field): ProviderOrigin {
  return defined({
    kind: field.get("kind").oneOf("builtin", "terraform", "pulumi", "typescript"),
    source: field.get("source").text(),
    version: field.get("version").maybe(text),
    packageVersion: field.get("packageVersion").maybe(text),
    downloadUrl: field.get("downloadUrl").maybe(text),
    parameterized: field.get("parameterized").maybe((each) =>
      defined({
        plugin: each.get("plugin").text(),
        pluginVersion: each.get("pluginVersion").maybe(text),
        parameter: each.get("parameter").text(),
      }),
    ),
    envVarMappings: readMappings(field.get("envVarMappings")),
  });
}

function readMappings(field: Field): Record<string, string> | undefined {
  return field.maybe(() => Object.fromEntries(field.entries().map(([from, to]) => [from, to.text()])));
}

/** Pulumi finds a plugin by the `version` among its instance's inputs. The instance named `default` asks for none. */
export function pluginVersion({ origin, urn, inputs, outputs }: ResourceState): string | undefined {
  if (origin?.kind !== "pulumi" || inputs.version !== undefined || outputs.version !== undefined) return undefined;
  return parseUrn(urn).name === "default" ? undefined : (origin.packageVersion ?? origin.version);
}

/** The input `__internal`, if there is anything to put in it. */
export function internalInputs({ origin }: ResourceState): PropertyMap | undefined {
  const { downloadUrl: pluginDownloadURL, envVarMappings, parameterized } = origin ?? {};
  const { plugin: name, pluginVersion: version, parameter: parameterization } = parameterized ?? {};
  const internal = defined({ name, version, parameterization, pluginDownloadURL, envVarMappings }) as PropertyMap;
  return Object.keys(internal).length > 0 ? { __internal: internal } : undefined;
}
