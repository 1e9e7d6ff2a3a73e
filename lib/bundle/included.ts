import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { CairnError, messageOf, type Problem, throwProblems } from "../model/errors.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import type { Bundle } from "./container.ts";
import { extract, hashIfFile } from "./unpack.ts";

/**
 * Puts the files listed under `include:` into the working directory, where commands, providers and the program
 * look for relative paths. It replaces or removes only what an earlier bundle of the project put there and nobody
 * has edited since.
 * @throws `already_exists`, `bundle_unpack`
 */
export function placeIncluded(bundle: Bundle, root: string): void {
  try {
    place(bundle, root);
  } catch (error) {
    if (error instanceof CairnError) throw error;
    throw new CairnError({
      code: "bundle_unpack",
      message: `cannot put the bundle's included files into ${root}: ${messageOf(error)}`,
      hint: "Run it in a writable directory, or name one with -C.",
    });
  }
}

function place(bundle: Bundle, root: string): void {
  const { directory, project } = bundle.manifest;
  const recordPath = join(root, ".cairn/included", `${encodeURIComponent(project)}.sha256`);
  const before = new Set(existsSync(recordPath) ? readFileSync(recordPath, "utf8").split("\n") : []);
  const line = (hash: string | undefined, name: string): string => `${hash}  ${name}`;
  const wanted = bundle.files
    .filter(({ role }) => role === "include")
    .map((file) => ({ file, name: relative(join("/", directory), join("/", file.path)) }));
  const outdated = wanted
    .map((entry) => ({ ...entry, found: hashIfFile(join(root, entry.name)) }))
    .filter(({ file, found }) => found !== file.sha256);
  throwProblems(
    outdated.filter(({ name, found }) => found && !before.has(line(found, name))).map(({ name }) => inTheWay(name)),
  );

  const record = (lines: Iterable<string>): void => {
    mkdirSync(dirname(recordPath), { recursive: true });
    writeFileAtomic(recordPath, [...lines].join("\n"));
  };
  const written = outdated.map(({ file, name }) => line(file.sha256, name));
  // Recorded first, so that after a kill both the old and the new content are known as the bundles' own.
  if (written.length > 0) record(new Set([...before, ...written]));
  for (const { file, name } of outdated) extract(bundle, file, file.path, join(root, name), file);

  const names = new Set(wanted.map(({ name }) => name));
  const dropped = [...before].filter((entry) => entry !== "" && !names.has(entry.slice(66)));
  for (const entry of dropped) {
    const name = entry.slice(66);
    if (line(hashIfFile(join(root, name)), name) === entry) rmSync(join(root, name), { force: true });
  }
  const current = new Set(wanted.map(({ file, name }) => line(file.sha256, name)));
  if (written.length + dropped.length > 0) record([...before, ...written].filter((entry) => current.has(entry)));
}

function inTheWay(name: string): Problem {
  return {
    code: "already_exists",
    message: `the bundle includes ${name}, and the working directory has a different file of that name`,
    hint: "Move that file away, or run the bundle in another directory.",
  };
}
