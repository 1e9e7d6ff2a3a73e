/** An unmodified `pulumi-language-*` program, which runs programs and plugins in a language that Cairn does not know. */
import { PassThrough } from "node:stream";
import { Client, credentials, type ServiceError, status } from "@grpc/grpc-js";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { type Child, type Exit, startChild } from "../os/child.ts";
import { describeExit } from "../os/describe-exit.ts";
import { forwardLines } from "../os/lines.ts";
import { findOnPath } from "../os/search-path.ts";
import { within } from "../os/within.ts";
import { MESSAGE_LIMIT } from "./message-limit.ts";
import { readPort, startSeconds } from "./plugin-port.ts";
import { decode, encode, type Message } from "./pulumi-wire.ts";

export interface HostSpec {
  language: string;
  info: Message<"ProgramInfo">;
  /** The address of an `Engine` service. */
  engine: string;
  emit: Emit;
}

export interface LanguageHost {
  /** Answers once the program has exited. A host that dies is answered as an `error`. */
  run(request: Message<"RunRequest">): Promise<Message<"RunResponse">>;
  /** A plugin, as if it were a child of this process. Stopping it stops the host. */
  runPlugin(request: Message<"RunPluginRequest">): Child;
  /** Ends the host and all that it started. Never throws. */
  stop(): Promise<void>;
}

const SERVICE = "/pulumirpc.LanguageRuntime/";

const CHANNEL_OPTIONS = {
  "grpc.max_receive_message_length": MESSAGE_LIMIT,
  "grpc.enable_channelz": 0,
  // The host is on this machine, and its requests hold secrets.
  "grpc.enable_http_proxy": 0,
};

const asIs = (bytes: Uint8Array): Buffer => Buffer.from(bytes);

/** @throws `runtime_missing`, `runtime_failed` or `spawn_failed` */
export async function startLanguageHost({ language, info, engine, emit }: HostSpec): Promise<LanguageHost> {
  const name = `pulumi-language-${language}`;
  const command = findOnPath(name);
  if (!command) {
    throw new CairnError({
      code: "runtime_missing",
      message: `the runtime ${JSON.stringify(language)} needs ${name}, which is not on PATH`,
      hint: "It comes with Pulumi. Cairn itself runs the runtimes nodejs, bun and python.",
    });
  }
  await using opened = new AsyncDisposableStack();
  const child = startChild({ command, args: [engine], cwd: info.programDirectory });
  const print = (text: string): void => emit({ event: "print", text });
  const printed = [forwardLines(child.stderr, print)];
  opened.defer(async () => {
    await child.stop(500);
    await within(200, Promise.all(printed));
  });
  const failure = (what: string): CairnError => new CairnError({ code: "runtime_failed", message: `${name} ${what}` });
  const exited = child.exited.then((exit) => Promise.reject(failure(`${describeExit(exit)} before it was ready`)));
  const announced = readPort(name, "runtime_failed", child.stdout, emit);
  const port = await within(startSeconds() * 1000, Promise.race([announced, exited]));
  if (!port) throw failure(`printed no port within ${startSeconds()} s of its start`);
  printed.push(forwardLines(child.stdout, print));

  const client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), CHANNEL_OPTIONS);
  opened.defer(() => client.close());
  const call = (method: string, request: Uint8Array): Promise<Buffer> =>
    new Promise((resolve, reject) => {
      client.makeUnaryRequest(SERVICE + method, asIs, asIs, request, (error, reply) =>
        reply ? resolve(reply) : reject(error),
      );
    });
  await call("Handshake", encode("HandshakeRequest", { engineAddress: engine })).catch((error: ServiceError) => {
    if (error.code !== status.UNIMPLEMENTED) throw failure(`refused the handshake: ${error.details}`);
  });

  const owned = opened.move();
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopping ??= owned.disposeAsync());
  return {
    stop,
    run: (request) =>
      call("Run", encode("RunRequest", { ...request, info })).then(
        (reply) => decode("RunResponse", reply),
        async (error: ServiceError) => {
          const exit = await within(200, child.exited);
          return { error: exit ? `${name} ${describeExit(exit)}` : error.details };
        },
      ),
    runPlugin(request) {
      const [stdout, stderr] = [new PassThrough(), new PassThrough()];
      const asked = encode("RunPluginRequest", { ...request, info });
      const stream = client.makeServerStreamRequest(`${SERVICE}RunPlugin`, asIs, asIs, asked);
      let code = 0;
      stream.on("data", (bytes: Buffer) => {
        const output = decode("RunPluginResponse", bytes);
        if (output.stdout) stdout.write(output.stdout);
        if (output.stderr) stderr.write(output.stderr);
        code = output.exitCode ?? code;
      });
      const ended = new Promise<Exit>((resolve) => {
        const finish = (): void => {
          for (const each of [stdout, stderr]) each.end();
          resolve({ code, signal: null });
        };
        stream.on("end", finish).on("error", (error: ServiceError) => {
          if (!stopping && stderr.writable) stderr.write(`${error.details}\n`);
          code ||= 1;
          finish();
        });
      });
      return { pid: child.pid, stdout, stderr, exited: ended, stop: () => stop().then(() => ended) };
    },
  };
}
