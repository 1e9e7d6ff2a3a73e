import { spawn } from "node:child_process";
import { CairnError, messageOf } from "../model/errors.ts";
import { describeExit } from "../os/describe-exit.ts";
import { askOnce, inTime, KeyFailure, type ServiceAccess } from "./key-service.ts";

export const PASSPHRASE_COMMAND = "CAIRN_PASSPHRASE_COMMAND";
const MOST_BYTES = 1 << 20;
/** How long to wait for the pipes to close once the command has exited. An agent that it started may keep them open. */
const LINGER_MS = 200;

/**
 * What `CAIRN_PASSPHRASE_COMMAND` prints, or nothing if that is not set. It runs at most once in a run.
 * @throws `key_unreadable`, `key_service_failed`
 */
export async function commandPassphrase(access: ServiceAccess): Promise<string | undefined> {
  const command = access.env[PASSPHRASE_COMMAND];
  if (!command) return undefined;
  try {
    const printed = await askOnce(access.env, command, () => inTime(access, (stop) => run(command, access, stop)));
    const text = printed.toString().replace(/^\uFEFF|[\r\n]+$/g, "");
    if (text.trim() === "") throw new Error("it printed nothing");
    return text;
  } catch (error) {
    access.stop?.throwIfAborted();
    throw new CairnError({
      code: error instanceof KeyFailure ? error.code : "key_unreadable",
      // The command itself is not quoted: it may hold the passphrase.
      message: `cannot get the passphrase from ${PASSPHRASE_COMMAND}: ${messageOf(error)}`,
      hint: "Run the command by hand. It must print the passphrase on standard output, and exit with 0.",
    });
  }
}

/** It stays in the terminal's process group, so that it can prompt on /dev/tty. Its standard input is empty. */
function run(command: string, { env }: ServiceAccess, stop: AbortSignal): Promise<Buffer> {
  const child = spawn("/bin/sh", ["-c", command], { env, stdio: ["ignore", "pipe", "pipe"] });
  const { promise, resolve, reject } = Promise.withResolvers<Buffer>();
  const release = (): void => {
    child.kill("SIGKILL");
    child.stdout.destroy();
    child.stderr.destroy();
  };
  let [printed, said] = [Buffer.alloc(0), ""];
  child.stdout.on("data", (chunk: Buffer) => {
    printed = Buffer.concat([printed, chunk]);
    if (printed.length > MOST_BYTES) reject(new Error("it printed more than 1 MB"));
  });
  child.stderr.on("data", (chunk: Buffer) => {
    said = (said + chunk).slice(-2000);
  });
  const finish = (): void => {
    const why = said.trim().split("\n").at(-1);
    const exit = describeExit({ code: child.exitCode, signal: child.signalCode });
    if (child.exitCode === 0) resolve(printed);
    else reject(new Error(`it ${exit}${why ? `: ${why}` : ""}`));
  };
  child.on("error", reject).on("close", finish);
  child.on("exit", () => setTimeout(() => setImmediate(finish), LINGER_MS).unref());
  stop.addEventListener("abort", release);
  return promise.finally(release);
}
