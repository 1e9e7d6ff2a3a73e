import { sealMatches, sealObject } from "../engine/secrecy.ts";
import type { Field } from "../migrate/field.ts";
import { mergeState } from "../migrate/merge-state.ts";
import { type ConfigSecret, type ProgramText, printProgram } from "../migrate/print-program.ts";
import { addressOf, readTfState, type TfInstance } from "../migrate/read-tfstate.ts";
import { type Adopted, adoptedStack } from "../migrate/tfstate-stack.ts";
import { holdsSecret } from "../migrate/write-deployment.ts";
import { identical } from "../model/equality.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import { getKey, secret } from "../model/value.ts";
import { setConfig } from "../project/config-edit.ts";
import { readConfigFile } from "../project/config-file.ts";
import { requireEditable, saveEdit } from "./project-files.ts";
import { openSession, type Session } from "./session.ts";
import type { ImportRequest, ImportResult } from "./stack-import.ts";
import { adoptAll, packageFor, withProviders } from "./tfstate-providers.ts";
import { stackContext, type Workspace } from "./workspace.ts";

/** Terraform serves `terraform_data` itself. It stands for no object, and there is no provider to run. */
const BUILT_IN = "terraform.io/builtin/terraform";

/** Adds the resources of a Terraform state to the stack, and its secrets to the stack's config. */
export async function importTfState(opened: Workspace, document: Field, request: ImportRequest): Promise<ImportResult> {
  const { stack, options } = opened;
  const { warn } = stackContext(opened);
  requireEditable(opened.project, "Import the state in the project, and bundle it again.");
  const tfstate = readTfState(document);
  const instances = tfstate.instances.filter(({ provider }) => provider.source !== BUILT_IN);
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
  const adopted = sealed(
    options.secrets,
    instances.flatMap((instance) => found.get(instance) ?? []),
  );
  const outputs = sealMatches(options.secrets, tfstate.outputs);
  const { state, resources, outputLinks } = adoptedStack(adopted, outputs, { stack, project: project.name });
  const merged = mergeState(session.state, state.resources, request.force === true);
  const text: ProgramText = { resources, outputs, outputLinks, kindOf: () => "terraform" };
  const { code, secrets } = printBesideConfig(text, project.name, session);

  options.stop.throwIfAborted();
  if (state.resources.some(holdsSecret)) session.ensureKey();
  await saveSecrets(workspace, session, secrets);
  await session.commit(merged, { counts: { import: adopted.length } });

  const left = tfstate.instances.filter(({ provider }) => provider.source === BUILT_IN).map(addressOf);
  if (left.length > 0) warn(`Left out, as they are part of Terraform and own no object: ${left.join(", ")}.`);
  const secretConfigKeys = secrets.map(({ key }) => key);
  return { from: "terraform", stack, resources: adopted.length, interrupted: 0, program: code, secretConfigKeys };
}

/**
 * Marks each value that repeats a secret, whichever resource holds the original. Sealing an object can reveal more
 * secrets, such as its digests, so it is done again until none is found.
 */
function sealed(known: KnownSecrets, adopted: Adopted[]): Adopted[] {
  let result = adopted;
  for (let before = -1; known.size !== before; ) {
    before = known.size;
    result = result.map((one) => {
      const object = sealObject(known, { ...one.object, inputs: sealMatches(known, one.object.inputs) });
      return { ...one, object };
    });
  }
  return result;
}

/** A key that holds the same secret already is used again; one that holds anything else is left alone. */
function printBesideConfig(text: ProgramText, project: string, { config }: Session): ReturnType<typeof printProgram> {
  const printed = printProgram(text);
  const clashes = printed.secrets.some(({ key, value }) => {
    const present = getKey(config.values, `${project}:${key}`);
    return present !== undefined && !identical(present, secret(value));
  });
  if (!clashes) return printed;
  const own = Object.keys(config.values).filter((key) => key.startsWith(`${project}:`));
  return printProgram({ ...text, takenConfigKeys: own.map((key) => key.slice(project.length + 1)) });
}

async function saveSecrets(
  { project, stack }: Workspace,
  { keyring }: Session,
  secrets: ConfigSecret[],
): Promise<void> {
  if (secrets.length === 0) return;
  const changes = secrets.map(({ key, value }) => ({ key: `${project.name}:${key}`, path: [], value, secret: true }));
  saveEdit(await setConfig(project, readConfigFile(project, stack), changes, { keyring, env: process.env }));
}
