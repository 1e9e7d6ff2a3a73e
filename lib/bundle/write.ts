import { fstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { sha256 } from "../model/sha256.ts";
import { fillFileAtomic } from "../os/atomic-file.ts";
import { hashRange, withFile } from "../os/file-bytes.ts";
import { clearAtExit } from "../os/reaper.ts";
import { closingBytes, MARK } from "./container.ts";
import { BUNDLE_FORMAT, type FileEntry, type Manifest, type Part, type ProviderEntry } from "./manifest.ts";

/** A part that is still a file on this machine, or bytes in memory. */
export type Loose<T extends Part> = Omit<T, keyof Part> & { from: string | Buffer };

export interface Contents extends Omit<Manifest, "format" | "runtime" | "files" | "providers"> {
  /** The executable, and how many of its bytes to take. */
  runtime: { from: string; size: number };
  files: Loose<FileEntry>[];
  providers: Loose<ProviderEntry>[];
}

/** Writes a bundle, which appears whole or not at all. Nothing of the time or the machine goes into it. */
export function writeBundle(out: string, contents: Contents, { sync = true } = {}): Manifest {
  mkdirSync(dirname(out), { recursive: true });
  return fillFileAtomic(out, (fd) => appendAll(fd, contents), { mode: 0o755, sync, watch: clearAtExit });
}

function appendAll(fd: number, contents: Contents): Manifest {
  const runtime = append(fd, contents.runtime.from, contents.runtime.size);
  writeFileSync(fd, MARK);
  const files = sortedBy(contents.files, ({ path }) => path).map(({ from, ...file }) => ({
    ...file,
    ...append(fd, from),
  }));
  const providers = sortedBy(contents.providers, (provider) => `${provider.package} ${provider.version}`).map(
    ({ from, ...provider }) => ({ ...provider, ...append(fd, from) }),
  );
  const manifest = { format: BUNDLE_FORMAT, ...contents, runtime, files, providers };
  writeFileSync(fd, closingBytes(manifest));
  return manifest;
}

function append(fd: number, from: string | Buffer, limit?: number): Part {
  if (typeof from !== "string") {
    writeFileSync(fd, from);
    return { size: from.length, sha256: sha256(from) };
  }
  let size = 0;
  const copy = (piece: Buffer): void => {
    writeFileSync(fd, piece);
    size += piece.length;
  };
  const hash = withFile(from, (source) =>
    hashRange(source, { offset: 0, size: limit ?? fstatSync(source).size }, copy),
  );
  return { size, sha256: hash };
}

/** By code unit, which no locale changes. */
function sortedBy<T>(items: T[], key: (item: T) => string): T[] {
  return items.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
}
