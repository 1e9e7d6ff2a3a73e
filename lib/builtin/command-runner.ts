import { resolve } from "node:path";
import { CairnError, type Problem } from "../model/errors.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import { isMap, type PropertyMap, revealProperties, setKey } from "../model/value.ts";
import { type Capture, type Captured, capture, NO_PASSPHRASES } from "../os/capture.ts";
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
  /** The streams that are secret. */
  hidden: string[];
  /** In seconds. */
  timeout?: number;
}

const OUTPUT_LIMIT_MB = 128;
const GRACE_MS = 2000;
/** Linux refuses a variable of 128 KiB. */
const LONGEST_VARIABLE = 100_000;

/** Runs the processes of `Command` resources, and can stop them. */
export class CommandRunner {
  readonly #running = new Set<Capture>();
  #scratch: PrivateDir | undefined;
  #cancelled = false;

  constructor(
    private readonly root: string,
    private readonly secrets?: KnownSecrets,
  ) {}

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
    if (late)
      throw failure(
        invocation,
        result,
        { code: "timeout", message: `timed out after ${timeout} s, and was stopped` },
        this.secrets,
      );
    if (result.code !== 0 || result.overflowed)
      throw failure(invocation, result, { code: "command_failed", message: ending(result) }, this.secrets);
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
  const env: Record<string, string | undefined> = { ...process.env, ...NO_PASSPHRASES, PWD: cwd };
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

/** Quotes the end of each stream that is not secret. */
function failure(
  invocation: Invocation,
  { stdout, stderr, overflowed }: Captured,
  cause: Problem,
  secrets?: KnownSecrets,
): CairnError {
  const message = `the ${invocation.step} command ${cause.message}`;
  const printed = Object.entries(overflowed ? {} : { stdout, stderr }).filter(([, text]) => text.trim() !== "");
  const shown = printed.filter(([stream]) => !invocation.hidden.includes(stream));
  // It is masked before it is cut: a part of a secret might not be recognised.
  const tails = shown.map(([, text]) => tailOf(secrets?.redact(text) ?? text));
  return new CairnError({
    code: cause.code,
    message: tails.length > 0 ? `${message}:\n${tails.join("\n")}` : message,
    hint: shown.length < printed.length ? "What it printed is secret. Redirect it to a file to read it." : undefined,
  });
}

function tailOf(text: string): string {
  const lines = text.trimEnd().split("\n").slice(-20);
  return lines.map((line) => (line.length > 2000 ? `(a line of ${line.length} characters)` : line)).join("\n");
}
