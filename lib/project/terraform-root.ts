/** A directory of `.tf` files as a project. */
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { DEFAULT_BACKEND, type Project, projectNameFrom } from "./project.ts";

const CONFIGURATION = /^[^.#].*\.(tf|tofu)(\.json)?$/s;

/** The names of a directory's configuration files, sorted. `x.tofu` stands in for `x.tf`. None if it can't be listed. */
export function terraformFiles(directory: string): string[] {
  let names: string[];
  try {
    const entries = readdirSync(directory, { withFileTypes: true });
    names = entries.filter((entry) => CONFIGURATION.test(entry.name) && !entry.isDirectory()).map(({ name }) => name);
  } catch {
    return [];
  }
  const present = new Set(names);
  const isHidden = (name: string): boolean =>
    /\.tf(\.json)?$/.test(name) && present.has(name.replace(/\.tf(\.json)?$/, ".tofu$1"));
  return names.filter((name) => !isHidden(name)).sort();
}

/** Whether a project file's `main` is a directory of `.tf` files, and not one with a program. */
export function isTerraformRoot(main: string): boolean {
  return (
    terraformFiles(main).length > 0 &&
    !readdirSync(main).some((name) => /^(index\.[cm]?[jt]sx?|package\.json)$/.test(name))
  );
}

/** The project of a directory that has no project file, if it has `.tf` files. */
export function terraformProject(root: string): Project | undefined {
  if (terraformFiles(root).length === 0) return undefined;
  return {
    name: projectNameFrom(basename(root)),
    flavor: "cairn",
    root,
    filesDir: root,
    configDir: root,
    main: root,
    terraformRoot: root,
    backend: DEFAULT_BACKEND,
    include: [],
    providers: Object.create(null),
    runtime: "cairn",
    config: new Map(),
  };
}
