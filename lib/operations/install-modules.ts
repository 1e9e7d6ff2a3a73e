import { readLockedModules, updateLock } from "../install/lock-file.ts";
import { type ModulePin, pinKey } from "../install/module-lock.ts";
import type { Project } from "../project/project.ts";
import { modulesOf } from "./find-project.ts";
import type { ProjectModules } from "./project-modules.ts";
import type { CommonOptions } from "./workspace.ts";

export function pinsOf(modules: ProjectModules | undefined): ModulePin[] {
  return Object.values(modules?.packages ?? {}).flatMap(({ pin }) => pin ?? []);
}

/**
 * Installs every module, and makes the lock file pin just those. The project comes from `readProject`: modules that
 * have been read for it already would be neither read again nor upgraded.
 */
export async function installModules(
  project: Project,
  options: CommonOptions,
  upgrade?: boolean,
): Promise<{ modules?: ProjectModules; lockChanged: boolean }> {
  const modules = await modulesOf(project, { ...options, install: true, upgrade, deferPin: true });
  const pins = pinsOf(modules);
  if (pins.length === 0 && readLockedModules(project).size === 0) return { modules, lockChanged: false };
  const lockChanged = await updateLock(project, (_, locked) => {
    if (project.flavor === "cairn") locked.clear();
    for (const pin of pins) locked.set(pinKey(pin), pin);
  });
  return { modules, lockChanged };
}
