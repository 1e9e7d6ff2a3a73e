import { type Edited, moveResource, protectResources, removeResources } from "../ledger/edits.ts";
import { repairState } from "../ledger/repair.ts";
import { taintResources } from "../ledger/taint.ts";
import type { StackState } from "../model/resource.ts";
import { openSession } from "./session.ts";
import { type CommonOptions, openWorkspace } from "./workspace.ts";

export type Edits = Pick<Edited, "edits">;

export function stateMove(options: CommonOptions, from: string, to: string): Promise<Edits> {
  return edit(options, "state mv", (state) => moveResource(state, from, to));
}

/** `confirm` sees what would be forgotten, under the lock, and throws to leave the state as it is. */
export function stateRemove(
  options: CommonOptions,
  addresses: string[],
  how: { force?: boolean; dependents?: boolean; confirm(edits: Edits): Promise<void> },
): Promise<Edits> {
  return edit(options, "state rm", async (state) => {
    const edited = removeResources(state, addresses, how);
    await how.confirm(edited);
    return edited;
  });
}

export function stateProtect(options: CommonOptions, addresses: string[], on: boolean): Promise<Edits> {
  return edit(options, on ? "state protect" : "state unprotect", (state) => protectResources(state, addresses, on));
}

export function stateTaint(options: CommonOptions, addresses: string[], on: boolean): Promise<Edits> {
  return edit(options, on ? "state taint" : "state untaint", (state) => taintResources(state, addresses, on));
}

export function stateRepair(options: CommonOptions): Promise<Edits> {
  return edit(options, "state repair", repairState);
}

/** Each edit is a version in the stack's history, so `stack restore` undoes it. */
async function edit(
  options: CommonOptions,
  command: string,
  change: (state: StackState) => Edited | Promise<Edited>,
): Promise<Edits> {
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: true, command });
  const { state, edits } = await change(session.state);
  if (edits.length > 0) await session.commit(state);
  return { edits };
}
