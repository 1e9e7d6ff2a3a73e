import { output } from "./combinators.ts";
import { isOutput } from "./marks.ts";
import type {
  ComponentResourceOptions,
  CustomResourceOptions,
  InvokeOptions,
  InvokeOutputOptions,
  ResourceOptions,
} from "./option-types.ts";
import { derive } from "./output.ts";
import type { ProviderResource } from "./resource.ts";

type Fields = Record<string, unknown>;

/** Both sets of options in a new one. Lists are joined, providers are merged by package, and otherwise the second wins. */
export function mergeOptions(
  first: CustomResourceOptions | undefined,
  second: CustomResourceOptions | undefined,
): CustomResourceOptions;
export function mergeOptions(
  first: ComponentResourceOptions | undefined,
  second: ComponentResourceOptions | undefined,
): ComponentResourceOptions;
export function mergeOptions(first: ResourceOptions | undefined, second: ResourceOptions | undefined): ResourceOptions;
export function mergeOptions(
  first: ComponentResourceOptions | undefined,
  second: ComponentResourceOptions | undefined,
): ResourceOptions {
  const merged = mergeFields({ ...first, ...listedProviders(first) }, { ...second, ...listedProviders(second) });
  if (first?.hooks || second?.hooks) merged.hooks = mergeFields({ ...first?.hooks }, { ...second?.hooks });
  const providers = merged.providers as ProviderResource[] | undefined;
  if (providers)
    merged.providers =
      providers.length > 0 ? Object.fromEntries(providers.map((each) => [each.getPackage(), each])) : undefined;
  return merged;
}

/** Those of a resource's options that a function call can take. */
export function invokeOptionsFromResourceOptions({
  parent,
  provider,
  version,
  pluginDownloadURL,
}: ResourceOptions): InvokeOptions {
  return { parent, provider, version, pluginDownloadURL };
}

/** Those of a resource's options that the Output form of a function call can take. */
export function invokeOutputOptionsFromResourceOptions(opts: ResourceOptions): InvokeOutputOptions {
  return { ...invokeOptionsFromResourceOptions(opts), dependsOn: opts.dependsOn };
}

function listedProviders(options: ComponentResourceOptions | undefined): Fields {
  return options?.providers ? { providers: Object.values(options.providers) } : {};
}

function mergeFields(target: Fields, source: Fields): Fields {
  for (const [key, value] of Object.entries(source)) target[key] = merge(target[key], value, key === "dependsOn");
  return target;
}

export function merge(first: unknown, second: unknown, alwaysList: boolean): unknown {
  if (first instanceof Promise || isOutput(first))
    return derive(output(first), (value) => merge(value, second, alwaysList));
  if (second instanceof Promise || isOutput(second))
    return derive(output(second), (value) => merge(first, value, alwaysList));
  if (!alwaysList && !Array.isArray(first) && !Array.isArray(second)) return second;
  return [first ?? [], second ?? []].flat();
}
