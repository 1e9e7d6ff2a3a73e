import { setTimeout as sleep } from "node:timers/promises";
import { CairnError } from "../model/errors.ts";
import type { StackContext } from "./context.ts";
import { describeHolder, type Holder } from "./holder.ts";
import type { StoreWriter } from "./store.ts";

/** While a lock changes hands it is taken but names no holder. That moment is waited out even with no timeout. */
const HANDOVER_TRIES = 8;

/** @throws `stack_locked` once the timeout has passed. */
export function acquireLock(context: StackContext, holder: Holder): Promise<StoreWriter> {
  return retry<StoreWriter>(context, async () => {
    const writer = await context.store.tryLock(holder);
    return writer ? { done: writer } : { heldBy: await context.store.holder() };
  });
}

/**
 * Waits until no run holds the stack, without taking it.
 * @throws `stack_locked` once the timeout has passed.
 */
export function awaitUnlocked(context: StackContext): Promise<void> {
  return retry(context, async () => {
    const heldBy = await context.store.holder();
    return heldBy ? { heldBy } : { done: undefined };
  });
}

export function lockLost(place: string): CairnError {
  return new CairnError({
    code: "lock_lost",
    message: `this run no longer holds the lock on ${place}, and can write no more`,
    hint: "It was paused or cut off for longer than its lease. Run the command again.",
  });
}

type Attempt<T> = { done: T } | { heldBy: Holder | undefined };

async function retry<T>(context: StackContext, attempt: () => Promise<Attempt<T>>): Promise<T> {
  const deadline = Date.now() + context.lockTimeoutMs;
  let announced = false;
  for (let tries = 1; ; tries++) {
    const result = await attempt();
    if ("done" in result) return result.done;
    const by = result.heldBy ? describeHolder(result.heldBy) : "another run";
    const held = `the stack ${JSON.stringify(context.stack)} is locked by ${by}`;
    const left = deadline - Date.now();
    if (context.stop.aborted || (left <= 0 && (result.heldBy || tries >= HANDOVER_TRIES))) {
      throw new CairnError({
        code: "stack_locked",
        message: held,
        hint: "Wait for that run, or pass --lock-timeout 5m. A lock frees itself when its holder dies.",
      });
    }
    if (result.heldBy && !announced) context.warn(`${held}; waiting`);
    announced ||= result.heldBy !== undefined;
    const pause = Math.min(20 * tries, context.backend.shared ? 1000 : 200) * (0.5 + Math.random() / 2);
    await sleep(left > 0 ? Math.min(pause, left) : pause);
  }
}
