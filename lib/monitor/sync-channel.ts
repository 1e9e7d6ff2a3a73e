import { join } from "node:path";
import { problemsOf } from "../model/errors.ts";
import { type FifoReader, type FifoWriter, makeFifo, readFifo, writeFifo } from "../os/fifo.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { FrameReader, frame } from "../rpc/framing.ts";
import { type Monitor, SYNC_REQUESTS, SYNC_RESPONSES } from "../rpc/messages.ts";

export interface SyncChannel extends AsyncDisposable {
  directory: string;
}

/** Serves functions over two FIFOs, one call at a time, to a program that blocks until it has the answer. */
export async function serveSyncChannel(monitor: Monitor): Promise<SyncChannel> {
  await using opened = new AsyncDisposableStack();
  const { path } = opened.use(makePrivateDir());
  for (const name of [SYNC_REQUESTS, SYNC_RESPONSES]) makeFifo(join(path, name));
  const requests = opened.use(readFifo(join(path, SYNC_REQUESTS)));
  const responses = opened.use(writeFifo(join(path, SYNC_RESPONSES)));
  // Once the stream makes no sense, closing the other FIFO is the only way to wake the program.
  serve(monitor, requests, responses).catch(() => responses[Symbol.dispose]());
  const owned = opened.move();
  return { directory: path, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}

async function serve(monitor: Monitor, requests: FifoReader, responses: FifoWriter): Promise<void> {
  const reader = new FrameReader();
  for await (const chunk of requests) {
    for (const request of reader.push(chunk)) await responses.write(await answer(monitor, request));
  }
}

async function answer(monitor: Monitor, request: Uint8Array): Promise<Uint8Array> {
  const { decode, encode } = await import("../rpc/pulumi-wire.ts");
  try {
    const { tok = "", args = {}, provider, version, pluginDownloadURL } = decode("ResourceInvokeRequest", request);
    const options = {
      provider: provider || undefined,
      version: version || undefined,
      pluginDownloadURL: pluginDownloadURL || undefined,
    };
    const response = await monitor.invoke({ tok, args, ...options, blocking: true });
    return frame(encode("InvokeResponse", response.return ? response : { unknown: true }));
  } catch (error) {
    const failures = problemsOf(error).map(({ message, hint }) => ({ reason: hint ? `${message}\n${hint}` : message }));
    return frame(encode("InvokeResponse", { failures }));
  }
}
