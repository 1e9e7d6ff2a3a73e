import { deno } from "./runtime.ts";

const INTERVAL_MS = 500;
/** Some waits, such as a name lookup, show no handle. This many idle checks in a row outlast those. */
const IDLE_CHECKS = 12;

interface DenoInternals {
  internal: symbol;
  [key: symbol]: { core: { resources(): Record<string, string> } };
}

/**
 * Calls `stalled` if, before disposal, a module's top-level await is left with nothing that could settle it.
 * Bun emits `beforeExit` then, so this does nothing there. Deno, once it has module hooks, would wait for ever.
 * `busy` tells of work that the runtime can't see.
 */
export function watchForStalledImport(busy: () => boolean, stalled: () => void): Disposable | undefined {
  if (!deno) return undefined;
  const internals = deno as unknown as DenoInternals;
  const handles = (): string[] => Object.keys(internals[internals.internal]?.core.resources() ?? {});
  const own = new Set(handles());
  let idleChecks = 0;
  let checkedAt = performance.now();
  const timer = setInterval(() => {
    // A check that comes late was held up by running code.
    const late = performance.now() - checkedAt > 4 * INTERVAL_MS;
    checkedAt = performance.now();
    // The channel to the engine is listed even while it keeps nothing alive.
    const waits = process.getActiveResourcesInfo().filter((kind) => kind !== "PipeWrap");
    const active = late || busy() || waits.length > 0 || handles().some((id) => !own.has(id));
    idleChecks = active ? 0 : idleChecks + 1;
    if (idleChecks === IDLE_CHECKS) stalled();
  }, INTERVAL_MS).unref();
  return { [Symbol.dispose]: () => clearInterval(timer) };
}
