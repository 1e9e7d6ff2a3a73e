/** Something that is opened for a run: a provider instance, or an ephemeral resource. */
export interface Closable {
  /** What must stay open for as long as this does. */
  needs: Closable[];
  close(): Promise<void>;
}

/**
 * The completion tracker: it closes each thing once all that needs it has finished. While the program runs, any of
 * them may be needed again, so nothing is closed before {@link Tracker.noMoreGoals}.
 */
export class Tracker {
  readonly #open = new Set<Closable>();
  readonly #holds = new Map<Closable, number>();
  readonly #closing: Promise<void>[] = [];
  #declaring = true;

  opened(item: Closable): void {
    this.#open.add(item);
    for (const needed of item.needs) this.hold(needed);
  }

  /** Notes one more piece of work that needs the item, and with it all that the item needs. */
  hold(item: Closable): void {
    this.#holds.set(item, (this.#holds.get(item) ?? 0) + 1);
    for (const needed of item.needs) this.hold(needed);
  }

  async release(item: Closable): Promise<void> {
    this.#holds.set(item, (this.#holds.get(item) ?? 1) - 1);
    await this.#closeIfFree(item);
    for (const needed of item.needs) await this.release(needed);
  }

  async noMoreGoals(): Promise<void> {
    this.#declaring = false;
    await Promise.all([...this.#open].map((item) => this.#closeIfFree(item)));
  }

  /** Closes all that is still open, each before what it needs, whatever work was expected. */
  async close(): Promise<void> {
    this.#holds.clear();
    for (const item of this.#open) for (const needed of item.needs) this.hold(needed);
    await this.noMoreGoals();
    await Promise.all(this.#closing);
  }

  async #closeIfFree(item: Closable): Promise<void> {
    if (this.#declaring || (this.#holds.get(item) ?? 0) > 0 || !this.#open.delete(item)) return;
    const closing = item.close().then(async () => {
      for (const needed of item.needs) await this.release(needed);
    });
    this.#closing.push(closing);
    await closing;
  }
}
