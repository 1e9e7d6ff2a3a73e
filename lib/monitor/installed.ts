/** Runs a program on the project's own `@pulumi/pulumi`, in the part of Pulumi's language host. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ChildSpec } from "../os/child.ts";
import { ancestors } from "../os/paths.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { runtime } from "../os/runtime.ts";
import { selfCommand } from "../os/self.ts";
import { KEEP_FRAMES, readSkipped } from "./callback-tracking.ts";
import { runOverGrpc, startLauncher } from "./grpc-program.ts";
import { LAUNCHER, type Launch } from "./installed-launcher.ts";
import { requireInstalledSdk, requireNode } from "./installed-sdk.ts";
import { ORGANIZATION, type ProgramContext, type ProgramSpec, type RunningProgram } from "./spec.ts";

/** @throws `sdk_missing`, `node_missing` or `spawn_failed` */
export async function startInstalled(context: ProgramContext): Promise<RunningProgram> {
  const { spec } = context;
  const sdk = requireInstalledSdk(resolve(spec.root, spec.main));
  return runOverGrpc(context, async (served) => {
    const directory = served.resources.use(makePrivateDir()).path;
    const [launcher, drained] = [join(directory, "launch.cjs"), join(directory, "drained")];
    const skipped = join(directory, "skipped");
    writeFileSync(launcher, LAUNCHER);
    const debug = process.env.CAIRN_DEBUG === "1";
    const launch: Launch = {
      sdk,
      args: argumentsFor(context, served.address),
      env: variablesFor(spec),
      drained,
      skipped,
      plainJavaScript: isPlainJavaScript(spec),
      debug,
    };
    return {
      ...startLauncher(context, served, commandFor(spec, launcher), launch, () => existsSync(drained)),
      // Outside a preview, Pulumi's SDK may take a missing value for a known `undefined`, and so skip nothing.
      skipped: () => (context.dryRun ? readSkipped(skipped, spec.root) : "untracked"),
    };
  });
}

function commandFor(spec: ProgramSpec, launcher: string): ChildSpec {
  if (!spec.nodeRuntime) {
    const self = selfCommand("script", [launcher]);
    return { ...self, env: { ...self.env, ...KEEP_FRAMES } };
  }
  const command = requireNode(
    "a project with runtime: nodejs and its own @pulumi/pulumi",
    "Install Node.js, or use --sdk embedded to run the program inside Cairn.",
  );
  return { command, args: [...(spec.nodeOptions?.args ?? []), launcher] };
}

function argumentsFor({ spec, dryRun }: ProgramContext, address: string): string[] {
  const flags = {
    monitor: address,
    engine: address,
    organization: ORGANIZATION,
    project: spec.project,
    stack: spec.stack,
    "root-directory": spec.root,
    pwd: spec.workDir ?? spec.root,
    parallel: spec.parallel,
  };
  const named = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  return [...named, ...(dryRun ? ["--dry-run"] : []), resolve(spec.root, spec.main)];
}

function variablesFor(spec: ProgramSpec): Record<string, string> {
  const { typescript = true, tsconfig } = spec.nodeOptions ?? {};
  // Bun reads TypeScript by itself, also through `require`.
  const compiles = typescript && (spec.nodeRuntime || runtime === "deno");
  return {
    ...spec.env,
    PULUMI_CONFIG: JSON.stringify(spec.config),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(spec.secretConfigKeys),
    PULUMI_NODEJS_TYPESCRIPT: String(compiles),
    ...(!spec.nodeRuntime && { PULUMI_NODEJS_TRANSPILE_ONLY: "true" }),
    ...(compiles && tsconfig !== undefined && { PULUMI_NODEJS_TSCONFIG_PATH: tsconfig }),
  };
}

function isPlainJavaScript({ root, workDir = root, main, nodeOptions }: ProgramSpec): boolean {
  if (!/\.c?js$/.test(main) || nodeOptions?.tsconfig || existsSync(join(workDir, "tsconfig.json"))) return false;
  const manifest = ancestors(resolve(root, main))
    .map((directory) => join(directory, "package.json"))
    .find((path) => existsSync(path));
  return !manifest || !/"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8"));
}
