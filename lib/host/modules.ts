/** The modules that Cairn serves to programs, TypeScript providers and tests. */
import { readFileSync } from "node:fs";
import { serveVirtualModules } from "../os/module-hooks.ts";
import type { PackageSpec, ProgramStart } from "../rpc/program-messages.ts";
import * as builtin from "../sdk/builtin.ts";
import { leftOut, SdkError } from "../sdk/errors.ts";
import * as sdk from "../sdk/index.ts";
import { checkPolicy, definePolicy, isUnknown, unknown } from "../sdk/policy.ts";
import * as providerApi from "../sdk/provider.ts";
import { absentPackage, terraformPackage } from "./terraform-package.ts";
import { typescriptPackage } from "./typescript-package.ts";

export const PROVIDERS_PREFIX = "cairn/providers/";

/** Pulumi's files whose exports are all in its index, or all in its `runtime`. */
const INDEX_FILES = ["index", "config", "errors", "invoke", "metadata", "output", "resource", "stackReference"];
const RUNTIME_FILES = ["config", "invoke", "mocks", "resource", "rpc", "settings", "stack"];
const INTERNAL_FILES = ["runtime/state", "runtime/callbacks", "runtime/debuggable", "runtime/dependsOn"];
const { asset, automation, dynamic, iterable, log, provider, runtime, utils } = sdk;
const FOLDERS = { asset, automation, dynamic, iterable, log, provider, runtime, utils };

const modules = new Map<string, () => object>();

/** The names that a module exports, if Cairn serves it. */
export function servedExports(name: string): string[] {
  return Object.keys(modules.get(name)?.() ?? {});
}

/** Makes `cairn`, `@pulumi/pulumi` and the project's providers importable, here and inside `node_modules`. */
export function serveModules(packages: Record<string, PackageSpec>, more?: Map<string, () => object>): void {
  const addPulumi = (path: string, exported: object): void => {
    for (const suffix of ["", ".js"]) modules.set(`@pulumi/pulumi/${path}${suffix}`, () => exported);
  };
  for (const name of ["cairn", "@pulumi/pulumi"]) modules.set(name, () => sdk);
  for (const file of INDEX_FILES) addPulumi(file, sdk);
  for (const file of RUNTIME_FILES) addPulumi(`runtime/${file}`, sdk.runtime);
  for (const [folder, exported] of Object.entries(FOLDERS)) {
    for (const path of [folder, `${folder}/index`]) addPulumi(path, exported);
  }
  for (const file of ["asset", "archive"]) addPulumi(`asset/${file}`, sdk.asset);
  // An installed copy of one of these would start a second runtime, with no engine behind it.
  for (const file of INTERNAL_FILES)
    for (const suffix of ["", ".js"]) modules.set(`@pulumi/pulumi/${file}${suffix}`, () => refuseInternal(file));
  modules.set("cairn/builtin", () => builtin);
  modules.set("cairn/provider", () => providerApi);
  modules.set("cairn/policy", () => ({ definePolicy, checkPolicy, isUnknown, unknown }));
  for (const [pkg, spec] of Object.entries(packages))
    modules.set(PROVIDERS_PREFIX + pkg, () => packageExports(pkg, spec));
  for (const [name, make] of more ?? []) modules.set(name, make);
  serveVirtualModules(modules, new Map([...LARGE].filter(([name]) => !modules.has(name))));
}

/** The modules whose code is loaded only by a program that uses them. */
const LARGE = new Map<string, () => Promise<object>>([
  ["cairn/hcl", async () => (await import("../modules/functions.ts")).hclExports()],
  ["cairn/yaml", () => import("../sdk/yaml.ts")],
]);

/**
 * A project's Terraform modules, for {@link serveModules}. `require`, and Deno, can't wait for code to load, so the
 * large modules that its files mention are loaded ahead too.
 */
export async function projectModules({
  hcl,
  mentioned = [],
  packages,
}: Pick<ProgramStart, "hcl" | "mentioned" | "packages">): Promise<Map<string, () => object>> {
  const made = hcl ? (await import("../modules/component.ts")).moduleMakers(hcl, packages) : new Map();
  for (const name of mentioned) {
    const exported = await LARGE.get(name)?.();
    if (exported) made.set(name, () => exported);
  }
  return made;
}

function refuseInternal(file: string): never {
  throw leftOut(`@pulumi/pulumi/${file}`, "Run with --sdk installed.");
}

function packageExports(pkg: string, spec: PackageSpec): object {
  switch (spec.kind) {
    case "terraform":
      return terraformPackage(JSON.parse(readFileSync(spec.index, "utf8")));
    case "absent":
      return absentPackage(pkg, spec.names);
    case "typescript":
      // There is no description yet while providers that import each other are first loaded.
      return spec.description ? typescriptPackage(pkg, spec.description) : {};
    case "pulumi":
      throw new SdkError({
        code: "import_failed",
        message: `${pkg} is a Pulumi plugin, so there is no ${PROVIDERS_PREFIX}${pkg}`,
        hint: `Import its own npm package, such as @pulumi/${pkg}.`,
      });
  }
}
