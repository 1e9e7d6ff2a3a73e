/** Runs a program on the project's own `@pulumi/pulumi`, in the part of Pulumi's language host. */
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Ending } from "../engine/source.ts";
import type { Problem } from "../model/errors.ts";
import { stackUrn } from "../model/urn.ts";
import { type ChildSpec, type Exit, startChild } from "../os/child.ts";
import { describeExit } from "../os/describe-exit.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { runtime } from "../os/runtime.ts";
import { selfCommand } from "../os/self.ts";
import { serveGrpc } from "./grpc.ts";
import { monitorService } from "./grpc-service.ts";
import { LAUNCHER, type Launch } from "./installed-launcher.ts";
import { requireInstalledSdk, requireNode } from "./installed-sdk.ts";
import { forwardPrinting } from "./printing.ts";
import { ORGANIZATION, type ProgramContext, type ProgramSpec, type RunningProgram } from "./spec.ts";

/** How the SDK exits once it has logged what went wrong. */
const EXIT_AFTER_LOGGING = 32;

/** @throws `sdk_missing`, `node_missing` or `spawn_failed` */
export async function startInstalled(context: ProgramContext): Promise<RunningProgram> {
  const { spec } = context;
  const sdk = requireInstalledSdk(resolve(spec.root, spec.main));
  await using opened = new AsyncDisposableStack();
  const directory = opened.use(makePrivateDir()).path;
  const launcher = join(directory, "launch.cjs");
  const command = commandFor(spec, launcher);
  writeFileSync(launcher, LAUNCHER);

  const root = stackUrn(spec.stack, spec.project);
  const reported = Promise.withResolvers<"reported">();
  const released = Promise.withResolvers<object>();
  const { RegisterResourceOutputs } = monitorService(context);
  let exported = false;
  const server = await serveGrpc(context, {
    RegisterResourceOutputs(request) {
      exported ||= request.urn === root;
      return RegisterResourceOutputs?.(request) ?? {};
    },
    // The program waits here, so that its hooks can still run.
    SignalAndWaitForShutdown() {
      reported.resolve("reported");
      return released.promise;
    },
  });
  opened.defer(server.close);
  opened.defer(() => released.resolve({}));

  const child = startChild({ ...command, cwd: spec.root, stdin: true });
  const printed = forwardPrinting(child, spec.emit);
  let stopped = false;
  opened.defer(async () => {
    stopped = true;
    await child.stop(500);
    await printed;
  });
  const drained = join(directory, "drained");
  const debug = process.env.CAIRN_DEBUG === "1";
  const launch: Launch = { sdk, args: argumentsFor(context, server.address), env: variablesFor(spec), drained, debug };
  child.stdin?.end(JSON.stringify(launch));

  const ended = Promise.race([reported.promise, child.exited]).then((end): Ending => {
    const complete = exported && (end === "reported" || (end.code === 0 && existsSync(drained)));
    return { complete, problems: complete || stopped ? [] : problemsOfEnd(end), skipped: "untracked" };
  });
  const owned = opened.move();
  let stopping: Promise<void> | undefined;
  return { ended, stop: () => (stopping ??= owned.disposeAsync()) };
}

function commandFor(spec: ProgramSpec, launcher: string): ChildSpec {
  if (!spec.nodeRuntime) return selfCommand("script", [launcher]);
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
    pwd: spec.root,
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
    PULUMI_CONFIG: JSON.stringify(spec.config),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(spec.secretConfigKeys),
    PULUMI_NODEJS_TYPESCRIPT: String(compiles),
    ...(!spec.nodeRuntime && { PULUMI_NODEJS_TRANSPILE_ONLY: "true" }),
    ...(compiles && tsconfig !== undefined && { PULUMI_NODEJS_TSCONFIG_PATH: tsconfig }),
  };
}

function problemsOfEnd(end: Exit | "reported"): Problem[] {
  if (end === "reported")
    return [{ code: "program_hung", message: "the program waits on a promise that never settles" }];
  if (end.code === EXIT_AFTER_LOGGING) return [];
  return [{ code: "program_exited", message: `the program ${describeExit(end)} before it had finished` }];
}
