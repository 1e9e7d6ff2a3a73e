/** Opens bundles and updates as files to read. Nothing here runs one, so their platform does not matter. */
import { closeSync, constants, fstatSync, openSync } from "node:fs";
import { join } from "node:path";
import { CairnError, codeOf, messageOf, problemsOf } from "../model/errors.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { type Bundle, checkWhole, readBundle } from "./container.ts";
import { applyUpdate, describeBundle, isUpdate, readUpdate, requireBase, requireRoom, type Update } from "./update.ts";

/** A file that is sent to a site. An update matches its checksum; a bundle's parts are not yet checked. */
export type Artifact = { kind: "bundle"; bundle: Bundle } | { kind: "update"; update: Update };

/**
 * Opens a regular file until `open` is disposed of.
 * @throws `unreadable_file`
 */
export function openFile(path: string, open: DisposableStack): number {
  try {
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    const fd = open.adopt(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), closeSync);
    if (fstatSync(fd).isFile()) return fd;
    throw new Error("it is not a regular file");
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
    throw new CairnError({ code: "unreadable_file", message: `cannot read ${path}: ${cause}` });
  }
}

/** Has the errors of `work` name the file, since a command may have several open. */
export function naming<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const [problem] = error instanceof CairnError ? problemsOf(error) : [];
    if (!problem) throw error;
    throw new CairnError({
      ...problem,
      message: problem.message.replace(/^this (bundle|update)/, (_, kind) => `the ${kind} ${path}`),
    });
  }
}

/** @throws `not_a_bundle`, `bundle_damaged`, `update_damaged`, `format_too_new` */
export function readArtifact(fd: number, path: string): Artifact {
  if (isUpdate(fd)) return { kind: "update", update: naming(path, () => readUpdate(fd)) };
  const bundle = naming(path, () => readBundle(fd));
  if (bundle) return { kind: "bundle", bundle };
  throw new CairnError({
    code: "not_a_bundle",
    message: `${path} is not a bundle or an update, or it is cut short`,
    hint: "If it should be one, copy it again from where it was built.",
  });
}

/**
 * A bundle whose every byte has been checked. An update is applied to `base` in a temporary directory.
 * @throws `not_a_bundle`, `wrong_base`, and what reading an artifact throws.
 */
export function openBundle(path: string, open: DisposableStack, base?: Bundle): Bundle {
  const artifact = readArtifact(openFile(path, open), path);
  if (artifact.kind === "bundle") {
    naming(path, () => checkWhole(artifact.bundle));
    return artifact.bundle;
  }
  if (base) return naming(path, () => rebuildAside(artifact.update, base, open));
  const { base: from, target } = artifact.update.header;
  throw new CairnError({
    code: "not_a_bundle",
    message: `${path} is an update from ${describeBundle(from)} to ${describeBundle(target)}, not a whole bundle`,
    hint: `"cairn upgrade ${path} --base OLD --out NEW" makes the bundle, and runs neither.`,
  });
}

/** The update's target, in a temporary file that goes when the command ends. */
export function rebuildAside(update: Update, base: Bundle, open: DisposableStack): Bundle {
  requireBase(update, base);
  const { path } = makePrivateDir();
  requireRoom(update, path);
  return applyUpdate(open.adopt(openSync(join(path, "bundle"), "wx+", 0o600), closeSync), update, base);
}
