/** The `program` role: runs a user's program on the embedded SDK, and tells the engine how it ended. */
import type { Problem } from "../model/errors.ts";
import { openChannel } from "../os/child.ts";
import { deno } from "../os/runtime.ts";
import { watchForStalledImport } from "../os/stalled-import.ts";
import { QUIET_MS, watchSilence } from "../os/waits.ts";
import { Pipe } from "../rpc/pipe.ts";
import { type EngineSide, type ProgramSide, receivingTransform, sendingMonitor } from "../rpc/program-messages.ts";
import { skippedCallbacks } from "../sdk/apply-scope.ts";
import { prepareSyncChannel } from "../sdk/invoke-sync.ts";
import { captureSite } from "../sdk/place.ts";
import { runStack } from "../sdk/stack.ts";
import { currentStore, filesRoot, placeOf, resetStore } from "../sdk/store.ts";
import { problemsOfLoad } from "./load-errors.ts";
import { loadProgram } from "./load-program.ts";
import { maskConsole } from "./masked-console.ts";
import { projectModules, serveModules } from "./modules.ts";
import { explainStall, explainWait } from "./stall.ts";

export async function main(): Promise<void> {
  const exit = process.exit.bind(process);
  const channel = openChannel();
  const { callbacks } = currentStore();
  let finished = false;
  let engineGone = false;
  let idle = false;
  let calls = 0;
  /** The engine's question whether the program is idle. */
  let question: PromiseWithResolvers<void> | undefined;
  // The pipe keeps the process alive only while an answer is due, so that an idle event loop means an ended program.
  // It also lets go while the engine asks whether the program is idle, so that `beforeExit` can fire and answer.
  const hold = (): void => void ((pipe.waiting || finished) && !question ? channel.ref() : channel.unref());
  const side: ProgramSide = {
    transform: receivingTransform(callbacks),
    transformInvoke: (callback, request) => callbacks.transformInvoke(callback, request),
    hook: (callback, request) => callbacks.hook(callback, request),
    errorHook: (callback, request) => callbacks.errorHook(callback, request),
    idle(): Promise<void> {
      // Deno does not report an idle event loop during a top-level await.
      if (deno) return new Promise((wake) => setTimeout(wake, 100));
      question ??= Promise.withResolvers();
      hold();
      return question.promise;
    },
  };
  const pipe: Pipe<EngineSide> = new Pipe(channel, side, {
    waiting() {
      idle = false;
      calls++;
      hold();
    },
    closed() {
      engineGone = true;
      exit(0);
    },
  });
  const { root, main, packages, query, hcl, mentioned, ...settings } = await pipe.call("start");

  /** Set once the program has thrown. It settles only if the engine answers that the program is to go on. */
  let stopped: Promise<void> | undefined;
  const finish = (problems: Problem[], threw = false): void => {
    if (finished) return;
    finished = true;
    const skipped = [...skippedCallbacks(store), ...store.deferredBlocks];
    const answer = pipe.call("finish", { problems, skipped, rules: store.objectRules }, threw);
    pipe.flush();
    if (!threw) return;
    stopped = answer.then(async (goOn) => {
      if (!goOn) await new Promise(() => {});
      finished = false;
      hold();
    });
  };
  const fail = (error: unknown): void => {
    const problems = problemsOfLoad(error, filesRoot(store), Object.keys(packages));
    // Once success is reported, only a hook can still throw. It is too late to fail the program, so that is a warning.
    if (finished && !stopped)
      for (const { message, at } of problems) void monitor.log({ severity: "warning", message, at });
    finish(problems, true);
  };
  const monitor = sendingMonitor((method, request) =>
    stopped ? stopped.then((): unknown => pipe.call(method, request)) : pipe.call(method, request),
  );
  const store = resetStore({
    ...settings,
    rootDirectory: root,
    queryMode: query,
    testModeEnabled: false,
    monitor,
    fail,
  });
  store.callbacks = callbacks;

  let returned = false;
  watchSilence(
    QUIET_MS,
    () => (finished || pipe.waiting ? undefined : calls),
    () => {
      void monitor.log({ severity: "info", message: `still waiting for the program: ${explainWait(store, returned)}` });
    },
  );
  process.on("uncaughtException", fail);
  process.on("unhandledRejection", fail);
  process.on("beforeExit", () => {
    if (question) {
      question.resolve();
      question = undefined;
      hold();
      setImmediate(() => {});
      return;
    }
    // Bun says that it is idle before it reports the rejections of its last turn, so it is given one more.
    if (!idle) {
      idle = true;
      setImmediate(() => {});
      return;
    }
    if (!returned || store.inFlight.size > 0) finish([explainStall(store)]);
    else if (Number(process.exitCode ?? 0) === 0) finish([]);
    else finish([{ code: "program_exited", message: `the program set its exit code to ${process.exitCode}` }]);
  });
  process.on("exit", (code) => {
    if (engineGone) return;
    const message = `the program exited with code ${code} before it had finished`;
    const hint = "Let the program run to its end, or throw an error.";
    finish([{ code: "program_exited", message, at: placeOf(store, captureSite()), hint }]);
  });

  const program = async (): Promise<unknown> => {
    await prepareSyncChannel();
    maskConsole();
    serveModules(packages, await projectModules({ hcl, mentioned, packages }));
    using _watch = watchForStalledImport(
      () => pipe.waiting,
      () => finish([explainStall(store)]),
    );
    return await loadProgram(root, main);
  };
  if (hcl?.root) await (await import("../modules/root.ts")).runRoot(hcl, hcl.root, packages).catch(fail);
  else await runStack(program).catch(fail);
  returned = true;
}
