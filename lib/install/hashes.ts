import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { hashFile } from "../os/file-bytes.ts";
import { cairnHome } from "../os/home.ts";
import { filesThroughLinks } from "../os/paths.ts";

/**
 * A hash with its scheme. `zh:` is of an archive and `h1:` of the files in it, both as Terraform has them;
 * `exe:` is of a Pulumi plugin's executable.
 */
export type Hash = string;

/** A smaller file is hashed each time: that is quick, and its timestamps may not show a quick edit. */
const REMEMBER_FROM_BYTES = 2 ** 20;

export function isHash(text: string): boolean {
  return /^(?:(?:zh|exe):[0-9a-f]{64}|h1:[A-Za-z0-9+/]{43}=)$/.test(text);
}

export function schemeOf(hash: Hash): string {
  return hash.slice(0, hash.indexOf(":"));
}

/** A file's SHA-256 in hex. A large file is read once, and again only when its size, times or inode change. */
export function fileDigest(path: string): string {
  const memo = memoOf(path);
  if (memo) {
    try {
      const [signature, digest = ""] = readFileSync(memo.path, "utf8").split("\n");
      if (signature === memo.signature && /^[0-9a-f]{64}$/.test(digest)) return digest;
    } catch {
      // It has not been hashed before.
    }
  }
  const digest = hashFile(path);
  if (memo) keep(memo, digest);
  return digest;
}

/** Records the digest of a file that was hashed while it was written. */
export function rememberDigest(path: string, digest: string): void {
  const memo = memoOf(path);
  if (memo) keep(memo, digest);
}

interface Memo {
  path: string;
  signature: string;
}

/** The change time is in the signature because, unlike the modification time, it can't be set back. */
function memoOf(path: string): Memo | undefined {
  const { dev, ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
  if (size < REMEMBER_FROM_BYTES) return undefined;
  return { path: join(cairnHome(), "digests", `${dev}-${ino}`), signature: `v1 ${size} ${mtimeNs} ${ctimeNs}` };
}

function keep(memo: Memo, digest: string): void {
  try {
    mkdirSync(dirname(memo.path), { recursive: true });
    writeFileAtomic(memo.path, `${memo.signature}\n${digest}\n`);
  } catch {
    // Under a read-only home, each run hashes again.
  }
}

export function directoryHash(dir: string): Hash {
  return contentHash(new Map(filesThroughLinks(dir).map((path) => [relative(dir, path), fileDigest(path)])));
}

/** The `h1:` hash of files, given their digests by name. */
export function contentHash(digests: Map<string, string>): Hash {
  const names = [...digests.keys()].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const listing = names.map((name) => `${digests.get(name)}  ${name}\n`).join("");
  return `h1:${createHash("sha256").update(listing).digest("base64")}`;
}

/**
 * Compares a package's hashes with those that are wanted. Each scheme on both sides must have a hash in common.
 * `unverifiable` means that no scheme is on both sides.
 */
export function compareHashes(actual: Hash[], wanted: Hash[]): "match" | "unverifiable" | { wrong: Hash } {
  const schemes = new Set(wanted.map(schemeOf));
  const comparable = actual.filter((hash) => schemes.has(schemeOf(hash)));
  const agreed = new Set(comparable.filter((hash) => wanted.includes(hash)).map(schemeOf));
  const wrong = comparable.find((hash) => !agreed.has(schemeOf(hash)));
  if (wrong !== undefined) return { wrong };
  return comparable.length > 0 ? "match" : "unverifiable";
}
