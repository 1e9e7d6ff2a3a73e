/** Gives a lock back. It may be called more than once. */
export type Release = () => void;

/** Locks by name, each handed on in the order in which it was asked for. */
export class Locks {
  readonly #waiting = new Map<string, (() => void)[]>();

  isHeld(name: string): boolean {
    return this.#waiting.has(name);
  }

  async take(name: string): Promise<Release> {
    const queue = this.#waiting.get(name);
    if (queue) await new Promise<void>((resolve) => queue.push(resolve));
    else this.#waiting.set(name, []);
    let held = true;
    return () => {
      if (!held) return;
      held = false;
      const next = this.#waiting.get(name)?.shift();
      if (next) next();
      else this.#waiting.delete(name);
    };
  }
}
