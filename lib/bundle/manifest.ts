import { CairnError } from "../model/errors.ts";
import type { ProviderOrigin } from "../model/resource.ts";

export const BUNDLE_FORMAT = 1;

export interface Part {
  size: number;
  sha256: string;
}

const ROLES = ["program", "package", "config", "include"] as const;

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

/** What a bundle holds. The parts follow each other with no gaps: the runtime, the files, the providers. */
export interface Manifest {
  format: number;
  project: string;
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
      message: `this bundle has format ${value.format}, and the Cairn in it reads up to ${BUNDLE_FORMAT}`,
      hint: "Build it again with a --runtime of the same version as the Cairn that builds it.",
    });
  }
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

type Test = (value: unknown) => boolean;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function shape(fields: Record<string, Test>): Test {
  const tests = Object.entries(fields);
  return (value) => isRecord(value) && tests.every(([key, test]) => test(value[key]));
}

function oneOf(...allowed: unknown[]): Test {
  return (value) => allowed.includes(value);
}

function listOf(test: Test): Test {
  return (value) => Array.isArray(value) && value.every(test);
}

const isText: Test = (value) => typeof value === "string";
const isName: Test = (value) => typeof value === "string" && /^(?!\.\.?$)[^/\0]+$/.test(value);
const isPath: Test = (value) => typeof value === "string" && value.split("/").every(isName);
const isFlag = oneOf(undefined, true, false);
const part: Record<string, Test> = {
  size: (value) => Number.isSafeInteger(value) && Number(value) >= 0,
  sha256: (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value),
};

const isManifest = shape({
  format: oneOf(BUNDLE_FORMAT),
  project: isText,
  cairn: isText,
  platform: isText,
  directory: (value) => value === "." || isPath(value),
  main: isPath,
  single: isFlag,
  packages: listOf(isText),
  runtime: shape(part),
  files: listOf(shape({ ...part, path: isPath, role: oneOf(...ROLES), executable: isFlag })),
  providers: listOf(
    shape({
      ...part,
      package: isText,
      name: isName,
      kind: oneOf("terraform", "pulumi"),
      source: isText,
      version: (value) => value === undefined || isText(value),
    }),
  ),
});
