import type { Urn } from "../model/urn.ts";
import type { Instance } from "./instance.ts";

/** Where the legacy SDK keeps an object's time limits, in nanoseconds, among its private data. */
const TIMEOUTS_KEY = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";

interface Timed {
  urn: Urn;
  operation: "create" | "read" | "update" | "delete";
  legacy: boolean;
  /** In seconds. */
  timeout: number | undefined;
}

/**
 * The private data for a call that has a `customTimeouts` limit. The provider must be the one to give up: a call
 * that Cairn cut off would leave nobody knowing what was made.
 */
export function withTimeout(
  instance: Instance,
  { urn, operation, legacy, timeout }: Timed,
  privateData: Uint8Array,
): Uint8Array {
  if (!timeout) return privateData;
  const data = parse(privateData);
  if (!data || !(legacy || TIMEOUTS_KEY in data)) {
    instance.warn("this type does not take customTimeouts: set its own `timeouts` property, if it has one", urn);
    return privateData;
  }
  const limits = { ...(data[TIMEOUTS_KEY] as object | undefined), [operation]: Math.round(timeout * 1e9) };
  return Buffer.from(JSON.stringify({ ...data, [TIMEOUTS_KEY]: limits }));
}

function parse(privateData: Uint8Array): Record<string, unknown> | undefined {
  try {
    const data: unknown = JSON.parse(Buffer.from(privateData).toString() || "null") ?? {};
    return typeof data === "object" ? (data as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
