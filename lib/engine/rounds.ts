import type { Reason } from "../model/reason.ts";
import type { Decision } from "./decision.ts";

export interface Waiting {
  decision: Decision;
  reason: Reason;
  /** Lets the goal try again, or with a reason, makes it give up. */
  wake(reason?: Reason): void;
}

/**
 * Decides when the waiting goals become the next round: once no work is running and the program is idle. No work starts
 * while that round is being planned and approved.
 */
export class Rounds {
  readonly #idleMs: number;
  readonly #idle: () => Promise<void> | undefined;
  readonly #next: (waiting: Waiting[]) => Promise<Waiting[]>;
  #waiting: Waiting[] = [];
  #running = 0;
  #timer?: ReturnType<typeof setTimeout>;
  /** The program's pending word that it is idle. Any work that starts makes it void. */
  #asked?: Promise<void>;
  #planning?: Promise<void>;
  #onDrained: (() => void)[] = [];
  #over = false;

  /**
   * `next` wakes the goals that it has dealt with, and gives back the others. It must not throw.
   * Where `idle` gives no promise, a program that has been silent for `idleMs` is taken to be idle.
   */
  constructor(idleMs: number, idle: () => Promise<void> | undefined, next: (waiting: Waiting[]) => Promise<Waiting[]>) {
    this.#idleMs = idleMs;
    this.#idle = idle;
    this.#next = next;
  }

  async busy<T>(work: () => Promise<T>): Promise<T> {
    while (this.#planning) await this.#planning;
    this.#callOff();
    this.#running++;
    try {
      return await work();
    } finally {
      this.#running--;
      this.#review();
    }
  }

  wait(decision: Decision, reason: Reason): Promise<Reason | undefined> {
    if (this.#over) return Promise.resolve(reason);
    return new Promise((wake) => {
      this.#waiting.push({ decision, reason, wake });
      this.#review();
    });
  }

  /** There will be no further round: all goals that are waiting, now or later, give up. */
  end(): void {
    this.#over = true;
    this.#callOff();
    for (const waiting of this.#waiting.splice(0)) waiting.wake(waiting.reason);
  }

  drained(): Promise<void> {
    return this.#running === 0 ? Promise.resolve() : new Promise((resolve) => this.#onDrained.push(resolve));
  }

  #review(): void {
    if (this.#running > 0) return;
    for (const resolve of this.#onDrained.splice(0)) resolve();
    if (this.#waiting.length === 0 || this.#planning) return;
    this.#callOff();
    const asked = this.#idle();
    this.#asked = asked;
    if (asked) void asked.then(() => this.#asked === asked && this.#startNext());
    else this.#timer = setTimeout(() => this.#startNext(), this.#idleMs);
  }

  #callOff(): void {
    clearTimeout(this.#timer);
    this.#asked = undefined;
  }

  #startNext(): void {
    this.#asked = undefined;
    this.#planning = this.#next(this.#waiting.splice(0)).then((left) => {
      this.#waiting = this.#waiting.concat(left);
      this.#planning = undefined;
      if (this.#over) this.end();
      else this.#review();
    });
  }
}
