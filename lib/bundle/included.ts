/**
 * The files under `include:` belong in the working directory, where commands, providers and the program look for
 * relative paths. A bundle replaces or removes only what an earlier bundle of the project put there and nobody has
 * edited since. A command that only reads gets a stand-in for the directory instead.
 */
import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileDigest, rememberDigest } from "../install/hashes.ts";
import { CairnError, messageOf, type Problem, throwProblems } from "../model/errors.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { ancestors, isFile, namesIn } from "../os/paths.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { clearAtExit } from "../os/reaper.ts";
import { type Bundle, checkPart } from "./container.ts";
import { extract, type Included, includedFiles, isLinked, linkIncluded } from "./unpack.ts";

/** How the working directory differs from what the bundle wants in it. */
interface Difference {
  recordPath: string;
  /** The lines of the record, as `sha256sum` prints them: what bundles have put there. */
  recorded: Set<string>;
  wanted: Included[];
  outdated: Included[];
  /** The names of the files that an earlier bundle put there, and this one lacks. */
  dropped: string[];
}

const line = (hash: string | undefined, name: string): string => `${hash}  ${name}`;

/** @throws `already_exists` */
function differenceFrom(bundle: Bundle, root: string): Difference {
  const recordPath = join(root, ".cairn/included", `${encodeURIComponent(bundle.manifest.project)}.sha256`);
  const recorded = new Set(existsSync(recordPath) ? readFileSync(recordPath, "utf8").match(/.+/g) : []);
  const found = (name: string): string | undefined =>
    isFile(join(root, name)) ? fileDigest(join(root, name)) : undefined;
  const isOwn = (name: string): boolean => recorded.has(line(found(name), name));
  const wanted = includedFiles(bundle);
  const outdated = wanted.filter(({ name, sha256 }) => found(name) !== sha256);
  throwProblems(outdated.filter(({ name }) => found(name) && !isOwn(name)).map(({ name }) => inTheWay(name)));
  const names = new Set(wanted.map(({ name }) => name));
  const earlier = new Set([...recorded].map((entry) => entry.slice(66)));
  return {
    recordPath,
    recorded,
    wanted,
    outdated,
    dropped: [...earlier].filter((name) => !names.has(name) && isOwn(name)),
  };
}

function explained<T>(root: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof CairnError) throw error;
    throw new CairnError({
      code: "bundle_unpack",
      message: `cannot put the bundle's included files into ${root}: ${messageOf(error)}`,
      hint: "Run it in a writable directory, or name one with -C.",
    });
  }
}

/**
 * Puts the included files into the working directory. Gives a function that puts back what was there.
 * @throws `already_exists`, `bundle_damaged`, `bundle_unpack`
 */
export function placeIncluded(bundle: Bundle, root: string): () => void {
  return explained(root, () => {
    const undo = place(bundle, root, differenceFrom(bundle, root));
    linkIncluded(bundle, root, []);
    return () => explained(root, undo);
  });
}

function place(
  bundle: Bundle,
  root: string,
  { recordPath, recorded, wanted, outdated, dropped }: Difference,
): () => void {
  if (outdated.length + dropped.length === 0) return () => {};
  for (const file of outdated) checkPart(bundle, file, file.path);
  mkdirSync(dirname(recordPath), { recursive: true });
  const record = (lines: Iterable<string>): void => writeFileAtomic(recordPath, [...lines].join("\n"));
  const both = new Set([...recorded, ...outdated.map(({ sha256, name }) => line(sha256, name))]);
  // Recorded first, so that after a kill both the old and the new content are known as the bundles' own.
  record(both);
  const kept = mkdtempSync(join(dirname(recordPath), "previous-"));
  clearAtExit(kept);
  const touched = [...dropped, ...outdated.map(({ name }) => name)].map((name, index) => {
    const [path, copy] = [join(root, name), join(kept, String(index))];
    if (isFile(path)) duplicate(path, copy);
    return { path, copy };
  });
  const made = new Set(
    outdated.flatMap(({ name }) => ancestors(dirname(join(root, name)))).filter((path) => !existsSync(path)),
  );
  for (const name of dropped) rmSync(join(root, name), { force: true });
  for (const file of outdated) {
    extract(bundle, file, file.path, join(root, file.name), file);
    rememberDigest(join(root, file.name), file.sha256);
  }
  record(wanted.map(({ sha256, name }) => line(sha256, name)).filter((entry) => both.has(entry)));
  return () => {
    record(both);
    for (const { path, copy } of touched.toReversed()) {
      if (existsSync(copy)) renameSync(copy, path);
      else rmSync(path, { force: true });
    }
    for (const path of [...made].sort().reverse()) if (existsSync(path) && namesIn(path).length === 0) rmdirSync(path);
    record(recorded);
  };
}

/** A second name for the file, or a copy where the file system allows none. */
function duplicate(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to);
  }
}

/**
 * A directory in which relative paths find this bundle's included files, and all else as it is in `root`. That is
 * `root` itself if its files are this bundle's. Otherwise it is temporary, and links to what `root` and the
 * directories above it hold.
 * @throws `already_exists`, `bundle_damaged`, `bundle_unpack`
 */
export function previewIncluded(bundle: Bundle, root: string): string {
  return explained(root, () => {
    const { wanted, outdated, dropped } = differenceFrom(bundle, root);
    const tree = linkIncluded(bundle, root, outdated);
    if (outdated.length + dropped.length === 0) return root;
    const top = realpathSync(makePrivateDir().path);
    const paths = wanted.map(({ name }) => join(root, name));
    const gone = dropped.map((name) => join(root, name));
    const directories = new Set([...paths, ...gone].flatMap((path) => ancestors(dirname(path))));
    const replaced = new Set([...paths, ...gone, ...directories, top]);
    for (const directory of directories) {
      mkdirSync(join(top, directory), { recursive: true });
      for (const path of namesIn(directory).map((name) => join(directory, name))) {
        if (!replaced.has(path)) symlinkSync(path, join(top, directory, basename(path)));
      }
    }
    for (const file of wanted) {
      const path = join(top, root, file.name);
      if (isLinked(file)) symlinkSync(realpathSync(join(tree, file.path)), path);
      else copyFileSync(join(tree, file.path), path);
    }
    return join(top, root);
  });
}

function inTheWay(name: string): Problem {
  return {
    code: "already_exists",
    message: `the bundle includes ${name}, and the working directory has a different file of that name`,
    hint: "Move that file away, or run the bundle in another directory.",
  };
}
