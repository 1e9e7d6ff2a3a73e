import { format } from "node:util";
import type { LogRequest } from "../rpc/messages.ts";
import { secretsInScope } from "./apply-scope.ts";
import { monitorOf } from "./connection.ts";
import { urnOf } from "./dependencies.ts";
import { captureSite } from "./place.ts";
import type { Resource } from "./resource.ts";
import { currentStore, placeOf, track } from "./store.ts";

type Logger = (message: string, resource?: Resource, streamId?: number, ephemeral?: boolean) => Promise<void>;

function logger(severity: LogRequest["severity"]): Logger {
  return (message, resource) => {
    const store = currentStore();
    if (severity === "error") store.loggedErrors++;
    const at = severity === "error" ? placeOf(store, captureSite()) : undefined;
    const text = secretsInScope().redact(typeof message === "string" ? message : format(message));
    const send = async (): Promise<void> => {
      const urn = resource && (resource.__urn ?? (await Promise.resolve(urnOf(resource)).catch(() => undefined)));
      await monitorOf(store).log({ severity, message: text, urn, at });
    };
    return track(store, {}, send());
  };
}

/** Shown only with CAIRN_DEBUG=1. */
export const debug: Logger = logger("debug");
export const info: Logger = logger("info");
export const warn: Logger = logger("warning");
/** The program goes on, but the run fails and deletes nothing. */
export const error: Logger = logger("error");

export function hasErrors(): boolean {
  return currentStore().loggedErrors > 0;
}
