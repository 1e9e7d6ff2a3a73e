/**
 * Describes a bundle as stretches to copy from an older one, and new bytes. A part that the older one has is found by
 * its hash, unread. A changed part is cut into chunks at places that its content decides, so that an insertion moves no
 * later cut, and is compared with the older part of the same name.
 */
import { createHash } from "node:crypto";
import { fstatSync, readSync } from "node:fs";
import type { Range } from "../os/file-bytes.ts";
import { type Bundle, MARK } from "./container.ts";

/** A range of the base, or bytes that are valid until the next piece is asked for. */
export type Piece = Range | Buffer;

export const LARGEST_CHUNK: number = 1 << 19;

/** A fixed random number for each value of a byte. */
const GEAR = Int32Array.from({ length: 256 }, (_, byte) =>
  createHash("sha256").update(Buffer.of(byte)).digest().readInt32BE(),
);

interface Section extends Range {
  name: string;
  sha256?: string;
}

/** All of a bundle's bytes, in order. */
function sectionsOf({ fd, manifest: { runtime }, files, providers }: Bundle): Section[] {
  const parts: Section[] = [
    { ...runtime, name: "runtime", offset: 0 },
    { name: "mark", offset: runtime.size, size: MARK.length },
    ...files.map((file) => ({ ...file, name: `file ${file.path}` })),
    ...providers.map((provider) => ({ ...provider, name: `provider ${provider.package}` })),
  ];
  const end = parts.reduce((sum, { size }) => sum + size, 0);
  return [...parts, { name: "manifest", offset: end, size: fstatSync(fd).size - end }];
}

/** The pieces that, one after another, make `target`. Neighbouring ranges are joined. */
export function* deltaOf(base: Bundle, target: Bundle): Generator<Piece> {
  let run: Range | undefined;
  for (const piece of piecesOf(base, target)) {
    if (run && !Buffer.isBuffer(piece) && run.offset + run.size === piece.offset) {
      run.size += piece.size;
      continue;
    }
    if (run) yield run;
    run = Buffer.isBuffer(piece) ? undefined : { offset: piece.offset, size: piece.size };
    if (!run) yield piece;
  }
  if (run) yield run;
}

function* piecesOf(base: Bundle, target: Bundle): Generator<Piece> {
  const older = sectionsOf(base);
  const byName = new Map(older.map((section) => [section.name, section]));
  const byHash = new Map(older.map((section) => [section.sha256, section]));
  const buffer = Buffer.alloc(2 * LARGEST_CHUNK);
  const keyOf = (chunk: Buffer): string => createHash("sha256").update(chunk).digest("base64");
  for (const section of sectionsOf(target)) {
    if (section.size === 0) continue;
    const namesake = byName.get(section.name);
    // Of several equal parts, the one of the same name is best: it continues the range before it.
    const same = section.sha256 && (namesake?.sha256 === section.sha256 ? namesake : byHash.get(section.sha256));
    if (same) {
      yield same;
      continue;
    }
    // Chunks grow with the part, from 2 kB to 64 kB, which keeps the index of a large part small.
    const bits = Math.min(16, Math.max(11, Math.ceil(Math.log2(Math.max(section.size, namesake?.size ?? 0))) - 15));
    const known = new Map<string, number>();
    if (namesake) {
      for (const [offset, chunk] of chunksOf(base.fd, namesake, bits, buffer)) known.set(keyOf(chunk), offset);
    }
    for (const [, chunk] of chunksOf(target.fd, section, bits, buffer)) {
      const offset = known.size > 0 ? known.get(keyOf(chunk)) : undefined;
      yield offset === undefined ? chunk : { offset, size: chunk.length };
    }
  }
}

/** Chunks of about 2^bits bytes, each with its offset in the file. They are views of `buffer`. */
function* chunksOf(fd: number, range: Range, bits: number, buffer: Buffer): Generator<[number, Buffer]> {
  const end = range.offset + range.size;
  for (let offset = range.offset; offset < end; ) {
    const filled = readSync(fd, buffer, 0, Math.min(buffer.length, end - offset), offset);
    if (filled === 0) throw new Error("a bundle became shorter while it was read");
    const isLast = offset + filled === end;
    let at = 0;
    do {
      const cut = nextCut(buffer, at, Math.min(filled, at + (8 << bits)), bits);
      yield [offset + at, buffer.subarray(at, cut)];
      at = cut;
    } while (isLast ? at < filled : at + LARGEST_CHUNK <= filled);
    offset += at;
  }
}

/** The first place where a rolling hash of the last 32 bytes begins with `bits` zeros. */
function nextCut(bytes: Buffer, start: number, limit: number, bits: number): number {
  for (let at = start + (1 << (bits - 2)), hash = 0; at < limit; at++) {
    hash = ((hash << 1) + (GEAR[bytes[at] ?? 0] ?? 0)) | 0;
    if (hash >>> (32 - bits) === 0) return at + 1;
  }
  return limit;
}
