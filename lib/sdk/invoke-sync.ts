/** The program's end of the synchronous channel. */

import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { ErrorCode } from "../model/error-codes.ts";
import { codeOf } from "../model/errors.ts";
import { containsUnknown, revealProperties, UNKNOWN } from "../model/value.ts";
import { frame, HEADER_BYTES } from "../rpc/framing.ts";
import { type InvokeRequest, type InvokeResponse, SYNC_REQUESTS, SYNC_RESPONSES } from "../rpc/messages.ts";
import { noteSkipped } from "./apply-scope.ts";
import { deserialize } from "./deserialize.ts";
import { SdkError } from "./errors.ts";
import type { Inputs, Untyped } from "./input-types.ts";
import { outputForm, providerFor } from "./invoke.ts";
import type { InvokeOptions } from "./option-types.ts";
import { captureSite } from "./place.ts";
import { lineageOf, type Serialized, serializeProperties } from "./serialize.ts";
import { currentStore } from "./store.ts";

export function wouldBlock(token: string, cause: string, code: ErrorCode = "would_block"): SdkError {
  return new SdkError({
    code,
    message: `${token} can't be called synchronously: ${cause}`,
    hint: `Use the Output form, ${outputForm(token)}.`,
  });
}

/**
 * Calls a provider's function, and blocks until it answers. Secrets in the result are plain values.
 * It throws where the answer would have to wait for the program itself: for an argument that is still to come,
 * a provider instance that is not yet configured, or an invoke transform.
 */
export function invokeSync<T = Untyped>(token: string, args: Inputs = {}, opts: InvokeOptions = {}): T {
  const store = currentStore();
  if (store.hasInvokeTransforms)
    throw wouldBlock(token, "an invoke transform would have to run in the waiting program");
  const instance = providerFor(token, opts);
  if (instance && instance.__urn === undefined) {
    throw wouldBlock(token, `the provider instance ${JSON.stringify(instance.__name)} is not yet configured`);
  }
  const refuseToWait = (path: string): Error => wouldBlock(token, `the argument ${path} is still to come`);
  const serialized = serializeProperties(args, { refuseToWait }) as Serialized;
  const { properties } = serialized;
  const unseen = (cause: string): Error => {
    // The program may catch the error and go on.
    noteSkipped(store, lineageOf(serialized).stateOf(undefined, false), captureSite());
    return wouldBlock(token, cause, "value_unknown");
  };
  if (containsUnknown(properties)) throw unseen("an argument is not yet known");
  const request: InvokeRequest = {
    tok: token,
    args: store.options.testModeEnabled ? revealProperties(properties) : properties,
    provider: instance && `${instance.__urn}::${UNKNOWN}`,
    version: opts.version,
    pluginDownloadURL: opts.pluginDownloadURL,
  };
  const response = store.invokeNow ? store.invokeNow(request) : overChannel(store.options.syncDir, request);
  if (!response.return) throw unseen("its provider's configuration is not yet known");
  store.opened.learn(response.return, properties);
  return deserialize(response.return).value as T;
}

function overChannel(directory: string | undefined, request: InvokeRequest): InvokeResponse {
  if (directory === undefined) throw wouldBlock(request.tok, "there is no synchronous channel here");
  wire ??= require("../rpc/pulumi-wire.ts") as NonNullable<typeof wire>;
  const { decode, encode } = wire;
  const response = decode("InvokeResponse", exchange(directory, frame(encode("ResourceInvokeRequest", request))));
  if (!response.failures) return { return: response.unknown ? undefined : (response.return ?? {}) };
  const reasons = response.failures.map(({ reason, property }) => (property ? `${reason} (${property})` : reason));
  throw new SdkError({ code: "invoke_failed", message: `${request.tok} failed: ${reasons.join("; ")}` });
}

/** The protobuf code is large, and few programs need it, so it is loaded at the first call. */
let wire: typeof import("../rpc/pulumi-wire.ts") | undefined;

/** Call it before the program starts: where modules can't be loaded synchronously, the first call would be too late. */
export async function prepareSyncChannel(): Promise<void> {
  if (typeof require !== "function") wire = await import("../rpc/pulumi-wire.ts");
}

function exchange(directory: string, request: Uint8Array): Uint8Array {
  using files = new DisposableStack();
  // Opening a FIFO waits for its other end, for ever if the engine has just gone. So this process stands in for that
  // end while it opens; a missing engine then shows as a broken pipe, or as the end of the file.
  const open = (name: string, flags: number): number => {
    const bothEnds = openSync(join(directory, name), constants.O_RDWR | constants.O_NONBLOCK);
    try {
      return files.adopt(openSync(join(directory, name), flags), closeSync);
    } finally {
      closeSync(bothEnds);
    }
  };
  try {
    const responses = open(SYNC_RESPONSES, constants.O_RDONLY);
    const requests = open(SYNC_REQUESTS, constants.O_WRONLY);
    for (let sent = 0; sent < request.length; ) sent += writeSync(requests, request, sent);
    return readExactly(responses, readExactly(responses, HEADER_BYTES).readUInt32BE());
  } catch (error) {
    throw ["ENOENT", "EPIPE"].includes(codeOf(error) ?? "") ? engineGone() : error;
  }
}

function readExactly(fd: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length; ) {
    const count = readSync(fd, bytes, filled, Math.min(length - filled, 1 << 20), null);
    if (count === 0) throw engineGone();
    filled += count;
  }
  return bytes;
}

function engineGone(): SdkError {
  return new SdkError({ code: "engine_gone", message: "the engine ended before it answered a synchronous call" });
}
