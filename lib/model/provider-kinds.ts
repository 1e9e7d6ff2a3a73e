/**
 * What differs between the kinds of provider. Code asks this table for a property, and does not compare kinds.
 *
 * To add a kind, name it in `ProviderOrigin`, and parse its source in `project/provider-spec.ts`. The compiler then
 * asks for a row here, and in each table whose columns are code that `model` may not import:
 *
 * - `catalog/kinds.ts`: how it is started, and what a program imports of it
 * - `editor/editor-types.ts`: its types for an editor
 * - `operations/needed-key.ts`: whether its results may be secret
 * - `operations/provider-docs.ts`: where its help is
 * - for a kind that comes in a package, `install/requirement.ts`, `plugin-path.ts` and `download.ts`: how its files
 *   are named, where they are looked for, and where they are downloaded from
 */
import type { ProviderOrigin } from "./resource.ts";

export type Kind = ProviderOrigin["kind"];

/** The kinds that are downloaded, pinned in the lock file, mirrored, and carried by a bundle as executables. */
export type PackagedKind = Exclude<Kind, "builtin" | "typescript">;

interface ProviderKind<K extends Kind> {
  /** For messages. */
  noun: string;
  /** Where its code is. The source of a `file` is its path in the project. */
  form: K extends PackagedKind ? "package" : "file" | "embedded";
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
  /** Whether it is given the lists and maps of the stack's config as JSON text. */
  configAsText: boolean;
}

const USUAL = {
  sourcePrefix: "",
  module: (pkg: string): string => `cairn/providers/${pkg}`,
  generated: true,
  typedState: false,
  ranges: false,
  installedByRun: false,
  configAsText: false,
};

export const PROVIDER_KINDS: { [K in Kind]: ProviderKind<K> } = {
  builtin: { ...USUAL, noun: "built-in", form: "embedded", module: () => "cairn/builtin", typedState: true },
  terraform: {
    ...USUAL,
    noun: "Terraform provider",
    form: "package",
    typedState: true,
    ranges: true,
    installedByRun: true,
  },
  pulumi: {
    ...USUAL,
    noun: "Pulumi plugin",
    form: "package",
    sourcePrefix: "pulumi:",
    module: (pkg) => `@pulumi/${pkg}`,
    generated: false,
    configAsText: true,
  },
  typescript: { ...USUAL, noun: "file", form: "file" },
};

export function isPackaged<T extends { kind: Kind }>(provider: T): provider is T & { kind: PackagedKind } {
  return PROVIDER_KINDS[provider.kind].form === "package";
}

/** The origin of a package that Cairn serves itself: its own resources, and those that Pulumi's engine has built in. */
export function builtInOrigin(pkg: string): ProviderOrigin | undefined {
  return pkg === "builtin" || pkg === "pulumi" ? { kind: "builtin", source: pkg } : undefined;
}
