import { resolve } from "node:path";
import { readHclText } from "../blocks/read-module.ts";
import { treesIn } from "../blocks/tree.ts";
import { CairnError } from "../model/errors.ts";
import { sha256 } from "../model/sha256.ts";
import { getKey, type PropertyMap, setKey, unwrap } from "../model/value.ts";
import type { StackConfig } from "../project/config.ts";
import { qualifyKey } from "../project/config-value.ts";
import type { Project } from "../project/project.ts";
import type { HclSetup, RootSetup } from "../rpc/hcl-setup.ts";
import { type LoadOptions, loadModules } from "./project-modules.ts";

/** What a run adds to the stack's config, so that a saved plan carries it. */
const RUN_KEYS = { varFiles: "cairn:varFiles", overridden: "cairn:overridden", planTime: "cairn:planTime" };
export const WORKSPACE_KEY = "cairn:workspace";

/**
 * All that the program needs for its modules, and a digest of their files. It adds the {@link RUN_KEYS} to the config's values.
 * @throws `unreadable_file`, and what {@link loadModules} does.
 */
export async function hclSetupOf(
  {
    project,
    stack,
    options,
  }: {
    project: Project;
    stack: string;
    options: Omit<LoadOptions, "install"> & { config?: string[]; varFiles?: string[] };
  },
  { values }: StackConfig,
): Promise<{ setup: HclSetup; digest: string }> {
  const { root, named, packages, providers } = await loadModules(project, { ...options, install: true });
  const trees = [...(root ? [root] : []), ...named.values()].flatMap((tree) => [...treesIn(tree)]);
  const texts = [...new Set(trees.map(({ module }) => module))].flatMap((module) => module.texts);
  if (texts.some((text) => text.includes("plantimestamp"))) values[RUN_KEYS.planTime] ??= Date.now();
  const workspace = process.env.TF_WORKSPACE || unwrap(values[WORKSPACE_KEY]) || (stack === "dev" ? "default" : stack);
  const setup: HclSetup = {
    root: root && rootSetup(project, root.directory, values, options),
    modules: project.modules ?? {},
    packages,
    providers,
    workspace: String(workspace),
    planTime: Number(values[RUN_KEYS.planTime] ?? Date.now()),
  };
  return { setup, digest: sha256(JSON.stringify(texts)) };
}

function rootSetup(
  project: Project,
  directory: string,
  values: PropertyMap,
  flags: { config?: string[]; varFiles?: string[] },
): RootSetup {
  const prefix = `${project.name}:`;
  const bare = (key = ""): string[] => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []);
  const overridden = (flags.config ?? []).flatMap((pair) =>
    bare(qualifyKey(project.name, pair.slice(0, pair.indexOf("=")))),
  );
  if (overridden.length > 0) values[RUN_KEYS.overridden] = overridden;
  if (flags.varFiles?.length) {
    values[RUN_KEYS.varFiles] = flags.varFiles.map((name) => {
      const text = readHclText(resolve(project.root, name), name);
      if (text === undefined) throw new CairnError({ code: "unreadable_file", message: `there is no file ${name}` });
      return { name, text };
    });
  }
  const config: PropertyMap = {};
  for (const [key, value] of Object.entries(values)) for (const name of bare(key)) setKey(config, name, value);
  return {
    directory,
    config,
    overridden: (getKey(values, RUN_KEYS.overridden) ?? []) as string[],
    varFiles: (getKey(values, RUN_KEYS.varFiles) ?? []) as RootSetup["varFiles"],
  };
}
