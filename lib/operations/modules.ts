/** Adding and listing a project's Terraform modules. */
import { posix } from "node:path";
import type { ModuleTree } from "../blocks/tree.ts";
import { readLockedModules, updateLock } from "../install/lock-file.ts";
import { pinKey } from "../install/module-lock.ts";
import { parseModuleSource, redacted } from "../install/module-source.ts";
import { CairnError } from "../model/errors.ts";
import { isLocalSource, type ModuleSource, moduleKey } from "../model/module-key.ts";
import { exclusively } from "../os/exclusive.ts";
import { moduleNameFault } from "../project/module-spec.ts";
import { PROJECT_FILE, type Project } from "../project/project.ts";
import { compatibleWith } from "../project/versions.ts";
import { readYamlFile } from "../project/yaml.ts";
import { editYaml, toFileEdit } from "../project/yaml-edit.ts";
import { modulesOf, readProject } from "./find-project.ts";
import { pinsOf } from "./install-modules.ts";
import { requireEditable, saveEdit } from "./project-files.ts";
import { installProject } from "./providers.ts";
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

interface Addition {
  source: string;
  name?: string;
}

/**
 * Adds a module to the project file, and installs all that the project then needs.
 * @throws `invalid_module`, and what installing a module or a provider throws.
 */
export async function addModule(options: CommonOptions, input: Addition): Promise<ModuleStatus> {
  const name = await declareModule(options, input);
  const edited = await readProject(options);
  await installProject(edited, options, { platform: [] });
  return (await statusesOf(edited)).find((each) => each.name === name) as ModuleStatus;
}

/** Installs and reads the one module, and only then names it in the project file. Gives its name. */
async function declareModule(options: CommonOptions, input: Addition): Promise<string> {
  const project = await readProject(options);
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
  const alone = { ...project, modules: { [name]: call } };
  const modules = await modulesOf(alone, { ...options, install: true, deferPin: true });
  const own = modules?.packages[moduleKey(call)]?.pin;
  const constraint = call.version ?? (own?.version && compatibleWith(own.version));
  const pins = pinsOf(modules).map((pin) => (pin === own ? { ...pin, constraint } : pin));
  using _ = await exclusively(file, options.stop);
  const yaml = readYamlFile(file, PROJECT_FILE);
  const entry = { source, ...(constraint && { version: constraint }) };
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
  return statusesOf(await readProject(options));
}

async function statusesOf(project: Project): Promise<ModuleStatus[]> {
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
