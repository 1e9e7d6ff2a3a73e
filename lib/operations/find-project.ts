import { ownBundle } from "../bundle/own.ts";
import { CairnError } from "../model/errors.ts";
import { loadProject } from "../project/load.ts";
import type { Project } from "../project/project.ts";

/** The project that a command works on: the one that this executable carries, or else the one on disk. */
export async function findProject(where: { dir?: string; file?: string }): Promise<Project> {
  const bundle = ownBundle();
  return bundle ? (await import("../bundle/bundled-project.ts")).bundledProject(bundle, where) : loadProject(where);
}

/** @throws `bundle_read_only` in a bundle, for a command that needs the project's sources or would change them. */
export function refuseInBundle(command: string): void {
  if (!ownBundle()) return;
  const instead = command.startsWith("config") ? " For one run, give a value with -c KEY=VALUE." : "";
  throw new CairnError({
    code: "bundle_read_only",
    message: `"${command}" works on a project's own files, and those in a bundle are fixed`,
    hint: `Run it in the project, and build a new bundle.${instead}`,
  });
}
