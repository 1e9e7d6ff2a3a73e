import { dirname, isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** A captured call stack. It is turned into text only if a place is asked of it. */
export interface Site {
  stack?: string;
}

type Boundary = Parameters<typeof Error.captureStackTrace>[1];

/** Where the running code was called from. The frames of `below`, and of all that it called, are left out. */
export function captureSite(below?: unknown): Site {
  const site: Site = {};
  Error.captureStackTrace(site, below as Boundary);
  return site;
}

const FRAME = /^\s*at (?:async )?(?:.*? \()?((?:file:\/\/)?\/.*?):(\d+)(?::(\d+))?\)?$/;
const ownFile = fileURLToPath(import.meta.url);
/** From source, all of lib/. From a build, the directory that holds it. */
const OWN = (ownFile.endsWith(`${sep}place.ts`) ? dirname(dirname(ownFile)) : dirname(ownFile)) + sep;
const DEPENDENCY = `${sep}node_modules${sep}`;

const shownFiles = new Map<string, string | undefined>();

/** A file as messages name it; undefined for one of Cairn's own. */
export function showFile(file: string, root: string): string | undefined {
  const key = `${root}\0${file}`;
  if (shownFiles.has(key)) return shownFiles.get(key);
  const path = file.startsWith("file:") ? fileURLToPath(file) : file;
  const own = path.startsWith(OWN) || path.startsWith("/$bunfs/");
  const shown = own ? undefined : isAbsolute(root) ? relative(root, path) : path;
  shownFiles.set(key, shown);
  return shown;
}

/** The frames of a stack that are not Cairn's, innermost first, as `index.ts:6:18`. The program's own come first. */
export function placesOf(site: Site | undefined, root: string): string[] {
  const inProgram: string[] = [];
  const inPackages: string[] = [];
  for (const line of typeof site?.stack === "string" ? site.stack.split("\n") : []) {
    const [, file, row, column] = FRAME.exec(line) ?? [];
    const shown = file && showFile(file, root);
    if (shown) (`${sep}${shown}`.includes(DEPENDENCY) ? inPackages : inProgram).push(`${shown}:${row}:${column ?? 1}`);
  }
  return inProgram.length > 0 ? inProgram : inPackages;
}
