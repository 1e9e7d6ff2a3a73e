import { createHash } from "node:crypto";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** Little-endian fields, each `[size, value]`. */
function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([size, value]) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntLE(value, 0, size);
      return bytes;
    }),
  );
}

/** A zip of files by name, with any names at all. A value is the content, or `{ link }`. */
export function zip(files) {
  const [bodies, index] = [[], []];
  let offset = 0;
  for (const [path, file] of Object.entries(files)) {
    const link = typeof file.link === "string" ? file.link : undefined;
    const [name, content] = [Buffer.from(path), Buffer.from(link ?? file)];
    const packed = deflateRawSync(content, { level: 1 });
    const mode = link === undefined ? 0o100644 : 0o120777;
    const sizes = fields([4, crc32(content)], [4, packed.length], [4, content.length], [2, name.length], [2, 0]);
    const shared = Buffer.concat([fields([2, 20], [2, 0x800], [2, 8], [2, 0], [2, 33]), sizes]);
    index.push(fields([4, 0x02014b50], [2, 0x314]), shared, fields([6, 0], [2, 0], [2, mode], [4, offset]), name);
    bodies.push(fields([4, 0x04034b50]), shared, name, packed);
    offset += 30 + name.length + packed.length;
  }
  const [directory, count] = [Buffer.concat(index), Object.keys(files).length];
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, directory.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, directory, end]);
}

/** Like {@link zip}, as a gzipped tar. */
export function tarball(files) {
  const blocks = Object.entries(files).flatMap(([path, file]) => {
    const link = typeof file.link === "string" ? file.link : undefined;
    const content = Buffer.from(link === undefined ? file : "");
    const header = Buffer.alloc(512);
    header.write(path, 0);
    header.write("0000755", 100);
    header.write(content.length.toString(8).padStart(11, "0"), 124);
    header.write(`        ${link === undefined ? 0 : 2}${link ?? ""}`, 148);
    header.write("ustar\u000000", 257);
    const checksum = header.reduce((sum, byte) => sum + byte, 0);
    header.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
    return [header, content, Buffer.alloc(-content.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}
