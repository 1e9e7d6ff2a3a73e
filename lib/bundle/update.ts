/**
 * An update rebuilds one bundle from another:
 *
 *     UPDATE_MARK | header (JSON) | blocks | SHA-256 of all before it
 *
 * The header and each block come after their size (4 bytes, big-endian). A block is a Zstandard frame of whole
 * instructions. Nothing in an update is trusted: every size is checked before a byte of it is written.
 */
import { createHash } from "node:crypto";
import { fstatSync, statfsSync, writeFileSync } from "node:fs";
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { CairnError, codeOf } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import { hashRange, type Range, readPieces, readRange } from "../os/file-bytes.ts";
import { type Bundle, checkWhole, readBundle } from "./container.ts";
import { deltaOf, LARGEST_CHUNK } from "./delta.ts";
import { isPart, type Part } from "./manifest.ts";
import { isText, optional, shape } from "./shapes.ts";

export const UPDATE_MARK: Buffer = Buffer.from("\0cairn update\0\r\n");
const FORMAT = 1;
const BLOCK_BYTES = 4 * LARGEST_CHUNK;
const CHECKSUM_BYTES = 32;

/** An instruction is its kind, an offset in the base and a size, the last two of 6 bytes. New bytes follow it. */
const INSTRUCTION_BYTES = 13;
const [COPY, ADD] = [0, 1];

export interface BundleName {
  project: string;
  release?: string;
  id: string;
}

export interface UpdateHeader {
  format: number;
  base: BundleName;
  /** The size and SHA-256 are of the whole file. */
  target: BundleName & Part;
  /** Of the whole target, as its `.sig` file holds it. */
  signature?: string;
}

/** An open update that matches its checksum. */
export interface Update {
  fd: number;
  header: UpdateHeader;
  blocks: Range;
}

const isBundleName = shape({ project: isText, release: optional(isText), id: isText });
const isHeader = shape({
  format: (value) => value === FORMAT,
  base: isBundleName,
  target: (value) => isBundleName(value) && isPart(value),
  signature: optional(isText),
});

export function bundleName({ id, manifest: { project, release } }: Bundle): BundleName {
  return { project, release, id };
}

export function describeBundle({ project, release, id }: BundleName): string {
  return `${project}${release === undefined ? "" : ` release ${release}`} (id ${id.slice(0, 12)})`;
}

export function isUpdate(fd: number): boolean {
  return readRange(fd, { offset: 0, size: UPDATE_MARK.length }).equals(UPDATE_MARK);
}

export function writeUpdate(fd: number, base: Bundle, target: Bundle, signature: string | undefined): UpdateHeader {
  const { size } = fstatSync(target.fd);
  const whole = { ...bundleName(target), size, sha256: hashRange(target.fd, { offset: 0, size }) };
  const header: UpdateHeader = { format: FORMAT, base: bundleName(base), target: whole, signature };
  const checksum = createHash("sha256");
  const write = (bytes: Buffer): void => {
    checksum.update(bytes);
    writeFileSync(fd, bytes);
  };
  const writeSized = (bytes: Buffer): void => {
    const prefix = Buffer.alloc(4);
    prefix.writeUInt32BE(bytes.length);
    write(prefix);
    write(bytes);
  };
  write(UPDATE_MARK);
  writeSized(Buffer.from(JSON.stringify(header)));
  const block = Buffer.alloc(BLOCK_BYTES);
  let used = 0;
  const flush = (): void => {
    writeSized(zstdCompressSync(block.subarray(0, used)));
    used = 0;
  };
  for (const piece of deltaOf(base, target)) {
    const isNew = Buffer.isBuffer(piece);
    if (used + INSTRUCTION_BYTES + (isNew ? piece.length : 0) > BLOCK_BYTES) flush();
    used = block.writeUInt8(isNew ? ADD : COPY, used);
    used = block.writeUIntBE(isNew ? 0 : piece.offset, used, 6);
    used = block.writeUIntBE(isNew ? piece.length : piece.size, used, 6);
    if (isNew) used += piece.copy(block, used);
  }
  flush();
  writeFileSync(fd, checksum.digest());
  return header;
}

function damaged(what: string): CairnError {
  const hint = "Copy it again from where it was built.";
  return new CairnError({ code: "update_damaged", message: `this update is damaged: ${what}`, hint });
}

/** @throws `update_damaged`, `format_too_new` */
export function readUpdate(fd: number): Update {
  if (!isUpdate(fd)) throw damaged("it does not begin as an update does");
  const end = fstatSync(fd).size - CHECKSUM_BYTES;
  const stated = readRange(fd, { offset: Math.max(0, end), size: CHECKSUM_BYTES }).toString("hex");
  if (hashRange(fd, { offset: 0, size: end }) !== stated) throw damaged("it is cut short, or a byte of it was changed");
  const json = readSized(fd, UPDATE_MARK.length, end);
  let header: UpdateHeader | null;
  try {
    header = JSON.parse(json.toString());
  } catch {
    throw damaged("its header is not JSON");
  }
  if (typeof header?.format === "number") refuseNewer("this update", header.format, FORMAT);
  if (!header || !isHeader(header)) throw damaged("its header is malformed");
  const offset = UPDATE_MARK.length + 4 + json.length;
  return { fd, header, blocks: { offset, size: end - offset } };
}

function readSized(fd: number, offset: number, end: number): Buffer {
  const size = offset + 4 <= end ? readRange(fd, { offset, size: 4 }).readUInt32BE() : Number.POSITIVE_INFINITY;
  if (size > 2 * BLOCK_BYTES || offset + 4 + size > end) throw damaged("a part of it has an impossible size");
  return readRange(fd, { offset: offset + 4, size });
}

/**
 * What an update states of its size is not to be trusted either, and must not fill the disk that holds the state.
 * @throws `unwritable_file`
 */
export function requireRoom({ header: { target } }: Update, directory: string): void {
  const { bavail, bsize, blocks } = statfsSync(directory);
  // Some file systems give no sizes.
  if (blocks === 0 || target.size <= bavail * bsize) return;
  const message = `${directory} has no room for the ${target.size} bytes that the update makes`;
  throw new CairnError({ code: "unwritable_file", message, hint: '"cache prune" may free some.' });
}

/** @throws `wrong_base` */
export function requireBase({ header }: Update, base: Bundle): void {
  if (base.id === header.base.id) return;
  const [needed, given] = [describeBundle(header.base), describeBundle(bundleName(base))];
  throw new CairnError({
    code: "wrong_base",
    message: `this update applies to ${needed}, not to ${given}`,
    hint:
      base.id === header.target.id
        ? "This bundle is the one that the update makes."
        : "Apply it to that bundle, or ask the sender for an update from this one.",
  });
}

/**
 * Writes the update's target, and never more than its stated size. Gives it, with every byte checked.
 * @throws `update_damaged`, and `bundle_damaged` for a base that is not as it was built.
 */
export function applyUpdate(out: number, { fd, header: { target }, blocks }: Update, base: Bundle): Bundle {
  const hash = createHash("sha256");
  const write = (bytes: Buffer): void => {
    hash.update(bytes);
    writeFileSync(out, bytes);
  };
  const baseSize = fstatSync(base.fd).size;
  const end = blocks.offset + blocks.size;
  let written = 0;
  for (let next = blocks.offset; next < end; ) {
    const packed = readSized(fd, next, end);
    next += 4 + packed.length;
    const block = unpacked(packed);
    for (let at = 0; at < block.length; ) {
      if (at + INSTRUCTION_BYTES > block.length) throw damaged("an instruction is cut short");
      const [kind, offset, size] = [block[at], block.readUIntBE(at + 1, 6), block.readUIntBE(at + 7, 6)];
      at += INSTRUCTION_BYTES;
      written += size;
      if (written > target.size) throw damaged(`it expands past its stated size of ${target.size} bytes`);
      if (kind === COPY && size > 0 && offset + size <= baseSize) readPieces(base.fd, { offset, size }, write);
      else if (kind === ADD && size > 0 && at + size <= block.length) {
        write(block.subarray(at, at + size));
        at += size;
      } else throw damaged("an instruction is malformed");
    }
  }
  if (written === target.size && hash.digest("hex") === target.sha256) return statedBundle(out, target);
  blaming("the bundle that it is applied to", "bundle_damaged", () => checkWhole(base));
  throw damaged("what it makes does not match its checksum");
}

/** The header is what people are shown, so it must name the bundle that was made. */
function statedBundle(fd: number, stated: BundleName): Bundle {
  return blaming("the bundle that it makes", "update_damaged", () => {
    const bundle = readBundle(fd);
    const { project, release, id } = bundle ? bundleName(bundle) : ({} as Partial<BundleName>);
    if (!bundle || project !== stated.project || release !== stated.release || id !== stated.id) {
      throw damaged("what it makes is not the bundle that it names");
    }
    checkWhole(bundle);
    return bundle;
  });
}

/** Says which bundle `check` finds damaged. */
function blaming<T>(which: string, code: "bundle_damaged" | "update_damaged", check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof CairnError) || error.code !== "bundle_damaged") throw error;
    const message = error.message.replace("this bundle", `this update can't be used, since ${which}`);
    throw new CairnError({ ...error.problems[0], code, message });
  }
}

function unpacked(block: Buffer): Buffer {
  try {
    return zstdDecompressSync(block, { maxOutputLength: BLOCK_BYTES });
  } catch (error) {
    const tooLarge = codeOf(error) === "ERR_BUFFER_TOO_LARGE";
    throw damaged(tooLarge ? `a block expands past its size of ${BLOCK_BYTES} bytes` : "a block can't be decompressed");
  }
}
