import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isFile } from "../os/paths.ts";

/** The text of an entry file, and of each file that it imports by relative path. */
export function* sourceTexts(main: string): Generator<string> {
  const files = new Set([sourceFile(main)]);
  for (const file of files) {
    if (file === undefined) continue;
    const text = readFileSync(file, "utf8");
    yield text;
    for (const [, path = ""] of text.matchAll(/\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]*)["']/g)) {
      files.add(sourceFile(resolve(dirname(file), path)));
    }
  }
}

function sourceFile(path: string): string | undefined {
  const candidates = [path, path.replace(/(\.js)?$/, ".ts"), `${path}.js`, `${path}/index.ts`, `${path}/index.js`];
  return candidates.find(isFile);
}
