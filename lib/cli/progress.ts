import type { RunEvent, Step } from "../model/events.ts";
import { learnName, nameOf } from "./names.ts";
import { problemText } from "./problem-text.ts";
import { counted, duration, grouped, oneLine, paint, type Style } from "./text.ts";
import type { Ui } from "./ui.ts";

const VERBS: Record<Step["operation"], { doing: string; done: string; style: Style }> = {
  create: { doing: "creating", done: "created", style: "green" },
  update: { doing: "updating", done: "updated", style: "yellow" },
  delete: { doing: "deleting", done: "deleted", style: "red" },
  import: { doing: "importing", done: "imported", style: "cyan" },
  forget: { doing: "forgetting", done: "forgot", style: "cyan" },
};
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const TICK_MS = 100;
/** Without a terminal, how often a step that is still running gets a line. */
const REMIND_MS = 10_000;
const MOST_RUNNING = 10;

interface Running {
  step: Step;
  since: number;
  reminded: number;
}

/** Shows a run: a line for each finished step, and on a terminal a footer with what is running now. */
export class Progress {
  readonly #running = new Map<string, Running>();
  readonly #downloads = new Map<string, { bytes: number; total?: number }>();
  #phase: { name: "planning" | "applying"; since: number; total?: number } | undefined;
  #planned = 0;
  #configuring = 0;
  #done = 0;
  #failed = 0;
  /** Lines wait for the next tick, so that a fast run makes few writes. */
  #lines: string[] = [];
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    readonly ui: Pick<Ui, "live" | "progress" | "footer">,
    readonly now: () => number = () => performance.now(),
  ) {}

  show(event: RunEvent): void {
    this.#timer ??= setInterval(() => this.tick(), TICK_MS);
    switch (event.event) {
      case "log":
        if (event.severity === "debug" && !process.env.CAIRN_DEBUG) return;
        this.#lines.push(event.severity === "info" && !event.urn ? event.message : problemText(event, event.severity));
        return;
      case "print":
        this.#lines.push(event.text.replace(/\r?\n$/, ""));
        return;
      case "phase":
        this.#phase = { name: event.phase, since: this.now(), total: event.steps };
        this.#planned = this.#done = this.#failed = 0;
        return;
      case "planned":
        this.#planned++;
        learnName(event.urn);
        return;
      case "configuring":
        this.#configuring += event.done ? -1 : 1;
        // Redrawing would erase a question.
        if (this.ui.live) this.ui.footer([]);
        return;
      case "step-started":
        if (event.kind !== "managed") return;
        this.#running.set(event.operation + event.urn, { step: event, since: this.now(), reminded: this.now() });
        return;
      case "step-finished":
      case "step-failed":
        if (event.kind === "managed") this.#finish(event);
        return;
      case "download":
        if (!this.#downloads.has(event.name)) this.#lines.push(`downloading ${oneLine(event.name)}`);
        this.#downloads.set(event.name, event);
        return;
    }
  }

  /** Writes what is waiting, and redraws. */
  tick(): void {
    if (!this.ui.live) this.#remind();
    this.#flush();
    if (this.ui.live && this.#configuring === 0) this.ui.footer(this.#footer());
  }

  /** Writes what is waiting, and leaves the terminal alone until the next event. */
  rest(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#flush();
    this.ui.footer([]);
  }

  #flush(): void {
    const lines = this.#lines;
    this.#lines = [];
    if (lines.length > 0) this.ui.progress(`${lines.join("\n")}\n`);
  }

  #finish(event: Step & { event: "step-finished" | "step-failed"; ms: number }): void {
    this.#running.delete(event.operation + event.urn);
    const { done, style } = VERBS[event.operation];
    const failed = event.event === "step-failed";
    this.#done++;
    if (failed) this.#failed++;
    const verb = failed ? paint("red", `failed to ${event.operation}`) : paint(style, done);
    const role = event.operation === "delete" ? "replaced, " : "replacement, ";
    const remark = `(${event.action === "replace" ? role : ""}${duration(event.ms)})`;
    this.#lines.push(`${verb} ${nameOf(event.urn)} ${paint("dim", remark)}`);
  }

  #remind(): void {
    const now = this.now();
    for (const running of this.#running.values()) {
      if (now - running.reminded < REMIND_MS) continue;
      running.reminded = now;
      this.#lines.push(`still ${this.#runningLine(running)}`);
    }
  }

  #runningLine({ step, since }: Running): string {
    const { doing, style } = VERBS[step.operation];
    return `${paint(style, doing)} ${nameOf(step.urn)} ${paint("dim", `(${duration(this.now() - since)})`)}`;
  }

  #footer(): string[] {
    const lines: string[] = [];
    const room = Math.max(0, Math.min(MOST_RUNNING, (process.stderr.rows || 24) - 4));
    for (const [name, { bytes, total }] of this.#downloads) {
      if (bytes === total || lines.length >= room || (total === undefined && this.#planned > 0)) continue;
      lines.push(`  ${oneLine(name)}: ${megabytes(bytes)}${total ? ` of ${megabytes(total)}` : ""} MB`);
    }
    let shown = 0;
    for (const running of this.#running.values()) {
      if (lines.length >= room) break;
      lines.push(`  ${this.#runningLine(running)}`);
      shown++;
    }
    if (shown < this.#running.size) lines.push(paint("dim", `  … and ${grouped(this.#running.size - shown)} more`));
    if (!this.#phase) return lines;
    const { name, since, total } = this.#phase;
    const elapsed = this.now() - since;
    const of = total === undefined ? "" : ` of ${grouped(Math.max(total, this.#done))}`;
    const failed = this.#failed > 0 ? `, ${paint("red", `${grouped(this.#failed)} failed`)}` : "";
    const status =
      name === "planning"
        ? `Planning: ${counted(this.#planned, "resource")}`
        : `Applying: ${grouped(this.#done)}${of} done, ${grouped(this.#running.size)} running${failed}`;
    const spinner = paint("cyan", SPINNER.charAt(Math.floor(elapsed / TICK_MS) % SPINNER.length));
    return [`${spinner} ${status} ${paint("dim", `(${duration(elapsed)})`)}`, ...lines];
  }
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}
