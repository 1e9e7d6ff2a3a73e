import { openSync } from "node:fs";
import { CairnError, messageOf } from "../model/errors.ts";
import type { Emit, RunEvent } from "../model/events.ts";
import { MaskedStream, maskedJson } from "./masking.ts";
import { Progress } from "./progress.ts";
import { Sink } from "./sink.ts";
import type { Ui } from "./ui.ts";

/** What a program or a provider prints is dropped while this much output waits for its reader. */
const BACKLOG_MB = 64;

/** Takes a run's events to the terminal and to the file of `--events`. */
export class Reporter {
  readonly #progress: Progress;
  readonly #printed: MaskedStream;
  #file: Sink | undefined;
  #hasDropped = false;

  constructor(readonly ui: Ui) {
    this.#progress = new Progress(ui);
    this.#printed = new MaskedStream(ui.secrets);
    ui.beforeWriting = () => this.#progress.rest();
  }

  /** @throws `events_unwritable` */
  recordTo(path: string): void {
    try {
      this.#file = new Sink(openSync(path, "w"), this.ui.backlog);
    } catch (error) {
      throw new CairnError({ code: "events_unwritable", message: `cannot write events: ${messageOf(error)}` });
    }
  }

  readonly emit: Emit = (event) => {
    if (event.event === "print") this.#print(this.#printed.push(event.text));
    else if (event.event === "configuring") this.#progress.show(event);
    else this.#deliver(event);
  };

  close(): void {
    this.#print(this.#printed.end());
    const failure = this.#file?.failure;
    this.#file = undefined;
    if (failure) this.emit({ event: "log", severity: "warning", message: `events were lost: ${messageOf(failure)}` });
    this.#progress.rest();
  }

  #print(text: string): void {
    if (text === "") return;
    if (this.ui.backlog.size < BACKLOG_MB * 2 ** 20) this.#deliver({ event: "print", text });
    else if (!this.#hasDropped) {
      this.#hasDropped = true;
      const message = `some printed text is left out: more than the limit of ${BACKLOG_MB} MB waits to be read`;
      this.#deliver({ event: "log", severity: "warning", message });
    }
  }

  #deliver(event: RunEvent): void {
    this.#file?.write(`${maskedJson({ format: 1, time: new Date().toISOString(), ...event }, this.ui.secrets)}\n`);
    this.#progress.show(event);
  }
}
