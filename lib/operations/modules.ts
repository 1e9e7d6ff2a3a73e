/** Adding, listing and pinning a project's Terraform modules. */
import { posix } from "node:path";
import type { ModuleTree } from "../blocks/tree.ts";
import { readLockedModules, updateLock } from "../install/lock-file.ts";
import { locateModule } from "../install/module-locate.ts";
import { type ModulePin, pinKey } from "../install/module-lock.ts";
import { parseModuleSource, redacted } from "../install/module-source.ts";
import { CairnError } from "../model/errors.ts";
import { isLocalSource, type ModuleSource, moduleKey } from "../model/module-key.ts";
import { exclusively } from "../os/exclusive.ts";
import { loadProject } from "../project/load.ts";
import { moduleNameFault } from "../project/module-spec.ts";
import { PROJECT_FILE, type Project } from "../project/project.ts";
import { compatibleWith } from "../project/versions.ts";
import { readYamlFile } from "../project/yaml.ts";
import { editYaml, toFileEdit } from "../project/yaml-edit.ts";
import { findProject, modulesOf } from "./find-project.ts";
import { requireEditable, saveEdit } from "./project-files.ts";
import type { ProjectModules } from "./project-modules.ts";
import type { CommonOptions } from "./workspace.ts";

/** One call of a module, as it stands on this machine. */
export interface ModuleStatus {
  /** A module that another calls has that one's name in front, as in `eks.kms`. */
  name: string;
  source: string;
  constraint?: string;
  version?: string;
  /** What the lock file pins it to. */
  hash?: string;
  installed: boolean;
}

const pinsOf = (modules: ProjectModules | undefined): ModulePin[] =>
  Object.values(modules?.packages ?? {}).flatMap(({ pin }) => pin ?? []);

/** Installs every module, and makes the lock file pin just those. The project is read anew, for an upgrade's sake. */
export async function installModules(
  options: CommonOptions,
  upgrade?: boolean,
): Promise<{ project: Project; modules?: ProjectModules; lockChanged: boolean }> {
  const project = loadProject(options);
  const modules = await modulesOf(project, { ...options, install: true, upgrade, deferPin: true });
  const pins = pinsOf(modules);
  if (pins.length === 0 && readLockedModules(project).size === 0) return { project, modules, lockChanged: false };
  const lockChanged = await updateLock(project, (_, locked) => {
    if (project.flavor === "cairn") locked.clear();
    for (const pin of pins) locked.set(pinKey(pin), pin);
  });
  return { project, modules, lockChanged };
}

/**
 * Installs and reads a module, and only then names it in the project file.
 * @throws `invalid_module`, and what installing a module throws.
 */
export async function addModule(options: CommonOptions, input: { source: string; name?: string }): Promise<string> {
  const project = await findProject(options);
  requireEditable(project);
  const { file } = project;
  if (project.flavor !== "cairn" || !file || project.terraformRoot) {
    const hint = project.terraformRoot ? "Write a module block in a .tf file." : 'Run "cairn init" to make one.';
    throw invalid(`only a TypeScript project with a ${PROJECT_FILE} names its modules there`, hint);
  }
  const [, source = input.source, version] = /^([^@]+)@([^/:]+)$/.exec(input.source) ?? [];
  const name = input.name ?? nameFor(source);
  const present = project.modules?.[name];
  const isTaken = present !== undefined && present.source !== source;
  const fault = isTaken ? `the name ${name} already stands for another source` : moduleNameFault(name);
  if (fault) throw invalid(fault, "Choose another with --name.");
  const call: ModuleSource = { source, version: version ?? present?.version };
  const extended = { ...loadProject(options), modules: { [name]: call } };
  const installing = { ...options, install: true, deferPin: true };
  const { pin } = isLocalSource(source) ? { pin: undefined } : await locateModule(extended, call, installing);
  if (pin?.version) call.version ??= compatibleWith(pin.version);
  const pins = pinsOf(await modulesOf(extended, installing));
  using _ = await exclusively(file, options.stop);
  const yaml = readYamlFile(file, PROJECT_FILE);
  const entry = { source, ...(call.version && { version: call.version }) };
  const edit = yaml && toFileEdit(file, editYaml(yaml, ["modules", name], entry, true));
  if (pins.length > 0)
    await updateLock(project, (_, locked) => void pins.map((each) => locked.set(pinKey(each), each)));
  if (edit) saveEdit(edit);
  return name;
}

/** `vpc` for `terraform-aws-modules/vpc/aws`, and otherwise the last part of its path. */
function nameFor(source: string): string {
  if (isLocalSource(source)) return posix.basename(source);
  const { from, id, subdir } = parseModuleSource(source);
  const path = subdir.replace(/^\*\/?/, "") || (from.kind === "registry" ? posix.dirname(id) : redacted(id));
  return posix.basename(path).replace(/\..*/, "");
}

function invalid(message: string, hint: string): CairnError {
  return new CairnError({ code: "invalid_module", message, hint });
}

/** Downloads nothing. What a module that is not installed calls can't be listed. */
export async function listModules(options: CommonOptions): Promise<ModuleStatus[]> {
  const project = await findProject(options);
  const modules = await modulesOf(project, { install: false });
  const locked = readLockedModules(project);
  const statusOf = (name: string, call: ModuleSource, tree: ModuleTree | undefined): ModuleStatus[] => {
    const { source, version: constraint } = call;
    const pin = isLocalSource(source)
      ? undefined
      : locked.get(pinKey({ source: parseModuleSource(source).id, constraint }));
    const version = (modules?.packages[moduleKey(call)]?.pin ?? pin)?.version;
    const shown = redacted(source) + (/\?(?:.*&)?(ref=[^&]*)/.exec(source)?.[1]?.replace(/^/, "?") ?? "");
    const own = { name, source: shown, constraint, version, hash: pin?.hash, installed: tree !== undefined };
    return [own, ...callsOf(tree, `${name}.`)];
  };
  const callsOf = (tree: ModuleTree | undefined, prefix: string): ModuleStatus[] =>
    [...(tree?.module.calls.values() ?? [])].flatMap((call) =>
      statusOf(prefix + call.name, call, tree?.children.get(call.name)),
    );
  const named = Object.entries(project.modules ?? {});
  return [
    ...callsOf(modules?.root, ""),
    ...named.flatMap(([name, call]) => statusOf(name, call, modules?.named.get(name))),
  ];
}
