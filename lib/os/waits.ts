import type { Emit } from "../model/events.ts";

const TICK_MS = 1000;
const REMIND_MS = 30_000;
const MOST_NAMED = 3;

/** How long a wait goes unmentioned. */
export const QUIET_MS = 5000;

interface Wait {
  what: () => string;
  since: number;
}

/**
 * Says what a run is waiting for, once that has taken five seconds, and then every thirty. It keeps no process alive.
 * @example await waits.during(() => `the hook ${name}`, callHook(name));
 */
export class Waits {
  readonly #emit: Emit;
  /** Oldest first. */
  readonly #open = new Set<Wait>();
  #timer: NodeJS.Timeout | undefined;
  #told = Number.NEGATIVE_INFINITY;

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  get size(): number {
    return this.#open.size;
  }

  during<T>(what: () => string, work: Promise<T>): Promise<T> {
    const wait = { what, since: performance.now() };
    this.#open.add(wait);
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS).unref();
    const end = (): boolean => this.#open.delete(wait);
    Promise.resolve(work).then(end, end);
    return work;
  }

  /** Forgets the waits that nobody will answer. */
  clear(): void {
    this.#open.clear();
  }

  #tick(): void {
    const now = performance.now();
    const long = [...this.#open].filter(({ since }) => now - since >= QUIET_MS);
    if (this.#open.size === 0) this.#timer = void clearInterval(this.#timer);
    if (long.length === 0 || now - this.#told < REMIND_MS) return;
    this.#told = now;
    const named = long
      .slice(0, MOST_NAMED)
      .map(({ what, since }) => `${what()} (${Math.round((now - since) / 1000)}s)`);
    const more = long.length > MOST_NAMED ? `, and ${long.length - MOST_NAMED} more` : "";
    this.#emit({ event: "log", severity: "info", message: `still waiting for ${named.join(", ")}${more}` });
  }
}

/**
 * Calls `silent` once `activity` has given the same number for `quietMs`, and then every thirty seconds. While it
 * gives undefined, the time is not counted.
 */
export function watchSilence(
  quietMs: number,
  activity: () => number | undefined,
  silent: (seconds: number) => void,
): Disposable {
  let [last, since, due] = [activity(), performance.now(), quietMs];
  const timer = setInterval(() => {
    const [now, current] = [performance.now(), activity()];
    if (current === undefined || current !== last) [last, since, due] = [current, now, quietMs];
    if (now - since < due) return;
    due = now - since + REMIND_MS;
    silent(Math.round((now - since) / 1000));
  }, TICK_MS).unref();
  return { [Symbol.dispose]: () => clearInterval(timer) };
}
