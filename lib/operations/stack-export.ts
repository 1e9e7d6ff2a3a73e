import { stateFaults } from "../ledger/integrity.ts";
import { someOf } from "../migrate/import-checks.ts";
import { type DeploymentSettings, hasSecretId, holdsSecret, writeDeployment } from "../migrate/write-deployment.ts";
import { recordsOf } from "../model/records.ts";
import type { StackState } from "../model/resource.ts";
import { describeUrn } from "../model/urn.ts";
import { readConfigFile } from "../project/config-file.ts";
import type { Keyring } from "../secrets/keyring.ts";
import { createPulumiCipher, findPulumiCipher, pulumiPassphrases } from "../secrets/pulumi-passphrase.ts";
import { readStack } from "../state/open-stack.ts";
import { mapRecords, withCopiesWrapped } from "./imported-secrets.ts";
import { learnSecrets } from "./session.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

/** The secrets provider of an export that only Cairn can open: the stack's own key. */
export const OWN_KEY = "cairn";

type Encrypting = Pick<DeploymentSettings, "secretsProvider" | "encrypt">;

/** The stack as a document in Pulumi's deployment format. It takes no lock, and changes nothing. */
export async function exportStack(options: CommonOptions, { showSecrets = false }): Promise<object> {
  await using workspace = await openWorkspace(options);
  const context = stackContext(workspace);
  const { state: stored, lineage, serial, keyring } = await readStack(context, "opened");
  learnSecrets(options.secrets, stored);
  const state = mapRecords(stored, (record) => withCopiesWrapped(options.secrets, record));
  const records = recordsOf(state);
  const hasSecrets = records.some(holdsSecret);
  const forPulumi = await passphraseEncrypting(workspace, hasSecrets, showSecrets);
  let encrypting: Encrypting = { ...forPulumi, encrypt: showSecrets ? undefined : forPulumi?.encrypt };
  if (!forPulumi && hasSecrets) {
    if (!showSecrets) encrypting = ownEncrypting(keyring);
    context.warn(
      "Only Cairn can import this file. For Pulumi, which needs a passphrase for the secrets, set PULUMI_CONFIG_PASSPHRASE and export again.",
    );
  }
  const hidden = records.filter((resource) => hasSecretId(resource) && !showSecrets).map((resource) => resource.urn);
  if (forPulumi && hidden.length > 0) {
    context.warn(
      `Pulumi will refuse this file, as it can't read the encrypted ID of ${someOf(hidden)}. For Pulumi, pass --show-secrets.`,
    );
  }
  warnOfFaults(state, context.warn);
  return writeDeployment(state, { lineage, serial, time: new Date(), ...encrypting });
}

export function warnOfFaults(state: StackState, warn: (message: string) => void): void {
  const [first, ...more] = stateFaults(state);
  if (!first) return;
  const others = more.length > 0 ? ` (and ${more.length} more)` : "";
  warn(`${describeUrn(first.urn)}: ${first.message}${others}. Run \`cairn state repair\`.`);
}

/** Pulumi's passphrase provider, under the salt of the stack's config file where Pulumi has left one. */
async function passphraseEncrypting(
  { project, stack }: Workspace,
  hasSecrets: boolean,
  shown: boolean,
): Promise<Encrypting | undefined> {
  const own = readConfigFile(project, stack);
  const file = own.under ?? own;
  const { salt } = file.pulumi;
  const [passphrase] = pulumiPassphrases(process.env);
  if (salt !== undefined && (shown || !hasSecrets)) return { secretsProvider: { type: "passphrase", state: { salt } } };
  if (passphrase === undefined || !hasSecrets) return undefined;
  const cipher =
    salt === undefined
      ? await createPulumiCipher(passphrase, "the export")
      : await findPulumiCipher(process.env, salt, file.yaml.name);
  return { secretsProvider: { type: "passphrase", state: { salt: cipher.salt } }, encrypt: cipher.encrypt };
}

function ownEncrypting(keyring: Keyring): Encrypting {
  return { secretsProvider: { type: OWN_KEY, state: keyring.ensure() }, encrypt: (text) => keyring.encrypt(text) };
}
