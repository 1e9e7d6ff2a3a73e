import { type PropertyMap, reveal } from "../model/value.ts";

interface Described {
  type: string;
  id?: string;
  inputs: PropertyMap;
}

/** A value that more objects of a type share than this is a setting, and not a name. */
const MOST_ALIKE = 8;

/** Gives a search for those of the objects that share their type, and their ID or a rare input, with another. */
export function lookalikesAmong<T extends Described>(objects: T[]): (other: Described) => T[] {
  const byTrait = new Map<string, T[]>();
  for (const object of objects) {
    for (const trait of traitsOf(object)) if (!byTrait.get(trait)?.push(object)) byTrait.set(trait, [object]);
  }
  return (other) => {
    const groups = traitsOf(other).map((trait) => byTrait.get(trait) ?? []);
    return [...new Set(groups.filter((group) => group.length <= MOST_ALIKE).flat())];
  };
}

function traitsOf({ type, id, inputs }: Described): string[] {
  const texts = Object.entries(inputs).flatMap(([name, value]) => {
    const text = reveal(value);
    return typeof text === "string" && text !== "" && text.length <= 1024 ? [`${name}=${text}`] : [];
  });
  return [...(id ? [id] : []), ...texts].map((trait) => `${type} ${trait}`);
}
