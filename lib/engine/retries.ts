/** Repeats a step that its provider has refused, where the option `retry` or an `onError` hook asks for that. */
import { equal } from "../model/equality.ts";
import type { Goal } from "../model/goal.ts";
import type { PlanContext } from "./context.ts";
import { onAbort } from "./environment.ts";
import { askErrorHooks } from "./hooks.ts";
import type { Outcome } from "./provider.ts";
import type { HookArguments } from "./source.ts";
import { mayStart, type Operation } from "./stage.ts";

/** A hook that always asks for another attempt would never end. */
export const MOST_ATTEMPTS = 100;

/**
 * Performs `next()` until it succeeds or nobody asks for more. A call whose outcome is unknown throws, and so is never
 * repeated.
 */
export async function performWithRetries(
  context: PlanContext,
  { retry, hooks }: Pick<Goal, "retry" | "hooks">,
  args: HookArguments,
  next: () => Operation,
): Promise<Outcome> {
  const { stage, status, env } = context;
  if (!stage.live || (!retry && !hooks?.onError)) return stage.perform(next());
  const errors: string[] = [];
  for (;;) {
    const operation = next();
    const outcome = await stage.perform({ ...operation, mayRepeat: true });
    if (outcome.problems.length === 0 || !mayStart(status, operation)) return outcome;
    const attempts = errors.unshift(outcome.problems.map(({ message }) => message).join("\n"));
    const failedOperation = operation.intent.operation;
    const hooked = await askErrorHooks(context, hooks, { ...args, failedOperation, errors });
    const due = retry !== undefined && attempts < retry.attempts && changedNothing(operation, outcome);
    if (!(hooked || due) || attempts >= MOST_ATTEMPTS) return outcome;
    const delayMs = due ? retry.delayMs : 0;
    const message = `attempt ${attempts} to ${failedOperation} it failed; trying again${delayMs > 0 ? ` in ${delayMs / 1000} s` : ""}`;
    env.emit({ event: "log", severity: "warning", urn: args.urn, message });
    await pause(delayMs, env.stop);
    if (!mayStart(status, operation)) return outcome;
  }
}

function changedNothing({ intent }: Operation, { object, problems }: Outcome): boolean {
  if (problems.some(({ code }) => code === "timeout" || code === "cancelled")) return false;
  return !object || (intent.operation !== "create" && equal(object.outputs, intent.resource.outputs));
}

async function pause(ms: number, stop: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, ms);
  const stopListening = onAbort(stop, resolve);
  await promise;
  clearTimeout(timer);
  stopListening();
}
