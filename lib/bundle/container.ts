import { fstatSync } from "node:fs";
import { sha256 } from "../model/sha256.ts";
import { hashRange, type Range, readRange } from "../os/file-bytes.ts";
import { inspectExecutable } from "./executable.ts";
import { damaged, type FileEntry, type Manifest, type Part, type ProviderEntry, parseManifest } from "./manifest.ts";

/**
 * A bundle is Cairn's executable with more bytes after it:
 *
 *     runtime | MARK | files | providers | manifest (JSON) | its size (4 bytes, big-endian) | its SHA-256 | MARK
 *
 * The first mark tells a bundle that was cut short from a plain executable.
 */
/** It follows a bundle's runtime, and ends the bundle. `os/start-up.ts` relies on its last byte. */
export const MARK: Buffer = Buffer.from("\0cairn bundle\0\r\n");

const TRAILER_BYTES = 4 + 32 + MARK.length;
const MOST_MANIFEST_BYTES = 256 << 20;

/** An open bundle whose manifest is sound. Its parts are not yet checked. */
export interface Bundle {
  fd: number;
  /** The SHA-256 of the manifest, and so of all that the bundle holds. */
  id: string;
  manifest: Manifest;
  files: (FileEntry & Range)[];
  providers: (ProviderEntry & Range)[];
}

/** The last bytes of a bundle with this manifest. */
export function closingBytes(manifest: Manifest): Buffer {
  const json = Buffer.from(JSON.stringify(manifest));
  const size = Buffer.alloc(4);
  size.writeUInt32BE(json.length);
  return Buffer.concat([json, size, Buffer.from(sha256(json), "hex"), MARK]);
}

/**
 * The bundle in an open file, or undefined if the file is no bundle.
 * @throws `bundle_damaged`, `format_too_new`
 */
export function readBundle(fd: number): Bundle | undefined {
  const trailerAt = fstatSync(fd).size - TRAILER_BYTES;
  const trailer = readRange(fd, { offset: Math.max(0, trailerAt), size: TRAILER_BYTES });
  if (trailerAt < 0 || !trailer.subarray(-MARK.length).equals(MARK)) {
    if (hasMark(fd, inspectExecutable(fd)?.end)) throw damaged("it is cut short, or its end was changed");
    return undefined;
  }
  const size = trailer.readUInt32BE(0);
  const id = trailer.toString("hex", 4, 36);
  const fits = size <= Math.min(trailerAt, MOST_MANIFEST_BYTES);
  const json = fits ? readRange(fd, { offset: trailerAt - size, size }) : undefined;
  if (!json || sha256(json) !== id) throw damaged("its manifest does not match its checksum");
  const manifest = parseManifest(json.toString());

  let next = manifest.runtime.size + MARK.length;
  const locate = <T extends Part>(entry: T): T & Range => {
    next += entry.size;
    return { ...entry, offset: next - entry.size };
  };
  const bundle = { fd, id, manifest, files: manifest.files.map(locate), providers: manifest.providers.map(locate) };
  if (next !== trailerAt - size || !hasMark(fd, manifest.runtime.size)) {
    throw damaged("its parts are not where its manifest says");
  }
  return bundle;
}

function hasMark(fd: number, offset: number | undefined): boolean {
  return offset !== undefined && readRange(fd, { offset, size: MARK.length }).equals(MARK);
}

/**
 * Reads a part, giving each piece to `take`.
 * @throws `bundle_damaged` after the last piece, so nothing may use the pieces before it returns.
 */
export function checkPart(bundle: Bundle, part: Part & Range, name: string, take?: (piece: Buffer) => void): void {
  if (hashRange(bundle.fd, part, take) !== part.sha256) throw damaged(`${name} does not match its checksum`);
}

export function providerLabel(provider: ProviderEntry): string {
  return `the provider ${provider.package}`;
}

/** @throws `bundle_damaged` if any byte of the bundle is not as it was built. */
export function checkWhole(bundle: Bundle): void {
  for (const file of bundle.files) checkPart(bundle, file, file.path);
  for (const provider of bundle.providers) checkPart(bundle, provider, providerLabel(provider));
  checkPart(bundle, { ...bundle.manifest.runtime, offset: 0 }, "Cairn's own executable");
}
