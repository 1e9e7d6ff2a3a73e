import { BUILT_IN_SOURCE } from "../blocks/blocks.ts";
import { adoptAll } from "../migrate/adopt-objects.ts";
import type { Field } from "../migrate/field.ts";
import { mergeState } from "../migrate/merge-state.ts";
import { addressOf, readTfState, type TfInstance } from "../migrate/read-tfstate.ts";
import { type Adopted, adoptedStack } from "../migrate/tfstate-stack.ts";
import { holdsSecret } from "../migrate/write-deployment.ts";
import { markMatches } from "../model/secret-copies.ts";
import { markAdopted } from "./imported-secrets.ts";
import { printAndStoreSecrets } from "./program-code.ts";
import { requireEditable } from "./project-files.ts";
import { openSession } from "./session.ts";
import type { ImportRequest, ImportResult } from "./stack-import.ts";
import { packageFor, withProviders } from "./tfstate-providers.ts";
import { stackContext, type Workspace } from "./workspace.ts";

/** Adds the resources of a Terraform state to the stack, and its secrets to the stack's config. */
export async function importTfState(opened: Workspace, document: Field, request: ImportRequest): Promise<ImportResult> {
  const { stack, options } = opened;
  const { warn } = stackContext(opened);
  requireEditable(opened.project, "Import the state in the project, and bundle it again.");
  const tfstate = readTfState(document);
  // Terraform serves `terraform_data` itself. It stands for no object, and there is no provider to run.
  const instances = tfstate.instances.filter(({ provider }) => provider.source !== BUILT_IN_SOURCE);
  await using session = await openSession(opened, { write: true, command: "stack import" });
  const sources = [...new Set(instances.map(({ provider }) => provider.source))];
  const project = await withProviders(opened, sources, request.name);
  const workspace = { ...opened, project };

  const packages = new Map(sources.map((source) => [source, packageFor(project, source) ?? source]));
  const found = new Map<TfInstance, Adopted>();
  for (const [pkg, own] of Map.groupBy(instances, ({ provider }) => packages.get(provider.source) as string)) {
    for (const one of await adoptAll(workspace, session.config, pkg, own)) found.set(one.instance, one);
  }
  options.secrets.learn(tfstate.outputs);
  const inOrder = instances.flatMap((instance) => found.get(instance) ?? []);
  const adopted = markAdopted(options.secrets, inOrder);
  const outputs = markMatches(options.secrets, tfstate.outputs);
  const { state, resources, outputLinks } = adoptedStack(adopted, outputs, { stack, project: project.name });
  const merged = mergeState(session.state, state.resources, request.force === true);

  options.stop.throwIfAborted();
  if (state.resources.some(holdsSecret)) session.ensureKey();
  const redacted = resources.map((one) => ({ ...one, notes: one.notes?.map((note) => options.secrets.redact(note)) }));
  const text = { resources: redacted, outputs, outputLinks, kindOf: () => "terraform" as const };
  const { code, keys } = await printAndStoreSecrets(workspace, session, text);
  await session.commit(merged, { counts: { import: adopted.length } });

  const left = tfstate.instances.filter(({ provider }) => provider.source === BUILT_IN_SOURCE).map(addressOf);
  if (left.length > 0) warn(`Left out, as they are part of Terraform and own no object: ${left.join(", ")}.`);
  const doubtful = adopted.filter(({ notes }) => notes.length > 0);
  const list = doubtful.flatMap(({ instance, notes }) => notes.map((note) => `\n  ${addressOf(instance)}: ${note}.`));
  if (list.length > 0)
    warn(`A state does not tell all that its configuration said. The program has these as comments:${list.join("")}`);
  return { from: "terraform", stack, resources: adopted.length, interrupted: 0, program: code, secretConfigKeys: keys };
}
