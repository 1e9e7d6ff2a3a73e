import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { originOf } from "../install/requirement.ts";
import { CairnError } from "../model/errors.ts";
import type { Project } from "../project/project.ts";
import { findProject } from "./find-project.ts";
import { addProvider } from "./providers.ts";
import type { Workspace } from "./workspace.ts";

/** A provider's address, the same under either public registry. */
function canonical(source: string): string {
  return originOf({ kind: "terraform", source, pkg: "" }, undefined).source;
}

/** The project's name for a Terraform provider. */
export function packageFor(project: Project, source: string): string | undefined {
  const specs = Object.entries(project.providers);
  return specs.find(([, spec]) => spec.kind === "terraform" && canonical(spec.source) === canonical(source))?.[0];
}

/** Adds the providers that the project lacks, at the versions in the lock file beside the state if there is one. */
export async function withProviders(
  { project, options }: Workspace,
  sources: string[],
  file: string,
): Promise<Project> {
  const lockFile = join(dirname(file), ".terraform.lock.hcl");
  const pins = existsSync(lockFile) ? readFileSync(lockFile, "utf8") : "";
  const locked = [...pins.matchAll(/^provider "([^"]+)" \{\s*version\s*=\s*"([^"]+)"/gm)];
  let current = project;
  for (const source of sources) {
    if (packageFor(current, source) !== undefined) continue;
    const version = locked.find(([, address]) => address === source)?.[2];
    const wanted = canonical(source) + (version === undefined ? "" : `@${version}`);
    const added = await addProvider(options, { source: wanted, platform: [] }).catch((error) => {
      if (!(error instanceof CairnError)) throw error;
      const [first, ...more] = error.problems;
      const message = `the state needs ${wanted}, which \`cairn provider add\` could not add: ${first.message}`;
      throw new CairnError({ ...first, message }, ...more);
    });
    options.emit({ event: "log", severity: "info", message: `Added ${added.source} ${added.version} to the project.` });
    current = await findProject(options);
  }
  return current;
}
