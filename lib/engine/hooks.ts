import { CairnError } from "../model/errors.ts";
import { describeHook, type HookPoint, type Hooks, PROVISIONER_HOOK } from "../model/goal.ts";
import type { ResourceState } from "../model/resource.ts";
import type { PlanContext } from "./context.ts";
import type { ErrorHookArguments, HookArguments } from "./source.ts";

/**
 * Runs the program's hooks for one point of a step. One that fails before the step stops it. After the step, the
 * change stays recorded.
 * @throws `hook_failed`
 */
export async function runHooks(
  { program, stage }: PlanContext,
  hooks: Hooks | undefined,
  point: HookPoint,
  args: HookArguments,
): Promise<void> {
  for (const name of hooks?.[point] ?? []) {
    if (!program?.hook) throw missingProgram(name);
    await program.hook(name, args, !stage.live);
  }
}

/**
 * Terraform runs no destroy provisioner for a tainted object, nor for one whose replacement has been made already.
 * Modules count on that: the command would remove what the new object has set up.
 */
export function deleteHooksOf({ hooks, retired, health }: ResourceState): Hooks | undefined {
  if (!hooks?.beforeDelete || !(retired || health === "tainted")) return hooks;
  return { ...hooks, beforeDelete: hooks.beforeDelete.filter((name) => !name.startsWith(PROVISIONER_HOOK)) };
}

/** Runs each `onError` hook, and gives whether any asks for another attempt. One that fails asks for none. */
export async function askErrorHooks(
  { program, status }: PlanContext,
  hooks: Hooks | undefined,
  args: ErrorHookArguments,
): Promise<boolean> {
  let again = false;
  try {
    for (const name of hooks?.onError ?? []) if (await program?.errorHook?.(name, args)) again = true;
  } catch (error) {
    status.fail(error, { urn: args.urn });
    return false;
  }
  return again;
}

function missingProgram(name: string): CairnError {
  return new CairnError({
    code: "hook_failed",
    message: `it has ${describeHook(name)}, which only the program can run`,
    hint: "Run this without --no-program.",
  });
}
