import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { root } from "../compile.ts";

export const CAIRN: string = join(root, "dist/cairn");
export const PLUGINS: string = join(root, ".tools/conda/plugins");
export const PULUMI_MODULES: string = join(root, ".tools/packages/pulumi-3.125/node_modules");

/** Holds every project and the tools' caches. It is on the disk that `TMPDIR` names, which decides what a sync costs. */
export const scratch: string = mkdtempSync(join(tmpdir(), "cairn-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** All that any tool inherits. None may look for an update, a plugin or a cloud's metadata. */
export const BASE_ENV: Record<string, string> = {
  PATH: "/usr/bin:/bin",
  HOME: scratch,
  AWS_EC2_METADATA_DISABLED: "true",
  CAIRN_OFFLINE: "1",
  CAIRN_PLUGIN_PATH: PLUGINS,
  CHECKPOINT_DISABLE: "1",
  PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
  PULUMI_SKIP_UPDATE_CHECK: "true",
};

/** A program from conda-forge. */
export function tool(name: string): string {
  return join(root, ".tools/conda/bin", name);
}

export function providerDir(name: string): string {
  return join(PLUGINS, "registry.terraform.io/hashicorp", name);
}

export function providerVersion(name: string): string {
  return readdirSync(providerDir(name)).sort().at(-1) ?? "";
}

export function providerBinary(name: string): string {
  const dir = join(providerDir(name), providerVersion(name), THIS_PLATFORM);
  return join(dir, readdirSync(dir)[0] ?? "");
}

export function writeFiles(dir: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** Compiles a script as Cairn is compiled, once, so that it starts as fast. */
export function compiled(entry: string, name: string): string {
  const outfile = join(scratch, name);
  const args = ["build", entry, "--compile", "--minify", "--bytecode", "--format=esm", `--outfile=${outfile}`];
  const result = existsSync(outfile)
    ? undefined
    : spawnSync(process.execPath, args, { cwd: scratch, encoding: "utf8" });
  if (result && result.status !== 0) throw new Error(`cannot compile ${entry}\n${result.stderr}`);
  return outfile;
}

/** The harness's mock of AWS. */
export interface Moto {
  endpoint: string;
  env: Record<string, string>;
  config: object;
  hcl: string;
  stop(): Promise<void>;
}

/** A module of the tests' harness, which has no types of its own. */
export function harness<Exports>(name: string): Promise<Exports> {
  return import(join(root, "tests/support", `${name}.ts`));
}
