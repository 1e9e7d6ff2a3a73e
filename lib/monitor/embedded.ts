import type { Duplex } from "node:stream";
import type { Ending } from "../engine/source.ts";
import { messageOf, type Problem } from "../model/errors.ts";
import { type Child, type Exit, startChild } from "../os/child.ts";
import { describeExit } from "../os/describe-exit.ts";
import { selfCommand } from "../os/self.ts";
import { FEATURES } from "../rpc/messages.ts";
import { Pipe } from "../rpc/pipe.ts";
import { callbacksOver, type EngineSide, type ProgramSide, receivingMonitor } from "../rpc/program-messages.ts";
import { forwardPrinting } from "./printing.ts";
import { ORGANIZATION, type ProgramContext, type ProgramSpec, type RunningProgram } from "./spec.ts";

/** How long a program that has ended gets to run its `exit` listeners. */
const GRACE_MS = 1000;

/** A program's timer may tick until a waiting resource is made, and a remote component's call lasts until its goals end. */
const PATIENCE_MS = { program: 30_000, monitor: 2000 };

type Host = Child & { channel: Duplex };

/** The process that waits for each program's next run. */
const spares = new WeakMap<ProgramSpec, Host>();

/** It loads the SDK, and then waits to be told which program to run. */
function startHost(spec: ProgramSpec): Host {
  return startChild({
    ...selfCommand("program", []),
    env: { ...process.env, ...spec.env },
    cwd: spec.workDir ?? spec.root,
    channel: true,
  });
}

/** Starts the process of the program's next run now. Disposing ends it, unless that run has begun. */
export function warmUpEmbedded(spec: ProgramSpec): Disposable {
  const host = startHost(spec);
  spares.set(spec, host);
  const discard = (): void => {
    if (spares.get(spec) !== host) return;
    spares.delete(spec);
    for (const stream of [host.channel, host.stdout, host.stderr]) stream.destroy();
    void host.stop(0);
  };
  // It may wait for hours at a prompt, and one that has been killed meanwhile must not fail the run.
  void host.exited.then(discard);
  return { [Symbol.dispose]: discard };
}

/** Runs a program on the embedded SDK, in a child that is this same tool. */
export function startEmbedded({ spec, dryRun, monitor, services, goals, syncDir }: ProgramContext): RunningProgram {
  const child = spares.get(spec) ?? startHost(spec);
  spares.delete(spec);
  const printed = forwardPrinting(child, spec.emit);
  const { promise: ended, resolve: end } = Promise.withResolvers<Ending>();
  let failure: Ending | undefined;
  const fail = (problem: Problem): void => end(failure ?? { complete: false, problems: [problem], skipped: [] });
  // The channel is made while the child starts.
  const channel = syncDir();
  channel.catch(() => {});
  let finished = false;
  const receiving = receivingMonitor(monitor);
  const engine: EngineSide = {
    ...receiving,
    readResource: (request) => receiving.readResource({ ...request, withholdSecrets: true }),
    async start() {
      const { project, stack, root, filesDir, main, config, secretConfigKeys, parallel, packages, query } = spec;
      const program = { project, stack, root, filesDir, main, config, secretConfigKeys, parallel, packages };
      const run = { dryRun, query: query ?? false, features: FEATURES, syncDir: await channel };
      return {
        ...program,
        ...run,
        organization: ORGANIZATION,
        hcl: spec.hcl,
        mentioned: spec.mentioned,
        secretConfigParts: spec.secretConfigParts,
      };
    },
    async finish(told, threw) {
      const ending = failure ?? { complete: told.problems.length === 0, ...told };
      if (threw && services.goesOnAfterError?.()) {
        failure = ending;
        return true;
      }
      finished = true;
      end(ending);
      return false;
    },
  };
  const { promise: drained, resolve: onClosed } = Promise.withResolvers<void>();
  const pipe = new Pipe<ProgramSide>(child.channel, engine, {
    closed(error) {
      if (error)
        fail({
          code: "program_failed",
          message: `the program wrote to Cairn's own pipe, descriptor 3: ${messageOf(error)}`,
        });
      onClosed();
    },
  });
  // What the program said last may still be in the pipe when its exit is noticed.
  void child.exited.then(async (exit) => {
    await Promise.race([drained, printed.then(() => new Promise((wake) => setTimeout(wake, 50).unref()))]);
    fail(earlyExit(exit));
  });
  let asking: Promise<void> | undefined;
  return {
    ended,
    failure: () => failure,
    idle: () =>
      (asking ??= untilIdle(pipe, goals).finally(() => {
        asking = undefined;
      })),
    callbacks: callbacksOver(pipe),
    async stop() {
      child.channel.end();
      const timer = setTimeout(() => child.stop(0), finished ? GRACE_MS : 0);
      await child.exited;
      clearTimeout(timer);
      child.channel.destroy();
      await printed;
    },
  };
}

/**
 * The pipe keeps its order, so the program's word covers every answer that was sent before the question. It is asked
 * again if anything else was said meanwhile, or while the monitor works on a call that has not become a goal.
 */
async function untilIdle(pipe: Pipe<ProgramSide>, goals: ProgramContext["goals"]): Promise<void> {
  const pause = (ms: number): Promise<void> => new Promise((wake) => setTimeout(wake, ms).unref());
  const ask = async (): Promise<void> => {
    for (let silentSince = performance.now(); performance.now() - silentSince < PATIENCE_MS.monitor; await pause(2)) {
      const before = pipe.served;
      await pipe.call("idle");
      if (pipe.served !== before) silentSince = performance.now();
      else if (pipe.serving <= goals.open) return;
    }
  };
  await Promise.race([ask().catch(() => {}), pause(PATIENCE_MS.program)]);
}

function earlyExit(exit: Exit): Problem {
  const hint = exit.signal === "SIGKILL" ? "The system may have run out of memory." : undefined;
  return { code: "program_exited", message: `the program ${describeExit(exit)} before it had finished`, hint };
}
