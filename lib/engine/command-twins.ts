/**
 * A `Command` can't be read back, so only its `delete` says what its object is. If one that this run has made has the
 * same `delete` as one that goes, the old one's delete would undo the new one's create. So the old one goes first where
 * it can, and is otherwise only forgotten.
 */
import type { Ledger } from "../ledger/ledger.ts";
import { canonical } from "../model/canonical.ts";
import { equal } from "../model/equality.ts";
import type { Change } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { COMMAND_TYPE } from "../model/urn.ts";
import { reveal } from "../model/value.ts";

export class CommandTwins {
  readonly #ledger: Ledger;
  /** The keys of the Commands that this run has made, by how they are deleted. */
  readonly #made = new Map<string, Set<number>>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  note(object: ResourceState): void {
    const how = this.#ledger.isNew(object.key) ? deleteOf(object) : undefined;
    if (how !== undefined) this.#made.set(how, (this.#made.get(how) ?? new Set<number>()).add(object.key));
  }

  /**
   * Another resource that is deleted as the old one is. It is `certain` if both printed the same, since a delete is
   * given that too. Where several have been made with one `delete`, it stands for no single object.
   */
  of(old: ResourceState): { twin: ResourceState; certain: boolean } | undefined {
    const keys = this.#made.get(deleteOf(old) ?? "");
    const twin = keys?.size === 1 ? this.#ledger.get([...keys][0] as number) : undefined;
    if (!twin) return undefined;
    return { twin, certain: ["stdout", "stderr"].every((stream) => equal(old.outputs[stream], twin.outputs[stream])) };
  }
}

/**
 * Gives a test of whether a Command has the `delete` of a new one with other inputs, and so had better go first. With
 * the same inputs it is only renamed, and keeps its object.
 */
export function undoesACreate(changes: Change[]): (old: ResourceState) => boolean {
  const made = changes.flatMap((change) =>
    change.action === "create" && change.type === COMMAND_TYPE
      ? [{ type: change.type, inputs: change.planned.inputs }]
      : [],
  );
  const [deletes, copies] = [new Set(made.map(deleteOf)), new Set(made.map(({ inputs }) => canonical(reveal(inputs))))];
  deletes.delete(undefined);
  return (old) => deletes.has(deleteOf(old)) && !copies.has(canonical(reveal(old.inputs)));
}

function deleteOf({ type, inputs }: Pick<ResourceState, "type" | "inputs">): string | undefined {
  if (type !== COMMAND_TYPE || inputs.delete === undefined) return undefined;
  return canonical(reveal([inputs.delete, inputs.env ?? null, inputs.cwd ?? null, inputs.stdin ?? null]));
}
