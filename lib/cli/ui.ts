import { isatty } from "node:tty";
import { CairnError } from "../model/errors.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { Outcome } from "./command.ts";
import { maskedJson } from "./masking.ts";
import { Backlog, Sink } from "./sink.ts";
import { betweenStyles, fit, forTerminal, neutralised, unpainted } from "./text.ts";

const PIPED_TEXT_MB = 16;

export type ColorMode = "auto" | "always" | "never";

/** The user's terminal or pipes. All that is written here is masked, and holds no escape sequence but Cairn's own. */
export class Ui {
  /** Whether standard output is kept for one JSON document. */
  json = false;
  color: ColorMode = "auto";
  /** Lets the progress view catch up, so that lines appear in the order of their causes. */
  beforeWriting: () => void = () => {};
  readonly backlog = new Backlog();
  readonly stdout = new Sink(1, this.backlog);
  readonly #stderr = new Sink(2, this.backlog);
  /** How many lines at the foot of the terminal are to be wiped before anything else is written. */
  #footer = 0;
  #asking = false;

  constructor(
    readonly secrets: KnownSecrets,
    readonly stop: AbortSignal,
  ) {}

  /** Whether a person can be asked. */
  get interactive(): boolean {
    return isatty(0) && isatty(2);
  }

  /** Whether progress can be redrawn in place. */
  get live(): boolean {
    return isatty(2) && process.env.TERM !== "dumb";
  }

  /** A remark, as lines on standard error. */
  note(text: string): void {
    this.beforeWriting();
    this.#lines(this.#stderr, text);
  }

  /** Like `note`, for the progress view itself. */
  progress(text: string): void {
    this.#lines(this.#stderr, text);
  }

  /** A result that can't wait for the command's end, such as the plan of an unattended run. Under `--json` it is left out. */
  print(text: string): void {
    this.beforeWriting();
    if (!this.json) this.#lines(this.stdout, text);
  }

  /** Shows what a question is about: on standard output if that is a terminal, and otherwise on standard error. */
  present(text: string): void {
    if (this.json || !isatty(1)) this.note(text);
    else this.print(text);
  }

  /** Prints what a command gave back. */
  conclude({ json, text, raw, reveal }: Outcome): void {
    this.beforeWriting();
    if (this.json) {
      this.stdout.write(`${maskedJson(json, reveal ? undefined : this.secrets, 2)}\n`);
      return;
    }
    const plain = typeof text === "function" ? text() : text;
    if (plain === undefined || (plain === "" && !raw)) return;
    const whole = plain.endsWith("\n") ? plain : `${plain}\n`;
    if (!raw) this.stdout.write(forTerminal(reveal ? whole : this.#masked(whole), this.#colored(1)));
    else {
      const data = reveal ? whole : this.secrets.redact(whole);
      this.stdout.write(isatty(1) ? neutralised(data) : data);
    }
  }

  /** Replaces the lines at the foot of the terminal. */
  footer(lines: string[]): void {
    if (this.#asking || (lines.length === 0 && this.#footer === 0)) return;
    const wipe = this.#footer > 0 ? `\x1b[${this.#footer}A\r\x1b[J` : "";
    const columns = (process.stderr.columns || 80) - 1;
    const drawn = lines.map((line) => `${forTerminal(fit(this.#masked(line), columns), this.#colored(2))}\n`);
    this.#stderr.write(wipe + drawn.join(""));
    this.#footer = lines.length;
  }

  /**
   * Whether the user answers yes.
   * @throws `approval_required` without a terminal.
   */
  async confirm(question: string): Promise<boolean> {
    if (!this.interactive) {
      throw new CairnError({
        code: "approval_required",
        message: "this needs approval, and there is no terminal to ask on",
        hint: "Pass --yes to go ahead without being asked.",
      });
    }
    return /^y(es)?$/i.test((await this.#ask(`${question} [y/N] `, false))?.trim() ?? "");
  }

  /**
   * Asks for confirmation on a terminal, unless `yes` is set. Without a terminal it goes ahead unasked.
   * @throws `not_approved`
   */
  async confirmOnTerminal(yes: boolean | undefined, question: string): Promise<void> {
    if (yes || !this.interactive || (await this.confirm(question))) return;
    throw new CairnError({ code: "not_approved", message: "it was not approved, and nothing was changed" });
  }

  /**
   * One line from the user. With `hidden` it is not echoed.
   * @throws `input_required` without a terminal or an answer, with `otherwise` as the hint.
   */
  async ask(question: string, options: { hidden?: boolean; otherwise: string }): Promise<string> {
    const answer = this.interactive ? await this.#ask(`${question} `, options.hidden ?? false) : undefined;
    if (answer !== undefined) return answer;
    this.stop.throwIfAborted();
    const why = this.interactive ? "none was given" : "there is no terminal to ask on";
    const message = `an answer to "${unpainted(question).replace(/:$/, "")}" is needed, and ${why}`;
    throw new CairnError({ code: "input_required", message, hint: options.otherwise });
  }

  /** All of standard input; undefined if that is a terminal. */
  async piped(): Promise<string | undefined> {
    return (await this.pipedBytes(PIPED_TEXT_MB))?.toString();
  }

  async pipedBytes(megabytes: number): Promise<Buffer | undefined> {
    return isatty(0) ? undefined : (await import("./input.ts")).readAll(this.stop, megabytes);
  }

  async #ask(question: string, hidden: boolean): Promise<string | undefined> {
    const { readLine } = await import("./input.ts");
    this.beforeWriting();
    this.#asking = true;
    const prompt = (): void => this.#stderr.write(forTerminal(this.#masked(question), this.#colored(2)));
    const answer = await readLine({ prompt, hidden, stop: this.stop });
    if (hidden || answer === undefined) this.#stderr.write("\n");
    this.#asking = false;
    return answer;
  }

  #lines(sink: Sink, text: string): void {
    if (text === "") return;
    this.footer([]);
    sink.write(forTerminal(this.#masked(text.endsWith("\n") ? text : `${text}\n`), this.#colored(sink.fd)));
  }

  #masked(text: string): string {
    return this.secrets.size === 0 ? text : betweenStyles(text, (stretch) => this.secrets.redact(stretch));
  }

  #colored(fd: number): boolean {
    if (this.color !== "auto") return this.color === "always";
    return !process.env.NO_COLOR && process.env.TERM !== "dumb" && isatty(fd);
  }
}
