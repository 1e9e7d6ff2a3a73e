import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { runtime } from "./runtime.ts";

const CHUNK_IMPORT = /"\/\$bunfs\/root\/([\w.-]+\.js)"/g;

/**
 * A file from which a plain Bun can import one of Cairn's modules, given its `import.meta.url`. The module must be
 * one that is imported dynamically. Out of the executable, it is copied to the directory with all that it imports.
 */
export function moduleOnDisk(url: string, directory: string): string {
  const path = fileURLToPath(url);
  if (runtime !== "executable") return path;
  const names = new Set([basename(path)]);
  for (const name of names) {
    const code = readFileSync(join(path, "..", name), "utf8").replace(CHUNK_IMPORT, (_, imported: string) => {
      names.add(imported);
      return `"./${imported}"`;
    });
    writeFileSync(join(directory, name), code.replace(/^\/\/ @bun.*/, "// @bun"));
  }
  return join(directory, basename(path));
}
