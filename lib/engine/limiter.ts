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
