import { ownBundle } from "../bundle/own.ts";
import { CairnError } from "../model/errors.ts";
import { loadProject } from "../project/load.ts";
import type { Project } from "../project/project.ts";
import type { LoadOptions, ProjectModules } from "./project-modules.ts";

interface Where {
  dir?: string;
  file?: string;
}

/**
 * The project that this executable carries, or else the one on disk. Its modules are not read, so it lacks the
 * providers that only they require: this is for a command that goes on to install them.
 */
export async function readProject(where: Where): Promise<Project> {
  const bundle = ownBundle();
  return bundle ? (await import("../bundle/bundled-project.ts")).bundledProject(bundle, where) : loadProject(where);
}

/** The project that a command works on, with the providers that its installed modules require. */
export async function findProject(where: Where): Promise<Project> {
  const project = await readProject(where);
  // A fault in a module must not block commands on the state. One that needs the modules loads them again, and fails.
  await modulesOf(project, { install: false }).catch((error) => {
    if (!(error instanceof CairnError)) throw error;
  });
  return project;
}

/** The project's Terraform modules, if it has any. Their providers are then among the project's. */
export async function modulesOf(project: Project, options: LoadOptions): Promise<ProjectModules | undefined> {
  return usesHcl(project) ? (await import("./project-modules.ts")).loadModules(project, options) : undefined;
}

export function usesHcl({ terraformRoot, modules }: Project): boolean {
  return terraformRoot !== undefined || modules !== undefined;
}
