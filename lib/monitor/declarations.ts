import type { Declaration } from "../engine/source.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import type { RegisterResourceOutputsRequest } from "../rpc/messages.ts";

/** The queue between a program's calls and the engine. What comes after its end is answered here, as failed. */
export class Declarations implements AsyncIterable<Declaration> {
  #queue: Declaration[] = [];
  #wake: (() => void) | undefined;
  #ended = false;
  #abandoned = false;
  /** How many goals there have been, and how many of them await their answer. */
  count = 0;
  open = 0;

  get ended(): boolean {
    return this.#ended;
  }

  goal(goal: Goal): Promise<GoalResult> {
    this.count++;
    this.open++;
    return new Promise((resolve) => {
      const done = (result: GoalResult): void => {
        this.open--;
        resolve(result);
      };
      this.#add({ kind: "goal", goal, done });
    });
  }

  outputs(request: RegisterResourceOutputsRequest): Promise<void> {
    return new Promise((done) => this.#add({ kind: "outputs", ...request, done }));
  }

  /** Iteration ends after what is already queued. */
  end(): void {
    this.#ended = true;
    this.#wake?.();
  }

  /** Iteration ends now. */
  abandon(): void {
    this.#abandoned = true;
    for (const declaration of this.#queue.splice(0)) turnAway(declaration);
    this.end();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Declaration> {
    while (!this.#ended || this.#queue.length > 0) {
      if (this.#queue.length === 0) {
        await new Promise<void>((wake) => {
          this.#wake = wake;
        });
      }
      for (const declaration of this.#queue.splice(0)) {
        if (this.#abandoned) turnAway(declaration);
        else yield declaration;
      }
    }
  }

  #add(declaration: Declaration): void {
    if (this.#ended) turnAway(declaration);
    else if (this.#queue.push(declaration) === 1) this.#wake?.();
  }
}

function turnAway(declaration: Declaration): void {
  if (declaration.kind === "goal") declaration.done({ status: "failed" });
  else declaration.done();
}
