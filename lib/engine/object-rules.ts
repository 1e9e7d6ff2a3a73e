/** What Terraform's language says of objects that it does not declare, by patterns of their URNs. */
import type { Urn } from "../model/urn.ts";

/** Gives the first of the items whose pattern matches a URN. */
export function covering<T extends { covers?: string }>(items: T[] = []): (urn: Urn) => T | undefined {
  const patterns = items.flatMap((item) => (item.covers ? [{ item, pattern: new RegExp(item.covers) }] : []));
  return (urn) => patterns.find(({ pattern }) => pattern.test(urn))?.item;
}
