import { dirname } from "node:path";
import { canonicalSource } from "../blocks/decode-settings.ts";
import { CairnError } from "../model/errors.ts";
import type { Project } from "../project/project.ts";
import { findProject } from "./find-project.ts";
import { addProvider } from "./providers.ts";
import { lockedByTerraform } from "./terraform-lock.ts";
import type { Workspace } from "./workspace.ts";

/** A provider's address, the same under either public registry. */
function canonical(source: string): string {
  return canonicalSource(source) ?? source;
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
  const locked = lockedByTerraform(dirname(file));
  let current = project;
  for (const source of sources) {
    if (packageFor(current, source) !== undefined) continue;
    const version = locked.get(canonical(source));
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
