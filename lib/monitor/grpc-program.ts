/**
 * A program on one of Pulumi's own SDKs, in any language, and how to tell that it ran to its end. Only then may what
 * it left out be deleted. Exit code 0 proves nothing, and neither do the stack's outputs: the SDKs register those on
 * their way out of a program that threw or exited, so they are held back until the end is known to be good.
 */
import type { Ending } from "../engine/source.ts";
import { type Problem, problemsOf } from "../model/errors.ts";
import { stackUrn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { type ChildSpec, startChild } from "../os/child.ts";
import { describeExit } from "../os/describe-exit.ts";
import { serveGrpc } from "./grpc.ts";
import { monitorService } from "./grpc-service.ts";
import { forwardPrinting } from "./printing.ts";
import type { ProgramContext, RunningProgram } from "./spec.ts";

/** How a program's process ended, short of signalling. With no problems, it has logged why it is not `whole`. */
export type Departure = { whole: true } | { whole: false; problems: Problem[] };

export interface Started {
  /** Never rejects. */
  departed: Promise<Departure>;
  /** The callbacks that a whole program skipped, where that can be told. */
  skipped?(): Ending["skipped"];
}

export interface Served {
  address: string;
  /** Ends with the program, before the monitor does. */
  resources: AsyncDisposableStack;
  /** Whether its SDK has shown itself recent enough to signal a good end. */
  signals(): boolean;
}

/** How the SDKs exit once they have logged what went wrong. */
const EXIT_AFTER_LOGGING = 32;

/** Serves the monitor to a program that `start` starts. */
export async function runOverGrpc(
  context: ProgramContext,
  start: (served: Served) => Promise<Started>,
  address?: string,
): Promise<RunningProgram> {
  await using opened = new AsyncDisposableStack();
  const root = stackUrn(context.spec.stack, context.spec.project);
  const signalled = Promise.withResolvers<Departure>();
  const released = Promise.withResolvers<object>();
  const service = monitorService(context);
  let outputs: PropertyMap | undefined;
  let signals = false;
  const server = await serveGrpc(
    context,
    {
      // The signal came with resource hooks, and both before this method.
      GetDeploymentInfo(request) {
        signals = true;
        return service.GetDeploymentInfo?.(request) ?? {};
      },
      SupportsFeature(request) {
        signals ||= request.id === "resourceHooks";
        return service.SupportsFeature?.(request) ?? {};
      },
      RegisterResourceOutputs(request) {
        if (request.urn !== root) return service.RegisterResourceOutputs?.(request) ?? {};
        outputs = request.outputs ?? {};
        return {};
      },
      // The program waits here, so that its hooks can still run.
      SignalAndWaitForShutdown() {
        signalled.resolve({ whole: true });
        return released.promise;
      },
    },
    address,
  );
  opened.defer(server.close);
  opened.defer(() => released.resolve({}));
  const resources = opened.use(new AsyncDisposableStack());
  const { departed, skipped } = await start({ address: server.address, resources, signals: () => signals });

  let stopping: Promise<void> | undefined;
  const failed = (problems: Problem[]): Ending => ({
    complete: false,
    problems: stopping ? [] : problems,
    skipped: "untracked",
  });
  const conclude = async (departure: Departure): Promise<Ending> => {
    if (!departure.whole) return failed(departure.problems);
    if (!outputs) return failed([exitedEarly("ended")]);
    await context.monitor.registerResourceOutputs({ urn: root, outputs });
    return { complete: true, problems: [], skipped: skipped?.() ?? "untracked" };
  };
  const ended = Promise.race([signalled.promise, departed])
    .then(conclude)
    .catch((error) => failed(problemsOf(error)));
  const owned = opened.move();
  return { ended, stop: () => (stopping ??= owned.disposeAsync()) };
}

/**
 * Starts one of Cairn's launchers, which reads `launch` from its standard input: config goes that way, as it holds
 * secrets and may be large. `finished` tells whether the launcher saw the program through.
 */
export function startLauncher(
  { spec }: ProgramContext,
  { resources }: Served,
  command: ChildSpec,
  launch: object,
  finished: () => boolean,
): Started {
  const child = startChild({ ...command, cwd: spec.workDir ?? spec.root, stdin: true });
  const printed = forwardPrinting(child, spec.emit);
  resources.defer(async () => {
    await child.stop(500);
    await printed;
  });
  child.stdin?.end(JSON.stringify(launch));
  const departed = child.exited.then((exit): Departure => {
    if (exit.code === 0 && finished()) return { whole: true };
    return { whole: false, problems: exit.code === EXIT_AFTER_LOGGING ? [] : [exitedEarly(describeExit(exit))] };
  });
  return { departed };
}

export function exitedEarly(how: string): Problem {
  return { code: "program_exited", message: `the program ${how} before it had finished` };
}
