import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** The text, its hex, and the middle of its base64 at each of the three offsets that it can have in a longer text. */
function disguises(text) {
  const base64 = (shift) =>
    Buffer.from("x".repeat(shift) + text)
      .toString("base64")
      .slice(4, -4);
  return [text, Buffer.from(text).toString("hex"), base64(0), base64(1), base64(2)];
}

/** Where any of the planted texts stands, among pairs of a place and its content. */
export function leaksIn(seen, planted) {
  const leaks = seen.flatMap(([where, text]) =>
    planted.filter((item) => disguises(item).some((form) => text.includes(form))).map((item) => `${item} in ${where}`),
  );
  return [...new Set(leaks)];
}

/** The content of every file under a directory, unzipped. It throws if there is none, since no search could then fail. */
export function storedText(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
  if (files.length === 0) throw new Error(`${dir} holds no file`);
  return files
    .map((file) => readFileSync(join(file.parentPath, file.name)))
    .map((bytes) => (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes))
    .join("\n");
}
