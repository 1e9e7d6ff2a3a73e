import { CairnError, messageOf } from "../model/errors.ts";
import type { HookPoint, Hooks } from "../model/goal.ts";
import type { PlanContext } from "./context.ts";
import type { HookArguments } from "./source.ts";

/**
 * Runs the program's hooks for one point of a step. One that fails before the step stops it; after the step, the
 * change is made and recorded, so it is a warning.
 */
export async function runHooks(
  context: PlanContext,
  hooks: Hooks | undefined,
  point: HookPoint,
  args: HookArguments,
): Promise<void> {
  for (const name of hooks?.[point] ?? []) {
    try {
      if (context.program?.hook) await context.program.hook(name, args, !context.stage.live);
      else throw missingProgram(name);
    } catch (error) {
      if (point.startsWith("before")) throw error;
      context.env.emit({ event: "log", severity: "warning", urn: args.urn, message: messageOf(error) });
    }
  }
}

function missingProgram(name: string): CairnError {
  return new CairnError({
    code: "hook_failed",
    message: `it has the hook ${JSON.stringify(name)}, which only the program can run`,
    hint: "Run this without --no-program.",
  });
}
