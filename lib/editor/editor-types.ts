import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { gunzipSync } from "node:zlib";
import type { ModuleTree } from "../blocks/tree.ts";
import { withDescriptions } from "../catalog/describe-providers.ts";
import { locateProvider } from "../install/locate.ts";
import { codeOf, messageOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import type { Project } from "../project/project.ts";
import type { ProviderSpec } from "../project/provider-spec.ts";
import { packageDeclarations } from "../schema/declarations.ts";
import { stringLiteral } from "../schema/source-text.ts";
import type { EditorFiles } from "./editor-files.ts";

/** Defined by scripts/compile.ts: base64 of gzipped JSON. */
declare const PACKED_EDITOR_FILES: string | undefined;

const TYPES_DIR = ".cairn/types";
const PROVIDERS_DIR = "cairn/providers";
const MODULES_DIR = "cairn/modules";

const TSCONFIG = `{
  "compilerOptions": {
    "target": "esnext",
    "lib": ["esnext"],
    "module": "preserve",
    "moduleResolution": "bundler",
    "allowImportingTsExtensions": true,
    "strict": true,
    "skipLibCheck": true,
    "noEmit": true,
    "types": ["node", "bun-test"],
    "typeRoots": ["./node_modules/@types", "./${TYPES_DIR}/node_modules/@types"],
    "paths": {
      "cairn": ["./${TYPES_DIR}/cairn/index.d.ts"],
      "cairn/*": ["./${TYPES_DIR}/cairn/*.d.ts"],
      "@pulumi/pulumi": ["./${TYPES_DIR}/cairn/index.d.ts"]
    }
  }
}
`;

/**
 * Writes the declarations of the SDK and of each installed provider under `.cairn/types`, and a `tsconfig.json` if
 * the project has none. No run needs them, so a failure is only a warning.
 * @returns whether it wrote the `tsconfig.json`
 */
export async function writeEditorTypes(
  project: Project,
  { emit }: { emit: Emit },
  modules: ReadonlyMap<string, ModuleTree> = new Map(),
): Promise<boolean> {
  const warn = (message: string): void => emit({ event: "log", severity: "warning", message });
  const typed = Object.entries(project.providers).flatMap(([pkg, { kind }]) => {
    const declare = DECLARATIONS[kind];
    return declare ? [{ pkg, declare }] : [];
  });
  // A bundle has no source to edit, and Pulumi's packages bring their own types.
  if (project.supply || project.flavor === "pulumi" || project.language || project.terraformRoot !== undefined)
    return false;
  const dir = join(project.filesDir, TYPES_DIR);
  try {
    for (const [path, text] of await carriedFiles()) writeIfChanged(join(dir, path), text);
    mkdirSync(join(dir, PROVIDERS_DIR), { recursive: true });
    for (const file of readdirSync(join(dir, PROVIDERS_DIR))) {
      if (!typed.some(({ pkg }) => file === `${pkg}.d.ts`)) rmSync(join(dir, PROVIDERS_DIR, file), { force: true });
    }
    for (const { pkg, declare } of typed) {
      const file = join(dir, PROVIDERS_DIR, `${pkg}.d.ts`);
      await locateProvider(project, pkg, { install: false, emit })
        .then(({ path }) => declare({ project, pkg, path, file }))
        .then(
          (text) => writeIfChanged(file, text),
          (error) => codeOf(error) === "provider_missing" || warn(`No editor types for ${pkg}: ${messageOf(error)}`),
        );
    }
    await writeModuleTypes(join(dir, MODULES_DIR), project, modules);
    return writeTsconfig(join(project.filesDir, "tsconfig.json"), warn);
  } catch (error) {
    warn(`The editor's types were not written: ${messageOf(error)}`);
    return false;
  }
}

async function writeModuleTypes(
  dir: string,
  project: Project,
  modules: ReadonlyMap<string, ModuleTree>,
): Promise<void> {
  for (const file of existsSync(dir) ? readdirSync(dir) : [])
    if (!project.modules?.[file.replace(/\.d\.ts$/, "")]) rmSync(join(dir, file), { force: true });
  for (const [name, { module }] of modules)
    writeIfChanged(join(dir, `${name}.d.ts`), (await import("./module-types.ts")).moduleDeclarations(module));
}

async function carriedFiles(): Promise<EditorFiles> {
  if (typeof PACKED_EDITOR_FILES === "undefined") return (await import("./editor-files.ts")).makeEditorFiles();
  return JSON.parse(gunzipSync(Buffer.from(PACKED_EDITOR_FILES, "base64")).toString());
}

interface Declared {
  project: Project;
  pkg: string;
  /** The provider's executable or source file. */
  path: string;
  /** Where the declarations go. */
  file: string;
}

/** The text of `cairn/providers/<pkg>.d.ts`, for each kind whose module Cairn generates. */
const DECLARATIONS: Record<ProviderSpec["kind"], ((provider: Declared) => Promise<string>) | undefined> = {
  async terraform({ pkg, path }) {
    const { loadSchema } = await import("../terraform/schema-cache.ts");
    const schema = await loadSchema({ pkg, binary: path });
    return packageDeclarations(schema.index, schema);
  },
  pulumi: undefined,
  async typescript({ project, pkg, path, file }) {
    const names = await classNames(project, pkg, path);
    // The types are not copied, so that the editor follows each edit of the provider.
    return `import type { ProviderPackage } from "cairn/provider";
import type definition from ${stringLiteral(relative(dirname(file), path))};

declare const provider: ProviderPackage<typeof definition>;
declare namespace provider {
${names.map((name) => `  type ${name} = InstanceType<typeof provider.${name}>;\n`).join("")}}
export = provider;
`;
  },
};

/** A class's name serves as a type only if it is declared by name. A module that does not load has none but `Provider`. */
async function classNames(project: Project, pkg: string, file: string): Promise<string[]> {
  const specs = await withDescriptions({ [pkg]: { kind: "typescript", file } }, project.root, true);
  const { resources, components } = (specs[pkg]?.kind === "typescript" && specs[pkg].description) || {};
  return [...Object.keys({ ...resources, ...components }), "Provider"];
}

/** An editor reads a file again whenever it is written. */
function writeIfChanged(path: string, text: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic(path, text);
}

function writeTsconfig(path: string, warn: (message: string) => void): boolean {
  if (!existsSync(path)) {
    writeFileAtomic(path, TSCONFIG);
    return true;
  }
  if (!readFileSync(path, "utf8").includes(TYPES_DIR)) {
    const paths = `"cairn": ["./${TYPES_DIR}/cairn/index.d.ts"], "cairn/*": ["./${TYPES_DIR}/cairn/*.d.ts"]`;
    warn(`For the editor to find Cairn's types, add to compilerOptions in tsconfig.json: "paths": { ${paths} }`);
  }
  return false;
}
