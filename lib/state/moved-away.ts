// A restore writes one stack, so it can't undo a `state move`. If it recorded again what has moved, two stacks would
// have the same objects, and the next `up` of the one that no longer declares them would delete the other's.
import { plural } from "../model/plural.ts";
import type { StackState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { keeping } from "./move-resources.ts";
import type { Version } from "./snapshot.ts";

interface Restore {
  /** The version that is put back, and all later ones, newest first. */
  versions: Version[];
  current: StackState;
  read(version: Version): Promise<StackState>;
  warn(message: string): void;
}

/** An earlier state, without the resources that have since moved to another stack and have not come back. */
export async function withoutMovedAway(state: StackState, restore: Restore): Promise<StackState> {
  const { versions, current, read, warn } = restore;
  let missing = urnsIn(state).difference(urnsIn(current));
  const away = new Set<Urn>();
  for (const [index, version] of versions.entries()) {
    const [{ transfer }, previous] = [version, versions[index + 1]];
    if (!previous || !transfer?.addresses || !transfer.done || missing.size === 0) continue;
    const moved = missing.intersection(urnsIn(await read(previous))).difference(urnsIn(await read(version)));
    if (moved.size === 0) continue;
    for (const urn of moved) away.add(urn);
    missing = missing.difference(moved);
    warn(
      `left out ${moved.size} ${plural(moved.size, "resource")} that serial ${version.serial} moved to ${transfer.to}: only \`cairn state move\` in that stack undoes a move`,
    );
  }
  return away.size === 0 ? state : keeping(state, ({ urn }) => !away.has(urn));
}

/** A provider instance owns no object, and what stays may need it. */
function urnsIn({ resources }: StackState): Set<Urn> {
  return new Set(resources.filter(({ kind }) => kind !== "provider").map(({ urn }) => urn));
}
