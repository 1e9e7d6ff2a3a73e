import { setTimeout as sleep } from "node:timers/promises";
import { CairnError, messageOf, type Problem, problemsOf } from "../model/errors.ts";
import { KnownSecrets } from "../model/known-secrets.ts";
import { type Outcome, success, usageError } from "./command.ts";
import { EXIT, exitCodeOf } from "./exit-codes.ts";
import { commonOptions } from "./global-flags.ts";
import { overview } from "./overview.ts";
import { parse } from "./parse.ts";
import { problemsText } from "./problem-text.ts";
import { Reporter } from "./reporter.ts";
import { normalised, route } from "./route.ts";
import { unpainted } from "./text.ts";
import { Ui } from "./ui.ts";

type StopSignal = "SIGINT" | "SIGTERM";

/** How long a forced exit waits for providers to get their cancellation, and for pending output to be read. */
const EXIT_GRACE_MS = 300;
/** `timeout` and `npx` pass on a signal that the whole process group has had already. That is not a second one. */
const ECHO_MS = 50;

/** The command line. It ends the process. */
export function main(args: string[]): Promise<never> {
  return new Invocation().run(args);
}

/** One use of the command line, from its arguments to its exit code. However it ends, it concludes exactly once. */
class Invocation {
  readonly #stop = new AbortController();
  readonly #abort = new AbortController();
  readonly #ui = new Ui(new KnownSecrets(), this.#stop.signal);
  readonly #reporter = new Reporter(this.#ui);
  #signal: StopSignal | undefined;
  #signalledAt = 0;

  async run(args: string[]): Promise<never> {
    // Known before parsing, so that wrong usage is a JSON document too.
    this.#ui.json = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json");
    process.on("SIGINT", () => this.#interrupt("SIGINT"));
    process.on("SIGTERM", () => this.#interrupt("SIGTERM"));
    // A terminal that closes must not stop an approved run.
    process.on("SIGHUP", () => {});
    process.on("uncaughtException", (error) => this.#abandon(error));
    process.on("unhandledRejection", (error) => this.#abandon(error));
    process.on("beforeExit", () => this.#abandon(new Error("the command waits for what can never happen")));
    const outcome = await this.#dispatch(normalised(args)).catch((error: unknown) => this.#failure(error));
    while (!this.#ui.backlog.empty) await this.#ui.backlog.drained();
    return this.#end(outcome);
  }

  async #dispatch(args: string[]): Promise<Outcome> {
    const ui = this.#ui;
    if (/--color[= ]never/.test(args.join(" "))) ui.color = "never";
    const found = route(args);
    if (found.to === "version") {
      const { text, ...version } = (await import("../operations/version.ts")).ownVersion();
      return { json: success(version), text };
    }
    if (found.to === "list") {
      const help = await overview(found.group);
      if (found.asked || args.length === 0) return { json: success({ help: unpainted(help) }), text: help };
      if (!ui.json) ui.note(`${help}\n`);
      throw usageError(found.group ? `"cairn ${found.group}" needs a command` : "no command was given");
    }
    const command = await found.entry.load();
    const parsed = parse(found.entry, command, found.args);
    if ("help" in parsed) return { json: success({ help: parsed.help }), text: parsed.help };
    const { flags, input } = parsed;
    ui.json = flags.json ?? false;
    ui.color = flags.color ?? "auto";
    const common = { ...commonOptions(flags), emit: this.#reporter.emit, stop: ui.stop, secrets: ui.secrets };
    if (flags.events !== undefined) this.#reporter.recordTo(flags.events);
    // The parser built the input from the command's own description of it.
    return command.run({ input: input as never, common, ui, abort: this.#abort.signal });
  }

  #interrupt(signal: StopSignal): void {
    if (this.#signal) {
      if (performance.now() - this.#signalledAt < ECHO_MS) return;
      const hint = 'Steps that were running are recorded as interrupted. "cairn plan" shows where things stand.';
      const error = new CairnError({ code: "cancelled", message: `stopped at once by ${signal}`, hint });
      this.#abort.abort(error);
      setTimeout(() => this.#abandon(error), EXIT_GRACE_MS);
      return;
    }
    this.#signal = signal;
    this.#signalledAt = performance.now();
    const message = "stopping once the running steps have finished; a second signal stops at once";
    // A command with nothing running ends before there is any need to say so.
    setTimeout(() => this.#reporter.emit({ event: "log", severity: "warning", message }), 2 * ECHO_MS);
    this.#stop.abort(new CairnError({ code: "cancelled", message: `stopped by ${signal}` }));
  }

  #failure(error: unknown): Outcome {
    const aborted = this.#signal && error instanceof Error && error.name === "AbortError";
    const errors: Problem[] = problemsOf(aborted ? this.#stop.signal.reason : error);
    this.#reporter.close();
    this.#ui.note(problemsText(errors));
    if (process.env.CAIRN_DEBUG && error instanceof Error) this.#ui.note(error.stack ?? "");
    return { json: { format: 1, ok: false, errors }, exit: exitCodeOf(errors) };
  }

  /** Ends in the middle of the command, and does not wait long for a reader that has stalled. */
  async #abandon(error: unknown): Promise<never> {
    const { backlog } = this.#ui;
    const outcome = this.#failure(error);
    if (!backlog.empty) await Promise.race([backlog.drained(), sleep(EXIT_GRACE_MS)]);
    if (backlog.empty) this.#end(outcome);
    process.exit(this.#signal ? EXIT[this.#signal] : EXIT.failed);
  }

  #end(outcome: Outcome): never {
    this.#ui.backlog.enabled = false;
    // The last writes block, and no signal handler runs meanwhile. Without handlers, a signal still ends the process.
    if (!this.#signal) process.removeAllListeners("SIGINT").removeAllListeners("SIGTERM");
    this.#reporter.close();
    let exit = outcome.exit ?? EXIT.done;
    try {
      this.#ui.conclude(outcome);
    } catch (error) {
      this.#ui.conclude(this.#failure(error));
      exit = EXIT.failed;
    }
    const { failure } = this.#ui.stdout;
    if (failure) {
      exit = EXIT.failed;
      this.#failure(new CairnError({ code: "output_lost", message: `cannot write the result: ${messageOf(failure)}` }));
    }
    process.exit(this.#signal ? EXIT[this.#signal] : exit);
  }
}
