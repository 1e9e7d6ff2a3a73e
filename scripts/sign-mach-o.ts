/**
 * Gives a macOS executable an ad hoc code signature: a hash of each page, and no identity. Bun does that for arm64, but
 * on x64 it leaves its own signature in place, which no longer matches the file.
 */
import { createHash } from "node:crypto";

const [LC_SEGMENT_64, LC_CODE_SIGNATURE] = [0x19, 0x1d];
const PAGE = 4096;
const IDENTIFIER = "a.out\0";
/** The sizes of the blob that holds the signature, and of its one code directory, up to the identifier. */
const [OUTER, DIRECTORY] = [20, 88];

/** The offset of each load command. */
function loadCommands(file: Buffer): number[] {
  const offsets: number[] = [];
  for (let at = 32; offsets.length < file.readUInt32LE(16); at += file.readUInt32LE(at + 4)) offsets.push(at);
  return offsets;
}

/** The file with a new signature in place of the one at its end. */
export function signedAdHoc(original: Buffer): Buffer {
  const command = (kind: number, name = ""): number => {
    const found = loadCommands(original).find(
      (at) => original.readUInt32LE(at) === kind && original.toString("latin1", at + 8, at + 8 + name.length) === name,
    );
    if (found === undefined) throw new Error(`the executable has no load command ${kind} ${name}`);
    return found;
  };
  const [slot, text, linkEdit] = [
    command(LC_CODE_SIGNATURE),
    command(LC_SEGMENT_64, "__TEXT\0"),
    command(LC_SEGMENT_64, "__LINKEDIT\0"),
  ];
  const codeSize = original.readUInt32LE(slot + 8);
  const pages = Math.ceil(codeSize / PAGE);
  const hashesAt = DIRECTORY + IDENTIFIER.length;
  const size = OUTER + hashesAt + pages * 32;
  const file = Buffer.concat([original.subarray(0, codeSize), Buffer.alloc(size)]);

  file.writeUInt32LE(size, slot + 12);
  const linkEditSize = file.length - Number(file.readBigUInt64LE(linkEdit + 40));
  file.writeBigUInt64LE(BigInt(Math.ceil(linkEditSize / 16384) * 16384), linkEdit + 32);
  file.writeBigUInt64LE(BigInt(linkEditSize), linkEdit + 48);

  const outer = [0xfade0cc0, size, 1, 0, OUTER];
  // Magic, length, version, flags (ad hoc, made by a linker), two offsets, two counts, the size, and SHA-256 of 4 kB.
  const directory = [0xfade0c02, size - OUTER, 0x20400, 0x20002, hashesAt, DIRECTORY, 0, pages, codeSize, 0x2002000c];
  for (const [index, word] of [...outer, ...directory].entries()) file.writeUInt32BE(word, codeSize + index * 4);
  const start = codeSize + OUTER;
  // The executable segment's offset and size, and the flag for a main program.
  const segment = [file.readBigUInt64LE(text + 40), file.readBigUInt64LE(text + 48), 1n];
  for (const [index, value] of segment.entries()) file.writeBigUInt64BE(value, start + 64 + index * 8);
  file.write(IDENTIFIER, start + DIRECTORY);
  for (let page = 0; page < pages; page++) {
    const bytes = file.subarray(page * PAGE, Math.min((page + 1) * PAGE, codeSize));
    createHash("sha256")
      .update(bytes)
      .digest()
      .copy(file, start + hashesAt + page * 32);
  }
  return file;
}
