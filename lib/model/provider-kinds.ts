import type { ProviderOrigin } from "./resource.ts";

/**
 * What differs between the kinds of provider. A new kind also needs its start in `catalog/catalog.ts`, its source in
 * `project/provider-spec.ts`, and, if it comes in a package, a layout in `install/requirement.ts`.
 */
interface ProviderKind {
  /** For messages. */
  noun: string;
  /** What its source starts with in the project file and the lock file. */
  sourcePrefix: string;
  /** The module that a program imports it from. */
  module(pkg: string): string;
  /** Whether Cairn makes that module and its types. Otherwise they come from npm. */
  generated: boolean;
  /** Whether its stored state has a schema for each type, so that an object can't simply take another type. */
  typedState: boolean;
  /** Whether the project names a range of its versions, and not exactly one. */
  ranges: boolean;
  /** Whether a run downloads it when it is missing. */
  installedByRun: boolean;
}

const OWN = { sourcePrefix: "", generated: true, typedState: false, ranges: false, installedByRun: false };
const ownModule = (pkg: string): string => `cairn/providers/${pkg}`;

export const PROVIDER_KINDS: Record<ProviderOrigin["kind"], ProviderKind> = {
  builtin: { ...OWN, noun: "built-in", module: () => "cairn/builtin", typedState: true },
  terraform: {
    ...OWN,
    noun: "Terraform provider",
    module: ownModule,
    typedState: true,
    ranges: true,
    installedByRun: true,
  },
  pulumi: {
    ...OWN,
    noun: "Pulumi plugin",
    sourcePrefix: "pulumi:",
    module: (pkg) => `@pulumi/${pkg}`,
    generated: false,
  },
  typescript: { ...OWN, noun: "file", module: ownModule },
};
