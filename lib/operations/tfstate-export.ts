import { Catalog } from "../catalog/catalog.ts";
import { someOf } from "../migrate/import-checks.ts";
import { holdsSecret } from "../migrate/write-deployment.ts";
import { writeTfState } from "../migrate/write-tfstate.ts";
import { CairnError } from "../model/errors.ts";
import { packageOf, STACK_TYPE } from "../model/urn.ts";
import { readStack } from "../state/open-stack.ts";
import { TERRAFORM_DATA, terraformDataSchema } from "../terraform/built-in-schemas.ts";
import { loadSchema } from "../terraform/schema-cache.ts";
import { learnSecrets } from "./session.ts";
import { type CommonOptions, openWorkspace, stackContext } from "./workspace.ts";

/**
 * The stack as a state that OpenTofu and Terraform carry on from. It takes no lock, and changes nothing.
 * @throws `secret_output` if it would hold a secret, without `showSecrets`.
 */
export async function exportTfState(options: CommonOptions, { showSecrets = false }): Promise<object> {
  await using workspace = await openWorkspace(options);
  const context = stackContext(workspace);
  const { state, lineage, serial } = await readStack(context, "opened");
  learnSecrets(options.secrets, state);
  const managed = state.resources.filter(({ kind, absent }) => kind === "managed" && !absent);
  const catalog = new Catalog(workspace, undefined);
  const types = new Map([[TERRAFORM_DATA, terraformDataSchema.name]]);
  const serving = new Set(managed.map(({ provider }) => provider?.urn));
  for (const { urn, type, origin } of state.resources) {
    if (origin?.kind !== "terraform" || !serving.has(urn)) continue;
    const pkg = packageOf(type);
    const { index } = await loadSchema({ pkg, binary: (await catalog.locate(pkg, origin.version, origin)).path });
    for (const { token, name } of Object.values(index.resources)) types.set(token, name);
  }
  const written = state.resources.filter(({ type }) => type === STACK_TYPE || types.has(type));
  if (!showSecrets && written.some(holdsSecret)) {
    const message = "the stack holds secrets, and a Terraform state has them in plain text";
    throw new CairnError({ code: "secret_output", message, hint: "Pass --show-secrets, and keep the file safe." });
  }
  const left = managed.filter(({ type }) => !types.has(type)).map(({ urn }) => urn);
  if (left.length > 0) context.warn(`Left out, since no Terraform provider has their types: ${someOf(left)}.`);
  const open = state.intents.filter(({ operation }) => operation === "create").map(({ resource }) => resource.urn);
  if (open.length > 0)
    context.warn(`Left out, since their creates were interrupted: ${someOf(open)}. See \`cairn recover\`.`);
  return writeTfState(state.resources, types, { lineage: lineage || crypto.randomUUID(), serial });
}
