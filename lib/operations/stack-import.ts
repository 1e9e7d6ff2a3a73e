import type { Cipher } from "../migrate/deployment-values.ts";
import { Field } from "../migrate/field.ts";
import { overwriteRisk, wrongPlace } from "../migrate/import-checks.ts";
import { type Deployment, isDeployment, openDeployment, readDeployment } from "../migrate/read-deployment.ts";
import { isTfState } from "../migrate/read-tfstate.ts";
import { holdsSecret } from "../migrate/write-deployment.ts";
import { CairnError } from "../model/errors.ts";
import { builtInOrigin } from "../model/provider-kinds.ts";
import { recordsOf } from "../model/records.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import { isSecret, someValue } from "../model/value.ts";
import { parseJson, readJsonFile } from "../project/json.ts";
import type { Project } from "../project/project.ts";
import { decodeText } from "../project/text-file.ts";
import { Keyring } from "../secrets/keyring.ts";
import { findPulumiCipher } from "../secrets/pulumi-passphrase.ts";
import { isPulumiService, pulumiServiceCipher } from "../secrets/pulumi-service.ts";
import { parseWrappedKey } from "../secrets/wrapped-key.ts";
import { mapRecords, markPulumiState, withCopiesUnwrapped } from "./imported-secrets.ts";
import { learnSecrets, openSession } from "./session.ts";
import { OWN_KEY, warnOfFaults } from "./stack-export.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

export interface ImportRequest {
  /** The file's path, or with `bytes`, what to call it. */
  name: string;
  bytes?: Buffer;
  /** Whether to replace a state that the file is older than, or unrelated to. */
  force?: boolean;
}

export interface ImportResult {
  from: "deployment" | "terraform";
  stack: string;
  /** The objects that providers manage. */
  resources: number;
  /** The steps that were under way when the file was written. */
  interrupted: number;
  /** For a Terraform state: the program that declares its resources, and the config keys that it reads. */
  program?: string;
  secretConfigKeys?: string[];
}

/** Makes a Pulumi deployment or a Terraform state the stack's state. It changes no object. */
export async function importStack(options: CommonOptions, request: ImportRequest): Promise<ImportResult> {
  const { name, bytes } = request;
  const content = bytes === undefined ? readJsonFile(name) : parseJson(decodeText(bytes, name).text, name);
  if (content === undefined) throw new CairnError({ code: "unreadable_file", message: `there is no file ${name}` });
  const document = new Field(content, name);
  await using workspace = await openWorkspace(options, { anyStack: true });
  if (isDeployment(document)) return await importDeployment(workspace, openDeployment(document), request);
  if (!isTfState(document)) document.fail("is neither what `stack export` writes nor a terraform.tfstate");
  if (workspace.project.terraformRoot !== undefined)
    return await (await import("./tfstate-adopt.ts")).adoptTfState(workspace, document, request);
  return await (await import("./tfstate-import.ts")).importTfState(workspace, document, request);
}

async function importDeployment(
  workspace: Workspace,
  deployment: Deployment,
  { name, force }: ImportRequest,
): Promise<ImportResult> {
  const { project, stack, options } = workspace;
  const read = readDeployment(deployment, {
    decrypt: await cipherOf(workspace, deployment, name),
    hasWorkDir: project.workDir !== undefined,
    originOf: (pkg, version) => builtInOrigin(pkg) ?? pluginOrigin(project, pkg, version),
  });
  learnSecrets(options.secrets, read);
  const misplaced = wrongPlace(read, { stack, project: project.name });
  if (misplaced) throw new CairnError(misplaced);
  await using session = await openSession(workspace, { write: true, command: "stack import" });
  const state = deployment.position
    ? mapRecords(read, (record) => withCopiesUnwrapped(options.secrets, record))
    : markPulumiState(options.secrets, read);
  const risk = force ? undefined : overwriteRisk(session, state, deployment.position);
  if (risk) throw new CairnError(risk);
  if (recordsOf(state).some(holdsSecret)) session.ensureKey();
  await session.commit(state, { always: session.lineage === "" });
  warnOfFaults(state, stackContext(workspace).warn);
  const resources = state.resources.filter((resource) => resource.kind === "managed").length;
  return { from: "deployment", stack, resources, interrupted: state.intents.length };
}

/** What Pulumi ran as a plugin may be one of the project's TypeScript providers, run through `provider serve`. */
function pluginOrigin(project: Project, pkg: string, version: string | undefined): ProviderOrigin {
  const spec = project.providers[pkg];
  if (spec?.kind === "typescript") return { kind: "typescript", source: spec.source };
  const source = spec?.kind === "pulumi" ? spec.source : pkg;
  return version === undefined ? { kind: "pulumi", source } : { kind: "pulumi", source, version };
}

/** A file with no ciphertext needs no key, whichever secrets provider it names. */
async function cipherOf(workspace: Workspace, { body, secretsProvider }: Deployment, name: string): Promise<Cipher> {
  if (secretsProvider?.type === OWN_KEY) {
    const key = parseWrappedKey(secretsProvider.state.value, name);
    const keyring = await new Keyring(stackContext(workspace).keys).adopt(key).unlock();
    return (encrypted) => keyring.open(encrypted);
  }
  const encrypted = someValue(body.value, (value) => isSecret(value) && "ciphertext" in value);
  if (encrypted && secretsProvider?.type === "passphrase") {
    return (await findPulumiCipher(process.env, secretsProvider.state.get("salt").text(), name)).decrypt;
  }
  const url = secretsProvider?.type === "cloud" ? secretsProvider.state.get("url").text() : "";
  if (encrypted && secretsProvider && isPulumiService(url)) {
    const encryptedKey = secretsProvider.state.get("encryptedkey").text();
    return (await pulumiServiceCipher(process.env, { url, encryptedKey }, name)).decrypt;
  }
  return () => {
    const provider = secretsProvider
      ? `Pulumi's secrets provider ${JSON.stringify(url.split(":")[0] || secretsProvider.type)}`
      : undefined;
    throw new CairnError({
      code: "unsupported_secrets_provider",
      message: `the secrets in ${name} are encrypted by ${provider ?? "a secrets provider that it does not name"}, which Cairn lacks`,
      hint: "Run `pulumi stack export --show-secrets | cairn stack import -`: Cairn encrypts them again with its own key.",
    });
  };
}
