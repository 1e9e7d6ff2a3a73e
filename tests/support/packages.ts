import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { tools } from "./tools.ts";

/** The `node_modules` that `scripts/test` installs for a folder of `tests/packages`. */
export const packages = (name) => join(tools, "packages", name, "node_modules");

/** Gives a test project those packages. */
export function linkPackages(project, name) {
  symlinkSync(packages(name), project.path("node_modules"));
  return project;
}

/** The virtual environment that has PyPI's `pulumi`. */
export const venv = join(tools, "packages/python");
