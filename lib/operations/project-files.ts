import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { CairnError, messageOf } from "../model/errors.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { exclusively } from "../os/exclusive.ts";
import { type ConfigFile, configPath, readConfigFile } from "../project/config-file.ts";
import type { Project } from "../project/project.ts";
import type { FileEdit } from "../project/yaml-edit.ts";
import type { Workspace } from "./workspace.ts";

/**
 * Writes a file of the project whole, keeping its mode, and a link to it.
 * @throws `unwritable_file`
 */
export function saveEdit({ path, bytes }: FileEdit): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const present = existsSync(path);
    const mode = present ? statSync(path).mode & 0o777 : undefined;
    writeFileAtomic(present ? realpathSync(path) : path, bytes, { mode, sync: true });
  } catch (error) {
    throw new CairnError({ code: "unwritable_file", message: `cannot write ${path}: ${messageOf(error)}` });
  }
}

/**
 * Changes the stack's config file, and gives its name. Edits that run at once take turns, so that none is lost.
 * In a bundle it is the site's file.
 * @throws `unwritable_file`
 */
export async function editConfig(
  { project, stack, options }: Workspace,
  change: (file: ConfigFile) => FileEdit | Promise<FileEdit>,
): Promise<string> {
  using _ = await exclusively(configPath(project, stack), options.stop);
  const file = readConfigFile(project, stack);
  // A site's secrets must not depend on the key of a bundle, which the site may not even be able to open.
  saveEdit(await change(file.key === file.under?.key ? { ...file, key: undefined } : file));
  return file.yaml.name;
}

/** @throws `read_only_bundle` */
export function requireEditable(project: Project, hint = "Change the project, and bundle it again."): void {
  if (!project.supply) return;
  throw new CairnError({ code: "read_only_bundle", message: "the project inside a bundle can't be changed", hint });
}
