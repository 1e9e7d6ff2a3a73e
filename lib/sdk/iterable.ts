import { output } from "./combinators.ts";
import type { Input, Output } from "./input-types.ts";
import { derive } from "./output.ts";

type Selector<T, V> = (item: T) => Input<[Input<string>, Input<V>]>;

function pairsOf<T, V>(items: Input<Input<T>[]>, selector: Selector<T, V>): Output<[string, V][]> {
  // The selector is the program's code, and may declare resources.
  const pairs = output<unknown>(items).apply((list) => output((list as T[]).map((item) => selector(item))));
  return pairs as Output<unknown> as Output<[string, V][]>;
}

/** An object from the key and value that the selector gives for each item. The last value of a key wins. */
export function toObject<T, V>(items: Input<Input<T>[]>, selector: Selector<T, V>): Output<Record<string, V>> {
  return derive(pairsOf(items, selector), (pairs) => Object.fromEntries(pairs));
}

/** An object with all the values that the selector gives for each key. */
export function groupBy<T, V>(items: Input<Input<T>[]>, selector: Selector<T, V>): Output<Record<string, V[]>> {
  return derive(pairsOf(items, selector), (pairs) => {
    const groups = Map.groupBy(pairs, ([key]) => key);
    return Object.fromEntries([...groups].map(([key, group]) => [key, group.map(([, value]) => value)]));
  });
}
