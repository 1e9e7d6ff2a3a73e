/** A set of values for each key. Most keys have one value, which is then held without a set. */
export class MultiMap<Key, Value extends number | unknown[]> {
  readonly #held = new Map<Key, Value | Set<Value>>();

  has(key: Key): boolean {
    return this.#held.has(key);
  }

  get(key: Key): Value[] {
    const held = this.#held.get(key);
    if (held === undefined) return [];
    return held instanceof Set ? [...held] : [held];
  }

  /** The key's value, if it has exactly one. It is cheaper than {@link get}. */
  single(key: Key): Value | undefined {
    const held = this.#held.get(key);
    return held instanceof Set ? undefined : held;
  }

  add(key: Key, value: Value): void {
    const held = this.#held.get(key);
    if (held === undefined) this.#held.set(key, value);
    else if (held instanceof Set) held.add(value);
    else this.#held.set(key, new Set([held, value]));
  }

  delete(key: Key, value: Value): void {
    const held = this.#held.get(key);
    if (held instanceof Set) held.delete(value);
    if (held === value || (held instanceof Set && held.size === 0)) this.#held.delete(key);
  }
}
