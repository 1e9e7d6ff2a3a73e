/** Which files of a project's Terraform modules go into a bundle. */
import { readdirSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { type ModuleTree, treesIn } from "../blocks/tree.ts";
import type { LooseModule } from "../bundle/collect.ts";
import { isNeverCarried } from "../bundle/packages.ts";
import { bundledPackageDir } from "../install/module-cache.ts";
import { CairnError } from "../model/errors.ts";
import { filesThroughLinks, isFile, isInside } from "../os/paths.ts";
import type { Project } from "../project/project.ts";
import { terraformFiles } from "../project/terraform-root.ts";
import type { ProjectModules } from "./project-modules.ts";

const TERRAFORMS_OWN = /^\.terraform$|\.tfstate(\.|$)|\.tfvars(\.json)?$|\.tfplan$/;
const AUTOMATIC_VARIABLES = /^(terraform|.*\.auto)\.tfvars(\.json)?$/;
/** A call such as `templatefile("${path.module}/start.tftpl", …)`, whose path is written out. */
const FILE_READ = /\b(?:template)?file\w*\(\s*\\?"(?:\$\{path\.(?:module|root)\}\/)?([^"$\\]+)\\?"/g;

/** @throws `bundle_incomplete` */
export function looseModules(project: Project, { root, named, packages }: ProjectModules): LooseModule[] {
  const found = new Map<string, LooseModule>();
  for (const { packageDir: dir, pin } of Object.values(packages)) {
    if (!pin) {
      const message = `the module in ${dir} has an absolute path`;
      throw new CairnError({ code: "bundle_incomplete", message, hint: "Write its source relative to the project." });
    }
    const place = relative(project.filesDir, bundledPackageDir(project, pin.hash));
    found.set(place, { name: pin.source, source: pin.source, version: pin.version, dir, place });
  }
  for (const tree of [...(root ? [root] : []), ...named.values()].flatMap((top) => [...treesIn(top)])) {
    const { directory: dir, installed } = tree;
    const place = relative(project.filesDir, dir) || ".";
    if (installed || found.has(place)) continue;
    const holdsProject = tree === root || isInside(project.filesDir, dir);
    const files = holdsProject
      ? filesOfRoot(tree)
      : filesThroughLinks(dir, (name) => isNeverCarried(name) || TERRAFORMS_OWN.test(basename(name)));
    found.set(place, { name: place === "." ? project.name : basename(dir), source: tree.path, dir, place, files });
  }
  return [...found.values()];
}

/** A project's directory holds much else, such as what its resources write. So only what is seen to be read goes in. */
function filesOfRoot({ directory, module }: ModuleTree): string[] {
  const variables = readdirSync(directory).filter((name) => AUTOMATIC_VARIABLES.test(name));
  const read = module.texts.flatMap((text) => [...text.matchAll(FILE_READ)].map(([, path = ""]) => path));
  return [
    ...[...terraformFiles(directory), ...variables].map((name) => join(directory, name)),
    ...read.map((path) => resolve(directory, path)).filter((path) => isInside(path, directory) && isFile(path)),
  ];
}
