import type { Holder } from "./holder.ts";

/** A place that keeps stacks. It deals in bytes: what they mean is the same on every backend. */
export interface Backend extends AsyncDisposable {
  /** Its path or URL, with no password. */
  readonly label: string;
  /** Whether other machines use it. Such a backend also writes each journal record whole or not at all. */
  readonly shared: boolean;
  /** The names of a project's stacks, in any order. */
  stacks(project: string): Promise<string[]>;
  store(project: string, stack: string): StackStore;
}

/** The current snapshot, and the journal's records one after another. */
export interface StoredStack {
  snapshot: Buffer | undefined;
  journal: Buffer;
  /** What the store should hold and does not. The snapshot is then empty. */
  lost?: string;
}

/** One stack's bytes. Nothing here but {@link tryLock} writes. */
export interface StackStore {
  /** Where the stack is, for messages. */
  readonly place: string;
  exists(): Promise<boolean>;
  /** The journal is the snapshot's own, or that of an earlier snapshot. */
  read(): Promise<StoredStack>;
  /** The names in the archive, in any order: snapshots, audit log entries, and whatever else was set aside. */
  archived(): Promise<string[]>;
  readArchived(name: string): Promise<Buffer | undefined>;
  /** The live holder of the lock. */
  holder(): Promise<Holder | undefined>;
  /** Takes the lock, unless a live run holds it. */
  tryLock(holder: Holder): Promise<StoreWriter | undefined>;
}

/**
 * The right to write one stack, until it is disposed of. Calls come one at a time, and each is durable when it
 * resolves. Once another run has taken the lock, each fails with `lock_lost`.
 */
export interface StoreWriter extends AsyncDisposable {
  /** Adds a record to the journal. Records from an earlier holder must have gone into a snapshot first. */
  append(record: Buffer): Promise<void>;
  /** Archives the snapshot under the name, makes it the current one, and empties the journal. */
  publish(name: string, snapshot: Buffer): Promise<void>;
  /** Adds to the archive, or replaces what has that name. */
  archive(name: string, bytes: Buffer): Promise<void>;
  discard(names: string[]): Promise<void>;
  /** Removes the stack, with its journal and archive. */
  remove(): Promise<void>;
}

/** A project's or stack's name as one step of a path or an object key. It never starts with a dot. */
export function pathStep(name: string): string {
  return encodeURIComponent(name).replace(
    /^\.|[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** The inverse of {@link pathStep}, or nothing for a step that it cannot have made. */
export function nameOfStep(step: string): string | undefined {
  try {
    const name = decodeURIComponent(step);
    return pathStep(name) === step ? name : undefined;
  } catch {
    return undefined;
  }
}
