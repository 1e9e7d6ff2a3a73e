import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Ending, Services, Source, SourceRun } from "../engine/source.ts";
import { CairnError, problemsOf } from "../model/errors.ts";
import { describeHook } from "../model/goal.ts";
import { describeUrn } from "../model/urn.ts";
import { type Callback, type Callbacks, PIPE_TARGET } from "../rpc/messages.ts";
import { ProgramWaits } from "./program-waits.ts";
import { startProgram, warmUpProgram } from "./runtimes.ts";
import { MonitorService } from "./service.ts";
import type { GrpcMonitor, ProgramContext, ProgramSpec, RunningProgram } from "./spec.ts";
import { type SyncChannel, serveSyncChannel } from "./sync-channel.ts";

/** The goals that a program declares. Each run is a process of its own. */
export function programSource(spec: ProgramSpec): Source {
  const { project, stack, stamp } = spec;
  const main = resolve(spec.root, spec.main);
  if (main.endsWith("/index.js") && existsSync(main.replace(/js$/, "ts"))) {
    const message = "index.js is run, and index.ts beside it is not; to run that, name it as main in the project file";
    spec.emit({ event: "log", severity: "warning", message });
  }
  return {
    project,
    stack,
    stamp,
    run: ({ dryRun, services }) => runProgram(spec, dryRun, services),
    warmUp: () => warmUpProgram(spec),
  };
}

function runProgram(spec: ProgramSpec, dryRun: boolean, services: Services): SourceRun {
  let grpc: Promise<GrpcMonitor> | undefined;
  let sync: Promise<SyncChannel> | undefined;
  let ending: Ending | undefined;
  let closing: Promise<void> | undefined;
  const waits = new ProgramWaits(spec.emit);

  const refuseIfClosed = (): void => {
    if (closing) throw new CairnError({ code: "pipe_closed", message: "the program is no longer running" });
  };
  const grpcMonitor = (): Promise<GrpcMonitor> => {
    refuseIfClosed();
    grpc ??= import("./grpc.ts").then(({ serveGrpc }) => serveGrpc(context));
    return grpc;
  };
  const ownerOf = async ({ target }: Callback): Promise<Callbacks> =>
    (target === PIPE_TARGET ? (await program).callbacks : undefined) ?? (await grpcMonitor()).callbacks;
  const callbacks: Callbacks = {
    transform: async (callback, request) => (await ownerOf(callback)).transform(callback, request),
    transformInvoke: async (callback, request) => (await ownerOf(callback)).transformInvoke(callback, request),
    hook: async (callback, request) => (await ownerOf(callback)).hook(callback, request),
    errorHook: async (callback, request) => (await ownerOf(callback)).errorHook(callback, request),
  };
  const grpcAddress = async (): Promise<string> => (await grpcMonitor()).address;
  const syncDir = async (): Promise<string> => {
    refuseIfClosed();
    sync ??= serveSyncChannel(monitor);
    return (await sync).directory;
  };
  const monitor = new MonitorService(
    { spec: { ...spec, emit: waits.emit }, dryRun, services: waits.services(services), grpcAddress },
    waits.callbacks(callbacks),
  );
  waits.watch(monitor.declarations);
  const context: ProgramContext = {
    spec,
    dryRun,
    monitor,
    services,
    goals: monitor.declarations,
    grpcAddress,
    syncDir,
  };
  const program = startProgram(context);
  let running: RunningProgram | undefined;
  monitor.onRefusal = (own) => {
    ending ??= monitor.end(own);
  };
  void program
    .then((started) => {
      running = started;
      return started.ended;
    })
    .catch((error): Ending => ({ complete: false, problems: problemsOf(error), skipped: [] }))
    .then((own) => {
      ending ??= monitor.end(own);
    });

  const close = async (): Promise<void> => {
    const failure = running?.failure?.();
    ending ??= failure ? monitor.end(failure) : { complete: false, problems: [], skipped: [] };
    waits[Symbol.dispose]();
    monitor.declarations.abandon();
    await Promise.allSettled([program.then((running) => running.stop())]);
    await Promise.allSettled([
      grpc?.then((server) => server.close()),
      sync?.then((channel) => channel[Symbol.asyncDispose]()),
    ]);
  };
  return {
    [Symbol.asyncIterator]: () => monitor.declarations[Symbol.asyncIterator](),
    ending: () => ending ?? { complete: false, problems: [], skipped: [] },
    hook: (name, args, previewed) =>
      waits.hook(() => `${describeHook(name)} of ${describeUrn(args.urn)}`, monitor.hook(name, args, previewed)),
    errorHook: (name, args) =>
      waits.hook(() => `${describeHook(name)} of ${describeUrn(args.urn)}`, monitor.errorHook(name, args)),
    idle: () => running?.idle?.(),
    close() {
      closing ??= close();
      return closing;
    },
  };
}
