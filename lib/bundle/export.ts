import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CairnError } from "../model/errors.ts";
import { draftBeside } from "../os/atomic-file.ts";
import { targetOf } from "../os/paths.ts";
import { clearAtExit } from "../os/reaper.ts";
import type { Bundle } from "./container.ts";
import { damaged, providerFolder } from "./manifest.ts";
import { extract } from "./unpack.ts";

/**
 * Writes out all that a bundle holds, for a reviewer to read and scan, and gives the number of files. The project's
 * files have their own paths, and the executables and the manifest are under `.cairn`.
 * @throws `already_exists` unless the directory is absent or empty; `bundle_damaged`
 */
export function exportBundle(bundle: Bundle, dir: string): number {
  const found = targetOf(dir);
  if (found && (!found.isDirectory() || readdirSync(dir).length > 0)) {
    const message = `${dir} exists, and is not an empty directory`;
    throw new CairnError({ code: "already_exists", message, hint: "Name a new directory." });
  }
  const parts = [
    ...bundle.files,
    ...bundle.providers.map((each) => ({ ...each, path: `${providerFolder(each)}/${each.name}`, executable: true })),
    { ...bundle.manifest.runtime, offset: 0, path: ".cairn/cairn", executable: true },
  ];
  // A directory that exists may be a mount point or somebody's working directory, so it is filled and not replaced.
  const draft = draftBeside(found ? join(dir, "draft") : dir);
  const forget = clearAtExit(draft);
  const unused = (path: string): string => {
    // One file must not hide another from the reviewer, also where names differ only in case.
    if (existsSync(join(draft, path))) throw damaged(`it has two files at ${JSON.stringify(path)}`);
    mkdirSync(dirname(join(draft, path)), { recursive: true });
    return join(draft, path);
  };
  try {
    for (const part of parts) extract(bundle, part, part.path, unused(part.path), { executable: part.executable });
    writeFileSync(unused(".cairn/manifest.json"), `${JSON.stringify(bundle.manifest, null, 2)}\n`);
    if (found) for (const name of readdirSync(draft)) renameSync(join(draft, name), join(dir, name));
    else renameSync(draft, dir);
  } finally {
    rmSync(draft, { recursive: true, force: true });
    forget();
  }
  return parts.length + 1;
}
