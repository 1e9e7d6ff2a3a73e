import { lstatSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import { isSecret, MASK, type PropertyMap } from "../model/value.ts";
import { knownText } from "./inputs.ts";

/** Where a resource's `path` leads. */
export interface Place {
  /** As the program wrote it. */
  path: string;
  /** For messages. */
  shown: string;
  /** With links in the directories above it followed, so that two spellings of one place are equal. */
  absolute: string;
  /** Relative inside the project, so that it still holds in another checkout. */
  claim: string;
}

/** Undefined while the path is unknown. `root` has no links in it. */
export function findPlace(root: string, inputs: PropertyMap): Place | undefined {
  return knownText(inputs, "path") === undefined ? undefined : placeOf(root, inputs);
}

export function placeOf(root: string, inputs: PropertyMap): Place {
  const path = knownText(inputs, "path") ?? "";
  const full = resolve(root, path);
  const absolute = join(followLinks(dirname(full)), basename(full));
  const inside = relative(root, absolute);
  const claim = `path:${inside === ".." || inside.startsWith("../") || isAbsolute(inside) ? absolute : inside}`;
  return { path, shown: isSecret(inputs.path) ? MASK : path, absolute, claim };
}

/** The real path, as far as it exists. */
export function followLinks(path: string): string {
  for (let head = path; head !== dirname(head); head = dirname(head)) {
    try {
      return join(realpathSync(head), relative(head, path));
    } catch {
      // It is yet to be made, or the operation itself will report what is wrong with it.
    }
  }
  return path;
}

/** Whether the plan moves the object. Another spelling of the same place does not. */
export function moves(root: string, prior: ProviderObject | undefined, place: Place | undefined): boolean {
  return prior !== undefined && place?.path !== prior.id && place?.absolute !== placeOf(root, prior.inputs).absolute;
}

/** What is at the path, not following a link; undefined only if there is surely nothing. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function wrongKind(place: Place, entry: Stats, wanted: string): CairnError {
  const kinds = { file: entry.isFile(), directory: entry.isDirectory(), "symbolic link": entry.isSymbolicLink() };
  const kind = Object.entries(kinds).find(([, is]) => is)?.[0] ?? "special file";
  return new CairnError({
    code: "already_exists",
    message: `${place.shown} is a ${kind}, not a ${wanted}`,
    hint: "Choose another path, or remove it first (with a run of its own, if a resource manages it).",
  });
}

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "the operation is not permitted",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  ENOENT: "there is no such file",
  EISDIR: "it is a directory",
  ENOTDIR: "a part of the path is not a directory",
  EEXIST: "a part of the path is not a directory",
  ENAMETOOLONG: "the path, or a name in it, is too long",
  ELOOP: "its symbolic links form a loop",
};

/** Runs a file operation, and explains its failure. */
export function attempt<T>(verb: string, place: Place, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (error instanceof CairnError) throw error;
    const cause = CAUSES[codeOf(error) ?? ""] ?? codeOf(error) ?? messageOf(error);
    throw new CairnError({ code: "file_error", message: `cannot ${verb} ${place.shown}: ${cause}` });
  }
}
