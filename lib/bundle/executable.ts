import { readRange } from "../os/file-bytes.ts";

/** What the header of a 64-bit ELF or Mach-O file says. */
export interface Executable {
  /** In Terraform's spelling, such as `linux_amd64`. */
  platform: string;
  musl: boolean;
  /** Where the executable's own bytes end, provided that its tables come last, as they do in Cairn's. */
  end: number;
}

const HEADER_BYTES = 16384;
const ELF_MAGIC = 0x464c457f;
const ELF_MACHINES: Record<number, string> = { 62: "amd64", 183: "arm64" };
const MACHO_MAGIC = 0xfeedfacf;
const MACHO_CPUS: Record<number, string> = { 16777223: "amd64", 16777228: "arm64" };
const LC_SEGMENT_64 = 0x19;

/** Undefined for any other file, such as a script. */
export function inspectExecutable(fd: number): Executable | undefined {
  const header = readRange(fd, { offset: 0, size: HEADER_BYTES });
  if (header.length < 64) return undefined;
  const magic = header.readUInt32LE(0);
  return magic === ELF_MAGIC ? inspectElf(header) : magic === MACHO_MAGIC ? inspectMachO(header) : undefined;
}

function inspectElf(header: Buffer): Executable {
  return {
    platform: `linux_${ELF_MACHINES[header.readUInt16LE(18)] ?? "other"}`,
    musl: header.includes("/ld-musl-"),
    end: Number(header.readBigUInt64LE(40)) + header.readUInt16LE(58) * header.readUInt16LE(60),
  };
}

function inspectMachO(header: Buffer): Executable {
  let end = 0;
  for (let left = header.readUInt32LE(16), at = 32; left > 0 && at + 56 <= header.length; left--) {
    if (header.readUInt32LE(at) === LC_SEGMENT_64) {
      end = Math.max(end, Number(header.readBigUInt64LE(at + 40) + header.readBigUInt64LE(at + 48)));
    }
    at += Math.max(8, header.readUInt32LE(at + 4));
  }
  return { platform: `darwin_${MACHO_CPUS[header.readUInt32LE(4)] ?? "other"}`, musl: false, end };
}
