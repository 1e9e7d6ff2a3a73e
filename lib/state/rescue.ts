// When the journal can't be written, the results of the steps under way go into a rescue file on this machine. The
// next run here applies that file to the state, so that no object which was created goes unrecorded.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Entry } from "../ledger/journal.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { CairnError, messageOf } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import type { ResourceState } from "../model/resource.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { type EncryptedDocument, encryptDocument, openDocument } from "../secrets/document.ts";
import { Keyring } from "../secrets/keyring.ts";
import { parseWrappedKey } from "../secrets/wrapped-key.ts";
import type { StackContext } from "./context.ts";

const FORMAT = "cairn-rescue";
const VERSION = 1;
const SUFFIX = ".json";

/** What a run could not get into its journal. */
interface Rescue {
  /** The IDs of the snapshot that the journal continued, and of the run. */
  base: string;
  run: string;
  calls: Entry[][];
}

/**
 * Writes the rescue file into the first directory that takes it.
 * @returns its path
 */
export function saveRescue(context: StackContext, keyring: Keyring, lineage: string, rescue: Rescue): string {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, content: encrypted(context, keyring, rescue) });
  let failure: unknown;
  for (const dir of context.rescueDirs) {
    const path = join(dir, `${lineage}.${rescue.run}${SUFFIX}`);
    try {
      mkdirSync(dir, { recursive: true, mode: 0o700 });
      if (!isOwn(dir)) throw new Error(`${dir} belongs to another user`);
      writeFileAtomic(path, `${text}\n`, { mode: 0o600, sync: true });
      return path;
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

/** If the stack's key can't be used, this machine's default key encrypts the file, so that no result is lost. */
function encrypted({ keys }: StackContext, keyring: Keyring, rescue: Rescue): EncryptedDocument<Rescue> {
  try {
    return encryptDocument(keyring, rescue);
  } catch {
    return encryptDocument(new Keyring({ ...keys, env: {}, automatic: true }), rescue);
  }
}

/** The paths of the rescue files that runs on this machine have left for a stack. */
export function findRescues(context: StackContext, lineage: string): string[] {
  return context.rescueDirs.filter(isOwn).flatMap((dir) =>
    readdirSync(dir)
      .filter((name) => name.startsWith(`${lineage}.`) && name.endsWith(SUFFIX))
      .map((name) => join(dir, name)),
  );
}

/** Gets from the key services what {@link readRescue} will need. That function reports what is wrong with a file. */
export async function unlockRescues(context: StackContext, lineage: string | undefined): Promise<void> {
  for (const path of lineage === undefined ? [] : findRescues(context, lineage)) {
    try {
      const { key } = JSON.parse(readFileSync(path, "utf8")).content;
      if (key) await new Keyring(context.keys).adopt(parseWrappedKey(key, path)).unlock();
    } catch {}
  }
}

/** @throws `rescue_damaged`, `format_too_new`, and the errors of a missing key. */
export function readRescue(context: StackContext, path: string): Rescue {
  const what = `the rescue file ${path}`;
  try {
    const stored: { version: number; content: EncryptedDocument<Rescue> } = JSON.parse(readFileSync(path, "utf8"));
    refuseNewer(what, stored.version, VERSION);
    const rescue = openDocument(new Keyring(context.keys), stored.content, what);
    if (!rescue.calls.every(Array.isArray)) throw new Error("it holds no results");
    return rescue;
  } catch (error) {
    if (error instanceof CairnError) throw error;
    throw new CairnError({
      code: "rescue_damaged",
      message: `cannot read ${what}: ${messageOf(error)}`,
      hint: "Move it away. `cairn recover` then lists the creates whose results it held.",
    });
  }
}

/**
 * Applies a rescue. If other runs have written since, only the results of its own steps that are still open count.
 * @returns the objects that it recorded and the state still lacks
 */
export function applyRescue(ledger: Ledger, rescue: Rescue, overtaken: boolean): ResourceState[] {
  const unplaced: ResourceState[] = [];
  for (const call of rescue.calls) {
    const puts = call.flatMap((entry) => (entry.op === "put" ? [entry.resource] : []));
    const ends = call.flatMap((entry) => (entry.op === "end" ? [entry.key] : []));
    const isOpen = (key: number): boolean => {
      const intent = ledger.intent(key);
      return intent?.run === rescue.run && puts.every((put) => put.key !== key || put.urn === intent.resource.urn);
    };
    if (!overtaken || (ends.length > 0 && ends.every(isOpen))) for (const entry of call) ledger.apply(entry);
    else if (ends.length > 0) {
      unplaced.push(...puts.filter((put) => !ledger.all(put.urn).some((held) => held.id === put.id)));
    }
  }
  return unplaced;
}

function isOwn(dir: string): boolean {
  return existsSync(dir) && statSync(dir).isDirectory() && statSync(dir).uid === process.getuid?.();
}
