import { grouped } from "./text.ts";

/** `12 kB`, `170 MB`: rounded up, in powers of ten. */
export function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${grouped(Math.ceil(bytes / 1e6))} MB`;
}
