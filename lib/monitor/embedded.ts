import type { Ending } from "../engine/source.ts";
import { messageOf, type Problem } from "../model/errors.ts";
import { type Exit, startChild } from "../os/child.ts";
import { selfCommand } from "../os/self.ts";
import { FEATURES } from "../rpc/messages.ts";
import { Pipe } from "../rpc/pipe.ts";
import { callbacksOver, type EngineSide, forwardMonitor, type ProgramSide } from "../rpc/program-messages.ts";
import { forwardPrinting } from "./printing.ts";
import { DEFAULT_ORGANIZATION, type ProgramContext, type RunningProgram } from "./spec.ts";

/** How long a program that has ended gets to run its `exit` listeners. */
const GRACE_MS = 1000;

/** Runs a program on the embedded SDK, in a child that is this same tool. */
export function startEmbedded({ spec, dryRun, monitor, syncDir }: ProgramContext): RunningProgram {
  const child = startChild({ ...selfCommand("program", []), cwd: spec.root, channel: true });
  const printed = forwardPrinting(child, spec.emit);
  const { promise: ended, resolve: end } = Promise.withResolvers<Ending>();
  const fail = (problem: Problem): void => end({ complete: false, problems: [problem], skipped: [] });
  // The channel is made while the child starts.
  const channel = syncDir();
  channel.catch(() => {});
  let finished = false;
  const engine: EngineSide = {
    ...forwardMonitor((method, request) => monitor[method](request)),
    async start() {
      const {
        project,
        stack,
        organization = DEFAULT_ORGANIZATION,
        root,
        main,
        config,
        secretConfigKeys,
        parallel,
        packages,
        query = false,
      } = spec;
      const program = { project, stack, organization, root, main, config, secretConfigKeys, parallel, packages, query };
      return { ...program, filesDir: spec.filesDir, dryRun, features: FEATURES, syncDir: await channel };
    },
    async finish({ problems, skipped }) {
      finished = true;
      end({ complete: problems.length === 0, problems, skipped });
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
  return {
    ended,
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

function earlyExit({ code, signal }: Exit): Problem {
  const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  const hint = signal === "SIGKILL" ? "The system may have run out of memory." : undefined;
  return { code: "program_exited", message: `the program ${how} before it had finished`, hint };
}
