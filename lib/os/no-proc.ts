import { basename, delimiter, dirname, join, resolve } from "node:path";

// Not imported: an import would fix the module's exports before they are mended.
const fs = process.getBuiltinModule("node:fs");
const os = process.getBuiltinModule("node:os");

const MOST_LINKS = 40;

/**
 * Bun asks /proc for its own path and for real paths, and a bare root such as a chroot has none, nor a list of
 * users. This mends those calls, for Cairn and for programs alike. It must run before `node:fs` is first imported.
 */
export function doWithoutProc(): void {
  process.execPath = ownPath(process.execPath);
  const realpathSync = Object.assign(realPath, { native: realPath });
  Object.assign(fs, { realpathSync });
  Object.assign(fs.promises, { realpath: async (path: string) => realPath(path) });
  try {
    os.homedir();
  } catch {
    process.env.HOME = process.cwd();
  }
}

/** `typed` is the command as it was given. */
function ownPath(typed: string): string {
  if (typed.includes("/")) return resolve(typed);
  const candidates = (process.env.PATH ?? "").split(delimiter).map((directory) => resolve(directory, typed));
  return candidates.find((path) => fs.existsSync(path)) ?? resolve(typed);
}

function realPath(given: string): string {
  const follow = (path: string, links: number): string => {
    if (links > MOST_LINKS) throw Object.assign(new Error(`too many symbolic links in ${given}`), { code: "ELOOP" });
    if (path === dirname(path)) return path;
    const parent = follow(dirname(path), links);
    const here = join(parent, basename(path));
    return fs.lstatSync(here).isSymbolicLink() ? follow(resolve(parent, fs.readlinkSync(here)), links + 1) : here;
  };
  return follow(resolve(String(given)), 0);
}
