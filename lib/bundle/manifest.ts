import { CairnError } from "../model/errors.ts";
import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import { isRecord, isText, listOf, oneOf, optional, shape, type Test } from "./shapes.ts";

export const BUNDLE_FORMAT = 2;

export interface Part {
  size: number;
  sha256: string;
}

const ROLES = ["program", "package", "config", "include", "module", "licence"] as const;

export interface FileEntry extends Part {
  /** Relative, with `/` between names, and never leaving the tree. */
  path: string;
  role: (typeof ROLES)[number];
  executable?: boolean;
}

/** A provider's executable. A TypeScript provider is among the files. */
export interface ProviderEntry extends Part, ProviderOrigin {
  package: string;
  /** The executable's name. */
  name: string;
}

/** A Terraform module, whose files are among the bundle's. */
export interface ModuleEntry {
  name: string;
  source: string;
  version?: string;
  /** In the tree. */
  directory: string;
}

/** Where the tree has a provider's licence files. */
export function providerFolder(provider: Pick<ProviderEntry, "package" | "version">): string {
  return `.cairn/providers/${encodeURIComponent(provider.package)}@${encodeURIComponent(provider.version ?? "")}`;
}

/** What a bundle holds. The parts follow each other with no gaps: the runtime, the files, the providers. */
export interface Manifest {
  format: number;
  project: string;
  release?: string;
  /** The only stack whose config it carries, which is also its default. */
  stack?: string;
  /** The runtime's version. */
  cairn: string;
  platform: string;
  /** The project's directory in the tree: `.`, unless it imports from above itself. */
  directory: string;
  /** The program's entry file in the tree. */
  main: string;
  /** Set where the project is that one file, with no project file. */
  single?: boolean;
  /** The npm packages, as `name@version`. */
  packages: string[];
  modules?: ModuleEntry[];
  runtime: Part;
  files: FileEntry[];
  providers: ProviderEntry[];
}

export function damaged(what: string): CairnError {
  return new CairnError({
    code: "bundle_damaged",
    message: `this bundle is damaged: ${what}`,
    hint: "Copy it again from where it was built, and compare the checksums.",
  });
}

/** @throws `bundle_damaged`, `format_too_new` */
export function parseManifest(text: string): Manifest {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw damaged("its manifest is not JSON");
  }
  if (isRecord(value) && typeof value.format === "number" && value.format > BUNDLE_FORMAT) {
    throw new CairnError({
      code: "format_too_new",
      message: `this bundle has format ${value.format}, and this Cairn reads up to ${BUNDLE_FORMAT}`,
      hint: "Use a newer Cairn, or build it again with a --runtime of the same version as the Cairn that builds it.",
    });
  }
  const files: unknown[] = isRecord(value) && Array.isArray(value.files) ? value.files : [];
  const stray = files.map((file) => isRecord(file) && file.path).find((path) => isText(path) && !isPath(path));
  if (stray !== undefined) throw damaged(`the path ${JSON.stringify(stray)} does not stay inside its folder`);
  if (!isManifest(value)) throw damaged("its manifest is malformed");
  const clash = clashingPath((value as Manifest).files.map(({ path }) => path));
  if (clash !== undefined) throw damaged(`its manifest lists ${JSON.stringify(clash)} twice`);
  return value as Manifest;
}

/** A path that is listed twice, or both as a file and as a directory. */
function clashingPath(paths: string[]): string | undefined {
  // With a closing slash, all that lies under a path sorts straight after it.
  const sorted = paths.map((path) => `${path}/`).sort();
  return sorted.find((path, index) => sorted[index + 1]?.startsWith(path))?.slice(0, -1);
}

const isName: Test = (value) => typeof value === "string" && /^(?!\.\.?$)[^/\0]+$/.test(value);
const isPath: Test = (value) => typeof value === "string" && value.split("/").every(isName);
const isFlag = oneOf(undefined, true, false);
const part: Record<string, Test> = {
  size: (value) => Number.isSafeInteger(value) && Number(value) >= 0,
  sha256: (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value),
};

export const isPart: Test = shape(part);
const isDirectory: Test = (value) => value === "." || isPath(value);

const isManifest = shape({
  format: oneOf(1, BUNDLE_FORMAT),
  project: isText,
  release: optional(isText),
  stack: optional(isName),
  cairn: isText,
  platform: isText,
  directory: isDirectory,
  main: isDirectory,
  single: isFlag,
  packages: listOf(isText),
  modules: optional(listOf(shape({ name: isText, source: isText, version: optional(isText), directory: isDirectory }))),
  runtime: isPart,
  files: listOf(shape({ ...part, path: isPath, role: oneOf(...ROLES), executable: isFlag })),
  providers: listOf(
    shape({
      ...part,
      package: isText,
      name: isName,
      kind: (value) => Object.entries(PROVIDER_KINDS).some(([kind, { form }]) => kind === value && form === "package"),
      source: isText,
      version: optional(isText),
    }),
  ),
});
