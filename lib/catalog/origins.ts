/** What an instance's origin records besides where its provider was found, and what follows from that. */
import type { ProviderChoice } from "../model/goal.ts";
import type { ProviderOrigin } from "../model/resource.ts";

/** `pinned` is the version that the project file states for the plugin, which outranks the program's. */
export function originFor(found: ProviderOrigin, choice: ProviderChoice, pinned: string | undefined): ProviderOrigin {
  const origin = { ...found };
  if (Object.keys(choice.envVarMappings ?? {}).length > 0) origin.envVarMappings = choice.envVarMappings;
  if (found.kind !== "pulumi") return origin;
  const version = (choice.parameterized ? undefined : pinned) ?? choice.version;
  if (version) origin.packageVersion = version.replace(/^v/, "");
  if (choice.downloadUrl) origin.downloadUrl = choice.downloadUrl;
  if (choice.parameterized) origin.parameterized = choice.parameterized;
  return origin;
}

/** The variables that `envVarMappings` adds to a provider's environment. One that is not set leaves its target as it is. */
export function mappedVariables({ envVarMappings = {} }: ProviderOrigin): Record<string, string> {
  const mapped = Object.entries(envVarMappings).map(([from, to]) => [to, process.env[from]]);
  return Object.fromEntries(mapped.filter(([, value]) => typeof value === "string"));
}
