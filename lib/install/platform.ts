import { CairnError } from "../model/errors.ts";
import { readFileRange } from "../os/file-bytes.ts";

/** A system and a processor as registries spell them: `linux_amd64`. */
export type Platform = string;

const ALIASES = new Map([
  ["x64", "amd64"],
  ["x86_64", "amd64"],
  ["aarch64", "arm64"],
  ["macos", "darwin"],
]);

const ELF_MACHINES = new Map([
  [3, "386"],
  [40, "arm"],
  [62, "amd64"],
  [183, "arm64"],
]);

export const THIS_PLATFORM: Platform = `${process.platform}_${ALIASES.get(process.arch) ?? process.arch}`;

export function isPlatform(text: string): boolean {
  return /^[a-z][a-z0-9]*_[a-z0-9]+$/.test(text);
}

/**
 * Also takes the names of Cairn's own releases, such as `linux-x64` and `linux-arm64-musl`.
 * @throws `invalid_platform`
 */
export function parsePlatform(text: string): Platform {
  const parts = /^([a-z]+)[-_/](x86_64|[a-z0-9]+)(?:-musl)?$/.exec(text.toLowerCase())?.slice(1);
  if (parts) return parts.map((part) => ALIASES.get(part) ?? part).join("_");
  throw new CairnError({
    code: "invalid_platform",
    message: `${JSON.stringify(text)} is not a platform`,
    hint: "Write it like linux_amd64, linux_arm64 or darwin_arm64.",
  });
}

/** What an executable was built for, if its header shows that it can't run on the platform. */
export function foreignTarget(path: string, platform: Platform): string | undefined {
  const header = Buffer.alloc(20);
  readFileRange(path, { offset: 0, size: header.length }).copy(header);
  const [os, arch] = platform.split("_");
  const magic = header.toString("hex", 0, 4);
  if (magic === "7f454c46") {
    const machine = ELF_MACHINES.get(header.readUInt16LE(18));
    return os === "darwin" || os === "windows" || (machine && machine !== arch) ? `linux_${machine ?? "?"}` : undefined;
  }
  // An Arm Mac runs both kinds of Mac executable.
  if (magic === "cffaedfe" || magic === "cafebabe") return os === "darwin" ? undefined : "macOS";
  return magic.startsWith("4d5a") && os !== "windows" ? "Windows" : undefined;
}
