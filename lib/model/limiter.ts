/** Runs at most so many tasks at once, in the order in which they came. */
export class Limiter {
  #free: number;
  #waiting: (() => void)[] = [];
  #next = 0;

  constructor(size: number) {
    this.#free = size;
  }

  async run<T>(task: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await task();
    } finally {
      this.#handOn();
    }
  }

  #handOn(): void {
    const wake = this.#waiting[this.#next];
    if (wake) {
      this.#next++;
      wake();
      return;
    }
    this.#free++;
    this.#waiting = [];
    this.#next = 0;
  }
}

/** Visits the items so many at a time, and holds nothing for those that wait. `visit` must not throw. */
export async function inLanes<T>(items: T[], lanes: number, visit: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const lane = async (): Promise<void> => {
    for (const item of queue) await visit(item);
  };
  await Promise.all(Array.from({ length: Math.min(lanes, items.length) }, lane));
}
