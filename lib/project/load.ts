import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { CairnError } from "../model/errors.ts";
import { parseCairnFile } from "./cairn-file.ts";
import { DEFAULT_BACKEND, PROJECT_FILE, type Project, projectNameFrom } from "./project.ts";
import type { ProviderSpec } from "./provider-spec.ts";
import { parsePulumiFile } from "./pulumi-file.ts";
import { terraformProject } from "./terraform-root.ts";
import { readTextFile } from "./text-file.ts";
import { readYamlFile, type YamlFile } from "./yaml.ts";

/** In order of precedence within one directory. */
const PROJECT_FILES: [name: string, parse: (file: YamlFile, path: string) => Project][] = [
  [PROJECT_FILE, parseCairnFile],
  ["Pulumi.yaml", parsePulumiFile],
  ["Pulumi.yml", parsePulumiFile],
  ["Pulumi.json", parsePulumiFile],
];

const MAX_PROGRAM_BYTES = 256 * 2 ** 20;

/**
 * The project in `dir` or the nearest directory above it, or with `file`, the project of that one program.
 * @throws `no_project`, `invalid_yaml`, `invalid_project`
 */
export function loadProject(where: { dir?: string; file?: string }): Project {
  const start = startDirectory(where.dir);
  if (where.file !== undefined) return fileProject(resolve(start, where.file), where.file);
  for (let dir = start; ; dir = dirname(dir)) {
    for (const [name, parse] of PROJECT_FILES) {
      const file = readYamlFile(join(dir, name), name);
      if (file) return parse(file, join(dir, name));
    }
    if (dir === dirname(dir)) break;
  }
  const terraform = existsSync(join(start, "cairn.yml")) ? undefined : terraformProject(start);
  if (terraform) return terraform;
  throw new CairnError({
    code: "no_project",
    message: `there is no ${PROJECT_FILE} or Pulumi.yaml in ${start} or above it`,
    hint: existsSync(join(start, "cairn.yml"))
      ? `Rename cairn.yml to ${PROJECT_FILE}.`
      : 'Run "cairn init" to start a project, "-C DIR" to use another, or "-f FILE" to run one program file.',
  });
}

/**
 * The real path of the directory that `-C` names, or of the working directory.
 * @throws `no_project`
 */
export function startDirectory(dir = "."): string {
  const given = resolve(dir);
  if (existsSync(given) && statSync(given).isDirectory()) return realpathSync(given);
  throw new CairnError({ code: "no_project", message: `there is no directory ${given}` });
}

/** The project file in this very directory, if it has one. */
export function projectFileIn(dir: string): string | undefined {
  return PROJECT_FILES.map(([name]) => name).find((name) => existsSync(join(dir, name)));
}

function fileProject(path: string, typed: string): Project {
  const program = readTextFile(path, typed, MAX_PROGRAM_BYTES);
  if (!program) throw new CairnError({ code: "no_project", message: `there is no program file ${path}` });
  // Through a link it is still the same program, with the same state.
  const main = realpathSync(path);
  const root = dirname(main);
  return {
    name: projectNameFrom(basename(main, extname(main))),
    flavor: "file",
    root,
    filesDir: root,
    configDir: root,
    main,
    backend: DEFAULT_BACKEND,
    include: [],
    providers: impliedProviders(program.text),
    runtime: "cairn",
    config: new Map(),
  };
}

/** With no project file to say otherwise, an import of `cairn/providers/random` means `hashicorp/random`. */
function impliedProviders(program: string): Record<string, ProviderSpec> {
  const providers: Record<string, ProviderSpec> = Object.create(null);
  const code = program.replace(/^[ \t]*(\/\/|\/?\*).*/gm, "");
  for (const [, name = ""] of code.matchAll(
    /(?:from|import|require)[\s(]+["']cairn\/providers\/([a-z][a-z0-9-]*)["']/g,
  )) {
    providers[name] = { kind: "terraform", source: `hashicorp/${name}` };
  }
  return providers;
}
