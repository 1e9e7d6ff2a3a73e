import type { Feature, Monitor } from "../rpc/messages.ts";
import { SdkError } from "./errors.ts";
import { MockMonitor } from "./mock-monitor.ts";
import type { Store } from "./store.ts";

/**
 * The monitor that the program talks to. In test mode there is always one.
 * @throws `no_engine`
 */
export function monitorOf(store: Store): Monitor {
  if (store.monitor) return store.monitor;
  if (store.options.testModeEnabled) {
    store.standIn ??= new MockMonitor(store, undefined);
    return store.standIn;
  }
  throw new SdkError({
    code: "no_engine",
    message: "the program is running without Cairn's engine",
    hint: "Run it with cairn plan or cairn up, or call runtime.setMocks first.",
  });
}

/** @throws `unsupported` */
export function requireFeature(store: Store, feature: Feature): void {
  if (store.features.has(feature)) return;
  throw new SdkError({ code: "unsupported", message: `the engine that runs this program does not support ${feature}` });
}
