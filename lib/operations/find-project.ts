import { ownBundle } from "../bundle/own.ts";
import { loadProject } from "../project/load.ts";
import type { Project } from "../project/project.ts";

/** The project that a command works on: the one that this executable carries, or else the one on disk. */
export async function findProject(where: { dir?: string; file?: string }): Promise<Project> {
  const bundle = ownBundle();
  return bundle ? (await import("../bundle/bundled-project.ts")).bundledProject(bundle, where) : loadProject(where);
}
