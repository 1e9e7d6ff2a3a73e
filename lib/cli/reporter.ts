import { openSync } from "node:fs";
import { CairnError, messageOf } from "../model/errors.ts";
import type { Emit, RunEvent } from "../model/events.ts";
import { MaskedStream, maskedJson } from "./masking.ts";
import { Progress } from "./progress.ts";
import { Sink } from "./sink.ts";
import type { Ui } from "./ui.ts";

/** Takes a run's events to the terminal and to the file of `--events`. */
export class Reporter {
  readonly #progress: Progress;
  readonly #printed: MaskedStream;
  #file: Sink | undefined;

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
    if (text !== "") this.#deliver({ event: "print", text });
  }

  #deliver(event: RunEvent): void {
    this.#file?.write(`${maskedJson({ format: 1, time: new Date().toISOString(), ...event }, this.ui.secrets)}\n`);
    this.#progress.show(event);
  }
}
