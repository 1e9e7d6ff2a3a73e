/** The parts of a tar stream around its files, byte for byte as Go writes them for Pulumi's archive hashes. */

const BLOCK = 512;
const NAME_BYTES = 100;
const PREFIX_BYTES = 155;

export const TAR_END: Uint8Array = new Uint8Array(2 * BLOCK);

export function tarPadding(size: number): Uint8Array {
  return new Uint8Array((BLOCK - (size % BLOCK)) % BLOCK);
}

/** For a file of mode 0600 with no owner and no time. A name that the plain header can't hold goes in a PAX record. */
export function tarHeader(name: string, size: number): Uint8Array {
  if (ascii(name) === name) {
    if (name.length <= NAME_BYTES) return block({ name, size, mode: 0o600, type: "0" });
    const cut = name.lastIndexOf("/", PREFIX_BYTES);
    if (cut > 0 && name.length - cut - 1 <= NAME_BYTES) {
      return block({ name: name.slice(cut + 1), prefix: name.slice(0, cut), size, mode: 0o600, type: "0" });
    }
  }
  const record = paxRecord(` path=${name}\n`);
  const label = ascii(name.replace(/[^/]*$/, "PaxHeaders.0/$&"))
    .slice(0, NAME_BYTES)
    .replace(/\/+$/, "");
  const extended = block({ name: label, size: record.length, mode: 0, type: "x" });
  const short = ascii(name).slice(0, NAME_BYTES);
  return Buffer.concat([
    extended,
    record,
    tarPadding(record.length),
    block({ name: short, size, mode: 0o600, type: "0" }),
  ]);
}

/** A record starts with its own length, those digits included. */
function paxRecord(text: string): Buffer {
  const bytes = Buffer.byteLength(text);
  return Buffer.from(`${bytes + String(bytes + String(bytes).length).length}${text}`);
}

function ascii(text: string): string {
  return text.replace(/\P{ASCII}/gu, "");
}

function block(file: { name: string; prefix?: string; size: number; mode: number; type: "0" | "x" }): Buffer {
  const header = Buffer.alloc(BLOCK);
  const octal = (value: number, at: number, digits: number): number =>
    header.write(value.toString(8).padStart(digits, "0"), at);
  header.write(file.name, 0);
  octal(file.mode, 100, 7);
  octal(0, 108, 7);
  octal(0, 116, 7);
  octal(file.size, 124, 11);
  octal(0, 136, 11);
  header.write(file.type, 156);
  header.write("ustar\u000000", 257);
  if (file.type === "0") for (const device of [329, 337]) octal(0, device, 7);
  header.write(file.prefix ?? "", 345);
  header.fill(" ", 148, 156);
  octal(
    header.reduce((sum, byte) => sum + byte, 0),
    148,
    6,
  );
  header[154] = 0;
  return header;
}
