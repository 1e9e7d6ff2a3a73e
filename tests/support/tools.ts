import { describe } from "bun:test";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dir, "../..");

/** Where `scripts/test` installs real providers, servers and peers. */
export const tools = join(root, ".tools");

/** A program from conda-forge. */
export const tool = (name) => join(tools, "conda/bin", name);

/** conda-forge's Terraform providers, in the mirror layout: a value for CAIRN_PLUGIN_PATH. */
export const pluginPath = join(tools, "conda/plugins");

/** A suite that needs installed files. Without one of them it is named as skipped, and under CI it fails. */
export function suiteNeeding(paths, name, body) {
  const missing = paths.filter((path) => !existsSync(path));
  if (missing.length === 0) return describe(name, body);
  const message = `SKIPPED "${name}": ${missing.join(", ")} is not installed (scripts/test needs micromamba for it)`;
  if (process.env.CI === "true") throw new Error(message);
  console.warn(message);
}
