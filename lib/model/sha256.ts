/** The SHA-256 of the bytes, or of the text as UTF-8, in hex. */
export function sha256(data: string | Uint8Array): string {
  // Not imported: it takes 4 ms to load, and most programs and providers never need it.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(data).digest("hex");
}
