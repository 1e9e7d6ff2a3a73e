import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as files from "node:fs/promises";
import { dirname, join } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { tryLockFile } from "../os/file-lock.ts";
import { flushDriveCache } from "../os/full-sync.ts";
import { type Holder, isKnownDead, parseHolder } from "./holder.ts";
import { type Backend, nameOfStep, pathStep, type StackStore, type StoredStack, type StoreWriter } from "./store.ts";

/** The calls by which state reaches the disk. Tests pass one that loses power, fills up or is slow. */
type Disk = Pick<typeof files, "open" | "rename" | "rm" | "mkdir">;

const SNAPSHOT = "snapshot.jsonl";
const JOURNAL = "journal";
const HISTORY = "history";
const DRAFT = ".draft";

/** Stacks in a directory, each in `<project>/<stack>/`. */
export function localBackend(root: string, disk: Disk = files): Backend {
  return {
    label: root,
    shared: false,
    async stacks(project) {
      const dir = join(root, pathStep(project));
      const steps = (await unlessMissing(dir, files.readdir(dir))) ?? [];
      return steps.filter((step) => existsSync(join(dir, step, SNAPSHOT))).flatMap((step) => nameOfStep(step) ?? []);
    },
    store: (project, stack) => new LocalStore(join(root, pathStep(project)), pathStep(stack), disk),
    async [Symbol.asyncDispose]() {},
  };
}

class LocalStore implements StackStore {
  readonly place: string;
  readonly #disk: Disk;
  /** It lies outside the stack's directory and is never removed, or two runs could lock two files of one name. */
  readonly #lockPath: string;

  constructor(projectDir: string, step: string, disk: Disk) {
    this.place = join(projectDir, step);
    this.#lockPath = join(projectDir, ".locks", step);
    this.#disk = disk;
  }

  async exists(): Promise<boolean> {
    return existsSync(join(this.place, SNAPSHOT));
  }

  async read(): Promise<StoredStack> {
    // In this order, a writer in between leaves the journal older than the snapshot, and never newer.
    const journal = (await this.#read(JOURNAL)) ?? Buffer.alloc(0);
    return { journal, snapshot: await this.#read(SNAPSHOT) };
  }

  async archived(): Promise<string[]> {
    const dir = join(this.place, HISTORY);
    return ((await unlessMissing(dir, files.readdir(dir))) ?? []).filter((name) => !name.startsWith("."));
  }

  readArchived(name: string): Promise<Buffer | undefined> {
    return this.#read(join(HISTORY, name));
  }

  async holder(): Promise<Holder | undefined> {
    const holder = parseHolder((await unlessMissing(this.#lockPath, files.readFile(this.#lockPath, "utf8"))) ?? "");
    if (!holder || isKnownDead(holder)) return undefined;
    try {
      using lock = tryLockFile(this.#lockPath);
      return lock ? undefined : holder;
    } catch {
      // A reader with no right to write cannot probe the lock, and goes by the name in it.
      return holder;
    }
  }

  async tryLock(holder: Holder): Promise<StoreWriter | undefined> {
    let lock: Disposable | undefined;
    try {
      await makeDirectory(this.#disk, dirname(this.place));
      mkdirSync(dirname(this.#lockPath), { recursive: true });
      lock = tryLockFile(this.#lockPath);
      if (!lock) return undefined;
      parseHolder(readFileSync(this.#lockPath, "utf8"));
      writeFileSync(this.#lockPath, JSON.stringify(holder));
    } catch (error) {
      lock?.[Symbol.dispose]();
      throw diskFault("write", this.#lockPath, error);
    }
    return new LocalWriter(this.place, this.#disk, () => {
      using _ = lock;
      if (existsSync(this.#lockPath)) writeFileSync(this.#lockPath, "");
    });
  }

  #read(name: string): Promise<Buffer | undefined> {
    const path = join(this.place, name);
    return unlessMissing(path, files.readFile(path));
  }
}

class LocalWriter implements StoreWriter {
  readonly #dir: string;
  readonly #disk: Disk;
  readonly #release: () => void;
  #journal: files.FileHandle | undefined;

  constructor(dir: string, disk: Disk, release: () => void) {
    this.#dir = dir;
    this.#disk = disk;
    this.#release = release;
  }

  append(record: Buffer): Promise<void> {
    return this.#writing(JOURNAL, async (path) => {
      if (!this.#journal) {
        await this.#disk.rm(path, { force: true });
        this.#journal = await this.#disk.open(path, "ax");
        await syncDirectory(this.#disk, this.#dir);
      }
      await writeAll(this.#journal, record);
      await this.#journal.datasync();
      flushDriveCache(this.#journal.fd);
      // Writes to a file that was removed still succeed, and reach nobody.
      if (!existsSync(path)) throw new Error("it was removed during the run");
    });
  }

  async publish(name: string, snapshot: Buffer): Promise<void> {
    await this.archive(name, snapshot);
    await this.#replace(SNAPSHOT, snapshot);
    await this.#dropJournal();
  }

  archive(name: string, bytes: Buffer): Promise<void> {
    return this.#replace(join(HISTORY, name), bytes);
  }

  async discard(names: string[]): Promise<void> {
    for (const name of names) await this.#writing(join(HISTORY, name), (path) => this.#disk.rm(path, { force: true }));
  }

  async remove(): Promise<void> {
    await this.#dropJournal();
    await this.#writing(SNAPSHOT, async (path) => {
      await this.#disk.rm(path, { force: true });
      await this.#disk.rm(this.#dir, { recursive: true, force: true });
      await syncDirectory(this.#disk, dirname(this.#dir));
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    try {
      await this.#journal?.close();
    } finally {
      this.#release();
    }
  }

  #dropJournal(): Promise<void> {
    return this.#writing(JOURNAL, async (path) => {
      await this.#journal?.close();
      this.#journal = undefined;
      await this.#disk.rm(path, { force: true });
    });
  }

  #replace(name: string, bytes: Buffer): Promise<void> {
    return this.#writing(name, async (path) => {
      const draft = join(dirname(path), DRAFT);
      await makeDirectory(this.#disk, dirname(path));
      const file = await this.#disk.open(draft, "w");
      try {
        await writeAll(file, bytes);
        await file.sync();
        flushDriveCache(file.fd);
      } catch (error) {
        rmSync(draft, { force: true });
        throw error;
      } finally {
        await file.close();
      }
      await this.#disk.rename(draft, path);
      await syncDirectory(this.#disk, dirname(path));
    });
  }

  async #writing(name: string, work: (path: string) => Promise<void>): Promise<void> {
    const path = join(this.#dir, name);
    try {
      await work(path);
    } catch (error) {
      throw diskFault("write", path, error);
    }
  }
}

async function writeAll(file: files.FileHandle, bytes: Buffer): Promise<void> {
  for (let at = 0; at < bytes.length; ) at += (await file.write(bytes, at, bytes.length - at)).bytesWritten;
}

/** A new directory survives a power loss only once its parent is synced. */
async function makeDirectory(disk: Disk, path: string): Promise<void> {
  if (existsSync(path)) return;
  await makeDirectory(disk, dirname(path));
  await disk.mkdir(path, { recursive: true });
  await syncDirectory(disk, dirname(path));
}

async function syncDirectory(disk: Disk, path: string): Promise<void> {
  const dir = await disk.open(path, "r");
  try {
    await dir.sync();
    flushDriveCache(dir.fd);
  } finally {
    await dir.close();
  }
}

async function unlessMissing<T>(path: string, reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw diskFault("read", path, error);
  }
}

function diskFault(verb: "read" | "write", path: string, error: unknown): CairnError {
  if (error instanceof CairnError) return error;
  return new CairnError({
    code: verb === "read" ? "state_read_failed" : "state_write_failed",
    message: `cannot ${verb} the state at ${path}: ${messageOf(error)}`,
    hint: "Check the directory's permissions and the free space on its disk.",
  });
}
