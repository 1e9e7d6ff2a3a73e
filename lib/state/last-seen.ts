// After each write, this machine notes the stack's version under CAIRN_HOME. Comparing a state with those notes shows
// that it was rolled back, forked, copied or replaced, or that the project's name or backend has changed.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Problem } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import { sha256 } from "../model/sha256.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import type { StackContext } from "./context.ts";
import type { SnapshotHeader } from "./snapshot.ts";

const VERSION = 1;

/** The version of a stack that this machine last wrote. It is filed under the lineage, the place, and the directory. */
interface Seen {
  version: number;
  lineage: string;
  serial: number;
  id: string;
  place: string;
  project?: string;
}

/** Only a safeguard rests on these notes, so a home that cannot be written does not fail a run. */
export function noteSeen(context: StackContext, { lineage, history: [{ serial, id }] }: SnapshotHeader): void {
  const seen: Seen = { version: VERSION, lineage, serial, id, place: context.store.place, project: context.project };
  try {
    mkdirSync(dirname(notePath(context, lineage)), { recursive: true, mode: 0o700 });
    for (const key of [lineage, seen.place, ...directoryKey(context), ...anyBackendKey(context)])
      writeFileAtomic(notePath(context, key), `${JSON.stringify(seen)}\n`);
  } catch {}
}

/** The serial of a lineage that this machine last wrote. */
export function seenSerial(context: StackContext, lineage: string): number {
  return readNote(context, lineage)?.serial ?? 0;
}

/** Whether this machine last wrote the lineage in another place, so that this state is a second copy of it. */
export function isCopy(context: StackContext, lineage: string): boolean {
  const seen = readNote(context, lineage);
  return seen !== undefined && seen.place !== context.store.place;
}

/** The project's name when this machine last wrote a stack of this name from this directory. */
export function lastProject(context: StackContext): string | undefined {
  return directoryKey(context).map((key) => readNote(context, key)?.project)[0];
}

/** Leaves out the project's name, so that the note is found after a rename. Empty without a directory. */
function directoryKey({ directory, backend, stack }: StackContext): string[] {
  return directory === undefined ? [] : [JSON.stringify([directory, backend.label, stack])];
}

/** Where this machine last wrote this stack from this directory, if that was in another backend. */
export function otherPlace(context: StackContext): string | undefined {
  const [seen] = anyBackendKey(context).map((key) => readNote(context, key));
  return seen && seen.serial > 0 && seen.place !== context.store.place ? seen.place : undefined;
}

/** Leaves out the backend, so that the note is found after a change of backend. Empty without a directory. */
function anyBackendKey({ directory, project, stack }: StackContext): string[] {
  return directory === undefined ? [] : [JSON.stringify({ directory, project, stack })];
}

/** Drops the notes on where a removed stack was, so that its absence brings no warning. */
export function forgetPlace(context: StackContext): void {
  try {
    if (otherPlace(context) === undefined)
      for (const key of anyBackendKey(context)) rmSync(notePath(context, key), { force: true });
    rmSync(notePath(context, context.store.place));
  } catch {}
}

/** A warning, if the stack that this machine last wrote in this place is gone, or is now another. */
export function replacedWarning(context: StackContext, header: SnapshotHeader | undefined): string | undefined {
  const seen = readNote(context, context.store.place);
  if (!seen || seen.lineage === header?.lineage || seen.serial === 0) return undefined;
  const now = header ? `has another lineage (${header.lineage})` : "is gone";
  return `the state at ${seen.place} ${now}; this machine last wrote serial ${seen.serial} of lineage ${seen.lineage} there`;
}

/** The problem, if the state does not descend from the version of it that this machine last wrote. */
export function divergence(context: StackContext, { lineage, history }: SnapshotHeader): Problem | undefined {
  const seen = readNote(context, lineage);
  if (!seen) return undefined;
  const [{ serial }] = history;
  const ancestor = history.find((version) => version.serial === seen.serial);
  if (serial >= seen.serial && (!ancestor || ancestor.id === seen.id)) return undefined;
  const { place } = context.store;
  const where = seen.place === place ? "there" : `at ${seen.place}`;
  return {
    code: ancestor ? "state_forked" : "state_rolled_back",
    message: ancestor
      ? `the state at ${place} has forked: its serial ${seen.serial} is not the one that this machine wrote ${where}`
      : `the state at ${place} was rolled back, or is an older copy: it has serial ${serial}, and this machine wrote serial ${seen.serial} ${where}`,
    hint:
      seen.place === place
        ? "Put the newer state back. If this one is right, run `cairn stack accept`; it may lack objects that the other records."
        : "Use the other state, or run `cairn stack accept` to make this one a stack of its own. Both then claim the objects that both record.",
  };
}

function readNote(context: StackContext, key: string): Seen | undefined {
  const path = notePath(context, key);
  let seen: Seen | null;
  try {
    seen = JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
  if (typeof seen?.version !== "number") return undefined;
  refuseNewer(path, seen.version, VERSION);
  return seen;
}

function notePath(context: StackContext, key: string): string {
  return join(context.keys.home, "seen", `${sha256(key).slice(0, 32)}.json`);
}
