import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { ownBundle } from "../bundle/own.ts";
import { writeEditorTypes } from "../editor/editor-types.ts";
import { CairnError } from "../model/errors.ts";
import { loadProject, projectFileIn } from "../project/load.ts";
import { nameFault, projectNameFrom } from "../project/project.ts";
import { starterFiles } from "../project/starter.ts";
import { modulesOf } from "./find-project.ts";
import { saveEdit } from "./project-files.ts";
import type { CommonOptions } from "./workspace.ts";

interface Initialized {
  name: string;
  dir: string;
  /** Whether the project is new. In one that was there, only the editor's types are written. */
  created: boolean;
  /** The files that were made, by their path in `dir`. */
  files: string[];
}

/**
 * Starts a project. It overwrites no file of the user's.
 * @throws `usage`, `invalid_project`, `unwritable_file`
 */
export async function initProject(
  options: CommonOptions,
  input: { dir?: string; name?: string },
): Promise<Initialized> {
  if (options.file !== undefined) {
    throw new CairnError({ code: "usage", message: "init makes a project file, and -f runs a program without one" });
  }
  if (ownBundle()) {
    const message = "a bundle runs its own project, and would not read a new one";
    throw new CairnError({ code: "read_only_bundle", message, hint: "Run init with the cairn executable." });
  }
  const dir = resolve(options.dir ?? ".", input.dir ?? ".");
  const name = input.name ?? projectNameFrom(basename(dir));
  const fault = nameFault("project", name);
  if (fault) throw new CairnError({ code: "invalid_project", message: fault });
  const created = projectFileIn(dir) === undefined;
  const missing = created ? starterFiles(name).filter(([file]) => !existsSync(join(dir, file))) : [];
  for (const [file, content] of missing) saveEdit({ path: join(dir, file), bytes: Buffer.from(content) });
  const project = loadProject({ dir });
  const files = missing.map(([file]) => file);
  const modules = await modulesOf(project, { install: false });
  if (await writeEditorTypes(project, options, modules?.named)) files.push("tsconfig.json");
  return { name: project.name, dir, created, files };
}
