import { statSync } from "node:fs";
import { basename } from "node:path";
import { CairnError, messageOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { type Child, type Exit, startChild } from "../os/child.ts";
import { describeExit } from "../os/describe-exit.ts";
import { forwardLines } from "../os/lines.ts";
import { makePrivateDir, type PrivateDir } from "../os/private-dir.ts";
import { within } from "../os/within.ts";
import type { CallOptions, GrpcClient } from "../rpc/grpc-client.ts";
import { GrpcError } from "../rpc/grpc-errors.ts";
import { LastLines } from "./last-lines.ts";

export interface PluginSpec {
  pkg: string;
  binary: string;
  cwd?: string;
  /** Variables to set besides this process's. */
  env?: Record<string, string>;
  emit?: Emit;
}

export type ProtocolVersion = 5 | 6;

/** Not a secret: it only tells a provider that a host, and not a person, started it. */
const MAGIC_COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const HANDSHAKE_MS = 60_000;
const EXIT_MS = 2_000;
/** A provider this large holds so much live data that collecting less often would cost hundreds of megabytes. */
const LARGE_BINARY = 200 * 2 ** 20;

/** Each part of the SDK still composes its lines, and drops them later, unless it is turned off by name. */
export const SDK_LOGS_OFF: Record<string, string> = Object.fromEntries(
  ["", "_PROTO", "_FRAMEWORK", "_HELPER_SCHEMA", "_MUX"].map((part) => [`TF_LOG_SDK${part}`, "off"]),
);

/** A provider's process, and the connection to it. */
export class Plugin implements AsyncDisposable {
  readonly pkg: string;
  readonly protocol: ProtocolVersion;
  readonly #process: Launched;
  readonly #client: GrpcClient;
  #closing: Promise<void> | undefined;

  private constructor(pkg: string, process: Launched, protocol: ProtocolVersion, client: GrpcClient) {
    this.pkg = pkg;
    this.protocol = protocol;
    this.#process = process;
    this.#client = client;
    // Once it serves, a provider's own printing goes to this stream, and blocks when nobody reads it.
    this.#client.discardStream("/plugin.GRPCStdio/StreamStdio");
  }

  /**
   * The connection has no TLS: it is a socket in a directory that only this user can enter.
   * @throws `spawn_failed`, `provider_crashed` or `provider_incompatible`
   */
  static async start(spec: PluginSpec): Promise<Plugin> {
    // Older providers put their socket in the temporary directory, wherever they are asked to.
    for (const variable of ["PLUGIN_UNIX_SOCKET_DIR", "TMPDIR"]) {
      const process = new Launched(spec, variable);
      try {
        // HTTP/2 takes about as long to load as a provider takes to start.
        const [{ protocol, socket }, { GrpcClient }] = await Promise.all([
          process.handshake(),
          import("../rpc/grpc-client.ts"),
        ]);
        if (socket.startsWith(`${process.dir.path}/`))
          return new Plugin(spec.pkg, process, protocol, new GrpcClient(`unix:${socket}`));
      } catch (error) {
        await process.end();
        throw error;
      }
      await process.end();
    }
    throw incompatible(spec, "it does not listen on a socket in the private directory that it was given");
  }

  /** @throws `provider_crashed` if the process has ended, so that a change is known not to have begun */
  async expectAlive(): Promise<void> {
    const exit = this.#process.running ? undefined : await this.#process.exitWithin(EXIT_MS);
    if (exit) throw await this.#process.crash(exit);
  }

  /** @throws `provider_crashed` if the process has ended, and else the {@link GrpcError} */
  async call(path: string, request: Uint8Array, options?: CallOptions): Promise<Uint8Array> {
    try {
      return await this.#client.call(path, request, options);
    } catch (error) {
      const dropped = error instanceof GrpcError && ["UNAVAILABLE", "INTERNAL", "CANCELLED"].includes(error.status);
      const exit = dropped && !this.#closing ? await this.#process.exitWithin(EXIT_MS) : undefined;
      throw exit ? await this.#process.crash(exit) : error;
    }
  }

  /** Never throws. */
  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #shutDown(): Promise<void> {
    if (this.#process.running) {
      // It stops serving as it handles this call, so no answer comes.
      this.#client.call("/plugin.GRPCController/Shutdown", new Uint8Array(), { urgent: true }).catch(() => {});
      await this.#process.exitWithin(EXIT_MS);
    }
    this.#client.close();
    await this.#process.end();
  }
}

interface Handshake {
  protocol: ProtocolVersion;
  socket: string;
}

class Launched {
  readonly dir: PrivateDir = makePrivateDir();
  running = true;
  readonly #spec: PluginSpec;
  readonly #child: Child;
  readonly #lines = new LastLines();
  readonly #drained: Promise<unknown>;

  constructor(spec: PluginSpec, socketVariable: string) {
    this.#spec = spec;
    const env = { ...tuning(spec.binary), ...process.env, ...spec.env, [socketVariable]: this.dir.path };
    this.#child = startChild({
      command: spec.binary,
      args: [],
      // A credential helper may ask for a code.
      terminal: true,
      cwd: spec.cwd,
      env: {
        ...env,
        TF_PLUGIN_MAGIC_COOKIE: MAGIC_COOKIE,
        PLUGIN_PROTOCOL_VERSIONS: "6,5",
        PLUGIN_CLIENT_CERT: undefined,
      },
    });
    void this.#child.exited.then(() => {
      this.running = false;
    });
    const forward = wantsLogs() ? spec.emit : undefined;
    this.#drained = forwardLines(
      this.#child.stderr,
      (text) => {
        this.#lines.add(text);
        forward?.({ event: "print", text });
      },
      () => this.#child.stop(0),
    );
  }

  async handshake(): Promise<Handshake> {
    const line = new Promise<string>((resolve) => {
      let text = "";
      this.#child.stdout.setEncoding("utf8").on("data", (more: string) => {
        if (text.length < 4096) text += more;
        if (text.includes("\n") || text.length >= 4096) resolve(text.split("\n", 1)[0] ?? "");
      });
    });
    const first = await within(HANDSHAKE_MS, Promise.race([line, this.#child.exited]));
    if (first === undefined) throw incompatible(this.#spec, `it said nothing for ${HANDSHAKE_MS / 1000} seconds`);
    if (typeof first !== "string") throw await this.crash(first);
    const [core, protocol, network, socket, transport] = first.trim().split("|");
    if (core !== "1" || !socket) {
      throw incompatible(this.#spec, `it printed ${JSON.stringify(first.slice(0, 200))} in place of its address`);
    }
    if ((protocol !== "5" && protocol !== "6") || transport !== "grpc") {
      throw incompatible(this.#spec, `it speaks protocol ${protocol}, and Cairn speaks 5 and 6`);
    }
    return { protocol: protocol === "5" ? 5 : 6, socket: network === "unix" ? socket : "" };
  }

  exitWithin(ms: number): Promise<Exit | undefined> {
    return within(ms, this.#child.exited);
  }

  async crash(exit: Exit): Promise<CairnError> {
    await within(EXIT_MS, this.#drained);
    const lines = this.#lines.text();
    return new CairnError({
      code: "provider_crashed",
      message: `the provider ${this.#spec.pkg} ${describeExit(exit)}${lines ? `. Its last lines:\n${lines}` : ""}`,
      hint:
        exit.signal === "SIGKILL"
          ? "The machine may have run out of memory."
          : "This is a fault in the provider: try another version of it.",
    });
  }

  async end(): Promise<void> {
    await this.#child.stop(0);
    await this.dir[Symbol.asyncDispose]().then(undefined, (error: unknown) => {
      this.#spec.emit?.({ event: "log", severity: "debug", message: messageOf(error) });
    });
  }
}

function wantsLogs(): boolean {
  return Object.entries(process.env).some(
    ([name, level]) => /^TF_LOG(_PROVIDER|_SDK|$)/.test(name) && !/^(off)?$/i.test(level ?? ""),
  );
}

/** Defaults that the user's environment overrides. Left alone, a provider spends most of its time on its log. */
function tuning(binary: string): Record<string, string> {
  const name = /^terraform-provider-([^_]+)/.exec(basename(binary))?.[1]?.toUpperCase().replaceAll("-", "_");
  const large = (statSync(binary, { throwIfNoEntry: false })?.size ?? 0) > LARGE_BINARY;
  return {
    ...(!large && { GOGC: "400" }),
    ...(!wantsLogs() && { ...SDK_LOGS_OFF, ...(name && { [`TF_LOG_PROVIDER_${name}`]: "off" }) }),
  };
}

function incompatible({ pkg, binary }: PluginSpec, reason: string): CairnError {
  return new CairnError({
    code: "provider_incompatible",
    message: `the provider ${pkg} (${binary}) cannot be used: ${reason}`,
    hint: "Check that it is a Terraform provider, in a version made for Terraform 0.12 or later.",
  });
}
