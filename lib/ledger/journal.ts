import type { Intent, ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";

/** One edit of a stack's state. `Ledger.apply` gives each its meaning. */
export type Entry =
  /** Adds the object, or replaces the one with its key. */
  | { op: "put"; resource: ResourceState }
  | { op: "remove"; key: number }
  /** Gives every object of a URN another one, and rewrites all references to it. */
  | { op: "move"; from: Urn; to: Urn }
  | { op: "begin"; intent: Intent }
  /** Drops the intent on the object with this key. */
  | { op: "end"; key: number };

/** Where a run's edits become durable. */
export interface Journal {
  /**
   * Writes the entries, all or none, after those of every earlier call, and resolves once they are durable.
   * After one call has been rejected, all later ones are.
   */
  append(entries: Entry[]): Promise<void>;
}
