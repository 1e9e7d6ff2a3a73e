import { startEmbedded, warmUpEmbedded } from "./embedded.ts";
import type { ProgramContext, ProgramSpec, RunningProgram } from "./spec.ts";

type Runtime = ProgramSpec["sdk"] | "python" | "hosted";

/** How each kind of program is started. Its code is loaded only by a run that uses it. */
const RUNTIMES: Record<Runtime, (context: ProgramContext) => Promise<RunningProgram>> = {
  embedded: async (context) => startEmbedded(context),
  installed: async (context) => (await import("./installed.ts")).startInstalled(context),
  python: async (context) => (await import("./python.ts")).startPython(context),
  hosted: async (context) => (await import("./hosted.ts")).startHosted(context),
};

function runtimeOf({ language, sdk }: ProgramSpec): Runtime {
  return !language ? sdk : language.name === "python" ? "python" : "hosted";
}

export function startProgram(context: ProgramContext): Promise<RunningProgram> {
  return RUNTIMES[runtimeOf(context.spec)](context);
}

/** Only the embedded SDK's process can start without its program. */
export function warmUpProgram(spec: ProgramSpec): Disposable | undefined {
  return runtimeOf(spec) === "embedded" ? warmUpEmbedded(spec) : undefined;
}
