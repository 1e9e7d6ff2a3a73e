import { getPath } from "../model/path.ts";
import { containsSecret, mask, reveal, type Value } from "../model/value.ts";
import { maskedConfig, openConfig, type StackConfig } from "../project/config.ts";
import { notSet, parseConfigAddress, removeConfig, setConfig, typedValue } from "../project/config-edit.ts";
import { type ConfigFile, readConfigFile } from "../project/config-file.ts";
import { maskedSecure } from "../project/config-value.ts";
import { storedValue } from "../project/site-config.ts";
import type { FileEdit } from "../project/yaml-edit.ts";
import { Keyring } from "../secrets/keyring.ts";
import { editConfig } from "./project-files.ts";
import { openKeyring } from "./session.ts";
import { editSiteConfig, requireSiteValue, withListCopied } from "./site-config.ts";
import { type CommonOptions, openWorkspace, requireStack, stackContext, type Workspace } from "./workspace.ts";

/** A key as it was typed. With `path`, it may lead into a list or map. */
export interface ConfigKey {
  key: string;
  path?: boolean;
}

interface ConfigItem {
  key: string;
  /** Masked, unless secrets were asked for. */
  value: Value;
  secret: boolean;
}

interface ConfigWrite {
  key: string;
  stack: string;
  file: string;
}

/** `value` is asked for only once the key and the stack are known to be right, and is told if it will be a secret. */
export async function configSet(
  options: CommonOptions,
  input: ConfigKey & { secret?: boolean; plaintext?: boolean; type?: string; value(secret: boolean): Promise<string> },
): Promise<ConfigWrite> {
  await using workspace = await openForConfig(options);
  const { project } = workspace;
  const address = parseConfigAddress(project, input.key, input.path);
  const isSecret = (file: ConfigFile): boolean => {
    // A secret stays one when it is set again, so that a forgotten flag doesn't write it in the clear.
    const wasSecret = containsSecret(getPath(maskedSecure(storedValue(file, address.key) ?? null), address.path));
    return Boolean(input.secret || (!input.plaintext && (wasSecret || project.config.get(address.key)?.secret)));
  };
  const text = await input.value(isSecret(readConfigFile(project, workspace.stack)));
  const set = (file: ConfigFile, keyring: Keyring, secret: boolean): Promise<FileEdit> => {
    if (secret) options.secrets.add(text);
    const change = { ...address, value: secret ? text : typedValue(address, text, input.type === "string"), secret };
    return setConfig(project, file, [change], { keyring, env: process.env, warn: stackContext(workspace).warn });
  };
  const edited = project.bundle
    ? await editSiteConfig(workspace, "config set", async (file, keyring) => {
        const secret = isSecret(file);
        const edit = await set(await withListCopied(workspace, file, address, keyring), keyring, secret);
        return { edit, logged: { key: address.key, secret } };
      })
    : await editConfig(workspace, async (file) => {
        const secret = isSecret(file);
        return set(file, secret ? await openKeyring(workspace) : new Keyring(stackContext(workspace).keys), secret);
      });
  return { key: address.key, stack: workspace.stack, file: edited };
}

/** @throws `config_missing` */
export async function configRemove(options: CommonOptions, input: ConfigKey): Promise<ConfigWrite> {
  await using workspace = await openForConfig(options);
  const address = parseConfigAddress(workspace.project, input.key, input.path);
  const edited = workspace.project.bundle
    ? await editSiteConfig(workspace, "config rm", async (file) => {
        requireSiteValue(file, address);
        return { edit: removeConfig(file, address), logged: { key: address.key } };
      })
    : await editConfig(workspace, (file) => removeConfig(file, address));
  return { key: address.key, stack: workspace.stack, file: edited };
}

/** @throws `config_missing` */
export async function configGet(
  options: CommonOptions,
  input: ConfigKey & { showSecrets?: boolean },
): Promise<ConfigItem> {
  await using workspace = await openForConfig(options);
  const address = parseConfigAddress(workspace.project, input.key, input.path);
  const file = readConfigFile(workspace.project, workspace.stack);
  const { values } = await read(workspace, file, input.showSecrets);
  const value = getPath(values[address.key], address.path);
  if (value === undefined) throw notSet(file, address, Object.keys(values));
  return itemOf(address.key, value, input.showSecrets);
}

/** All that a program would see, with the project's defaults and `-c`. */
export async function configList(options: CommonOptions, { showSecrets = false }): Promise<ConfigItem[]> {
  await using workspace = await openForConfig(options);
  const { values } = await read(workspace, readConfigFile(workspace.project, workspace.stack), showSecrets);
  return Object.entries(values).map(([key, value]) => itemOf(key, value, showSecrets));
}

function itemOf(key: string, value: Value, showSecrets = false): ConfigItem {
  return { key, value: showSecrets ? reveal(value) : mask(value), secret: containsSecret(value) };
}

async function read(workspace: Workspace, file: ConfigFile, showSecrets = false): Promise<StackConfig> {
  const { project, options } = workspace;
  if (!showSecrets) return maskedConfig(project, file, options.config);
  const keyring = await openKeyring(workspace);
  return openConfig(project, file, { keyring, env: process.env, overrides: options.config });
}

/** A stack with a config file needs no state for this. Any other must exist: a typo would make a new one. */
async function openForConfig(options: CommonOptions): Promise<Workspace> {
  const workspace = await openWorkspace(options, { anyStack: true });
  try {
    if (!readConfigFile(workspace.project, workspace.stack).exists) await requireStack(workspace);
    return workspace;
  } catch (error) {
    await workspace[Symbol.asyncDispose]();
    throw error;
  }
}
