import { startEmbedded } from "./embedded.ts";
import type { ProgramContext, ProgramSpec, RunningProgram } from "./spec.ts";

type Runtime = ProgramSpec["sdk"] | "python" | "hosted";

/** How each kind of program is started. Its code is loaded only by a run that uses it. */
const RUNTIMES: Record<Runtime, (context: ProgramContext) => Promise<RunningProgram>> = {
  embedded: async (context) => startEmbedded(context),
  installed: async (context) => (await import("./installed.ts")).startInstalled(context),
  python: async (context) => (await import("./python.ts")).startPython(context),
  hosted: async (context) => (await import("./hosted.ts")).startHosted(context),
};

export function startProgram(context: ProgramContext): Promise<RunningProgram> {
  const { language, sdk } = context.spec;
  return RUNTIMES[!language ? sdk : language.name === "python" ? "python" : "hosted"](context);
}
