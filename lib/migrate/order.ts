/**
 * The items with each after those that it needs, and otherwise as they were given. Where needs form a cycle, the
 * one that closes it is not honoured.
 */
export function dependencyOrder<T>(items: Iterable<T>, needs: (item: T) => Iterable<T>): T[] {
  const ordered: T[] = [];
  const seen = new Set<T>();
  const open: { item: T; rest: Iterator<T> }[] = [];
  const enter = (item: T): void => {
    if (seen.has(item)) return;
    seen.add(item);
    open.push({ item, rest: needs(item)[Symbol.iterator]() });
  };
  for (const item of items) {
    enter(item);
    for (let top = open.at(-1); top; top = open.at(-1)) {
      const next = top.rest.next();
      if (next.done) {
        ordered.push(top.item);
        open.pop();
      } else enter(next.value);
    }
  }
  return ordered;
}
