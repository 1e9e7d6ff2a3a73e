import type { Catalog } from "../catalog/catalog.ts";
import type { Environment } from "../engine/environment.ts";
import type { Source } from "../engine/source.ts";
import { CairnError } from "../model/errors.ts";
import { IN_MAIN } from "../model/resource.ts";
import { sha256 } from "../model/sha256.ts";
import type { PropertyMap } from "../model/value.ts";
import { findInstalledSdk } from "../monitor/installed-sdk.ts";
import { programSource } from "../monitor/program-source.ts";
import { programConfig, type StackConfig, secretParts } from "../project/config.ts";
import { workDirOf } from "../project/project.ts";
import { usesHcl } from "./find-project.ts";
import { readStackOutputs, stackOutputReader } from "./outputs.ts";
import { sourceTexts } from "./source-texts.ts";
import type { Workspace } from "./workspace.ts";

/** The most provider calls at once, unless `--parallel` says otherwise. docs/performance.md says how it was chosen. */
const DEFAULT_PARALLEL = 32;

/** What the engine needs of the world, for this workspace. */
export function environmentOf(workspace: Workspace, catalog: Catalog, abort?: AbortSignal): Environment {
  const { emit, secrets, stop, parallel = DEFAULT_PARALLEL } = workspace.options;
  const stackOutputs = (name: string): Promise<PropertyMap> => readStackOutputs(workspace, name, "withheld");
  return { catalog, emit, secrets, parallel, stop, abort, stackOutputs };
}

export function sdkOf({ project, options }: Workspace): "embedded" | "installed" {
  if (project.terraformRoot !== undefined) return "embedded";
  if (project.language && options.sdk === "embedded") {
    const message = `the embedded SDK runs TypeScript and JavaScript, and this project's runtime is ${project.language.name}`;
    throw new CairnError({ code: "usage", message });
  }
  if (project.language) return "installed";
  const prefersOwn = project.flavor === "pulumi" || project.runtime === "nodejs";
  return options.sdk ?? (prefersOwn && findInstalledSdk(project.main) ? "installed" : "embedded");
}

/** The project's program as a source of goals. Its providers are found, or installed, first. */
export async function programOf(
  workspace: Workspace,
  catalog: Catalog,
  stackConfig: StackConfig,
  query = false,
): Promise<Source> {
  const { project, stack, options } = workspace;
  const { config, secretConfigKeys } = programConfig(stackConfig);
  if (options.varFiles?.length && project.terraformRoot === undefined)
    throw new CairnError({
      code: "usage",
      message: "--var-file is for a project of .tf files",
      hint: "Use -c KEY=VALUE.",
    });
  const hcl = usesHcl(project) ? await (await import("./hcl-setup.ts")).hclSetupOf(workspace, stackConfig) : undefined;
  const texts = [...sourceTexts(project.main)];
  const source = programSource({
    project: project.name,
    stack,
    root: project.root,
    workDir: workDirOf(project),
    rootInputs: project.workDir === undefined ? {} : { [IN_MAIN]: true },
    filesDir: project.filesDir,
    main: project.main,
    config,
    secretConfigKeys,
    secretConfigParts: secretParts(stackConfig),
    stackOutput: stackOutputReader(workspace),
    parallel: options.parallel ?? DEFAULT_PARALLEL,
    sdk: sdkOf(workspace),
    language: project.language,
    nodeRuntime: project.runtime === "nodejs",
    nodeOptions: project.nodeOptions,
    query,
    packages: await catalog.packages(),
    hcl: hcl?.setup,
    mentioned: [...new Set(texts.flatMap((text) => text.match(/\bcairn\/\w+/g) ?? []))],
    // Turning an Output into a string is an error, except in a Pulumi project: Pulumi allows it, and programs log them.
    env:
      project.flavor === "pulumi"
        ? {}
        : { PULUMI_ERROR_OUTPUT_STRING: process.env.PULUMI_ERROR_OUTPUT_STRING ?? "true" },
    stamp: {
      program: sha256((hcl?.digest ?? "") + texts.map((text) => `${text.length}\n${text}`).join("")),
      config: sha256(JSON.stringify(Object.entries(config).sort())),
    },
    emit: options.emit,
  });
  const site = project.bundle?.site ?? project.root;
  return site === project.root ? source : (await import("./stand-in.ts")).withRealPaths(source, project.root, site);
}
