import { resolve } from "node:path";
import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError } from "../model/errors.ts";
import { isMap, type PropertyMap, revealProperties, setKey } from "../model/value.ts";
import { type Capture, type Captured, capture } from "../os/capture.ts";
import { describeExit } from "../os/describe-exit.ts";
import { makePrivateDir, type PrivateDir } from "../os/private-dir.ts";
import { LONGEST_TIMER_MS } from "../os/within.ts";
import { knownText } from "./inputs.ts";
import { Interrupted } from "./resource-type.ts";

interface Invocation {
  step: "create" | "update" | "delete";
  inputs: PropertyMap;
  /** The outputs of the last run. */
  previous?: PropertyMap;
  /** Whether what it prints is secret. */
  hidden: boolean;
  /** In seconds. */
  timeout?: number;
}

const OUTPUT_LIMIT_MB = 128;
const GRACE_MS = 2000;
/** Linux refuses a variable of 128 KiB. */
const LONGEST_VARIABLE = 100_000;
/** A command that lists its environment would put these in the state, unsealed. */
const WITHHELD = ["CAIRN_PASSPHRASE", "PULUMI_CONFIG_PASSPHRASE"];

/** Runs the processes of `Command` resources, and can stop them. */
export class CommandRunner {
  readonly #running = new Set<Capture>();
  #scratch: PrivateDir | undefined;
  #cancelled = false;

  constructor(private readonly root: string) {}

  /** @throws `command_failed`, `timeout`, `spawn_failed`, or {@link Interrupted}. */
  async run(invocation: Invocation): Promise<{ stdout: string; stderr: string }> {
    const { step, timeout } = invocation;
    if (this.#cancelled) throw new CairnError({ code: "cancelled", message: `the ${step} command was not started` });
    const running = this.#start(invocation);
    let late = false;
    const expire = (): void => {
      late = true;
      void running.stop(GRACE_MS);
    };
    const timer = timeout ? setTimeout(expire, Math.min(timeout * 1000, LONGEST_TIMER_MS)) : undefined;
    this.#running.add(running);
    const result = await running.finished;
    clearTimeout(timer);
    // `cancel` takes it from the set. A command that traps the signal may exit with 0, its work undone.
    if (!this.#running.delete(running)) {
      throw new Interrupted({ code: "cancelled", message: `the ${step} command was stopped before it finished` });
    }
    if (late) throw failure(invocation, result, "timeout", `timed out after ${timeout} s, and was stopped`);
    if (result.code !== 0 || result.overflowed) throw failure(invocation, result, "command_failed", ending(result));
    return { stdout: result.stdout.replace(/\n$/, ""), stderr: result.stderr.replace(/\n$/, "") };
  }

  async cancel(): Promise<void> {
    this.#cancelled = true;
    const running = [...this.#running];
    this.#running.clear();
    await Promise.all(running.map((command) => command.stop(GRACE_MS)));
  }

  async close(): Promise<void> {
    await this.cancel();
    await this.#scratch?.[Symbol.asyncDispose]();
  }

  #start({ step, inputs, previous }: Invocation): Capture {
    const plain = revealProperties(inputs);
    const script = plain[step];
    const [command = "", ...args] = Array.isArray(script) ? script.map(String) : ["/bin/sh", "-c", String(script)];
    const cwd = resolve(this.root, knownText(plain, "cwd") ?? ".");
    this.#scratch ??= makePrivateDir();
    return capture({
      command,
      args,
      cwd,
      env: environment(plain, previous, cwd),
      input: knownText(plain, "stdin") ?? "",
      scratch: this.#scratch.path,
      limit: OUTPUT_LIMIT_MB << 20,
    });
  }
}

function environment(inputs: PropertyMap, previous: PropertyMap = {}, cwd: string): Record<string, string | undefined> {
  const env: Record<string, string | undefined> = { ...process.env, PWD: cwd };
  for (const name of WITHHELD) env[name] = undefined;
  for (const stream of ["stdout", "stderr"]) {
    const printed = knownText(previous, stream);
    const fits = printed !== undefined && Buffer.byteLength(printed) <= LONGEST_VARIABLE && !printed.includes("\0");
    env[`CAIRN_COMMAND_${stream.toUpperCase()}`] = fits ? printed : undefined;
  }
  for (const [name, value] of Object.entries(isMap(inputs.env) ? inputs.env : {})) {
    if (value !== null) setKey(env, name, String(value));
  }
  return env;
}

function ending(captured: Captured): string {
  return captured.overflowed ? `printed more than ${OUTPUT_LIMIT_MB} MB, and was stopped` : describeExit(captured);
}

/** Standard output is never quoted: the program may have asked for it to be secret, which a provider is not told. */
function failure({ step, hidden }: Invocation, { stderr }: Captured, code: ErrorCode, what: string): CairnError {
  const message = `the ${step} command ${what}`;
  // Whole lines only: the end of a secret that was cut in two would not be recognised and masked.
  const lines = stderr.trimEnd().split("\n").slice(-20);
  const tail = lines.map((line) => (line.length > 2000 ? `(a line of ${line.length} characters)` : line)).join("\n");
  if (tail === "") return new CairnError({ code, message });
  if (!hidden) return new CairnError({ code, message: `${message}:\n${tail}` });
  const hint = "What it printed is secret, because an input is. Redirect it to a file to read it.";
  return new CairnError({ code, message, hint });
}
