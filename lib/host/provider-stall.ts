import type { Socket } from "node:net";

/** How long the event loop must stay idle, since a component may be waiting for a call that is yet to come. */
const STALL_MS = 2000;

/**
 * Notices components that can never finish. While only they are at work, the pipe does not keep the process alive,
 * so an event loop that stays idle means a hang. Gives the function through which all work on the pipe must run.
 */
export function watchForStall(
  channel: Socket,
  stalled: () => void,
): <T>(kind: "component" | "other", work: () => Promise<T>) => Promise<T> {
  const busy = { component: 0, other: 0 };
  let suspected = false;
  let held = true;
  const count = (kind: keyof typeof busy, change: number): void => {
    busy[kind] += change;
    suspected = false;
    if (held === (busy.component === 0 || busy.other > 0)) return;
    held = !held;
    if (held) channel.ref();
    else channel.unref();
  };
  process.on("beforeExit", () => {
    if (suspected) stalled();
    suspected = true;
    setTimeout(() => {}, STALL_MS);
  });
  return (kind, work) => {
    count(kind, 1);
    return work().finally(() => count(kind, -1));
  };
}
