import { CairnError } from "../model/errors.ts";
import { getPath, type PropertyPath, parsePath } from "../model/path.ts";
import { didYouMean } from "../model/suggest.ts";
import { someValue, type Value } from "../model/value.ts";
import { isEncrypted } from "../secrets/data-key.ts";
import type { Keyring } from "../secrets/keyring.ts";
import { formatWrappedKey } from "../secrets/wrapped-key.ts";
import { encrypterFor } from "./config-encrypter.ts";
import { type ConfigFile, readConfigFile } from "./config-file.ts";
import type { ConfigKeys } from "./config-secrets.ts";
import { isSecure, requireKey, typedScalar } from "./config-value.ts";
import type { Project } from "./project.ts";
import { parseYaml } from "./yaml.ts";
import { editYaml, type FileEdit, setEntries, toFileEdit } from "./yaml-edit.ts";

/** A full key, and the way into its value. */
interface ConfigAddress {
  key: string;
  path: PropertyPath;
}

interface ConfigChange extends ConfigAddress {
  value: Value;
  /** A secret is text. */
  secret?: boolean;
}

/**
 * Reads `region` or `aws:region`, and with `asPath` also `aws:defaultTags.tags["cost center"]`.
 * @throws `invalid_config_key`, `invalid_path`
 */
export function parseConfigAddress(project: Project, text: string, asPath = false): ConfigAddress {
  if (!asPath) return { key: requireKey(project.name, text), path: [] };
  const [, namespace = "", rest = ""] = /^([^:["]*:)?(.*)$/s.exec(text) ?? [];
  const [name, ...path] = parsePath(rest);
  if (typeof name !== "string") {
    throw new CairnError({ code: "invalid_path", message: `the path ${JSON.stringify(text)} must start with a key` });
  }
  return { key: requireKey(project.name, namespace + name), path };
}

/** What typed text stands for at an address: inside a list or map, `true` and `8080` are not text. */
export function typedValue(address: ConfigAddress, text: string, asText = false): Value {
  return asText || address.path.length === 0 ? text : typedScalar(text);
}

/** @throws `cannot_edit`, and what finding a key throws. */
export async function setConfig(
  project: Project,
  file: ConfigFile,
  changes: ConfigChange[],
  keys: ConfigKeys,
): Promise<FileEdit> {
  const encrypter = changes.some((change) => change.secret) ? await encrypterFor(project, file, keys) : undefined;
  let yaml = file.yaml;
  const whole = new Map<string, Value>();
  for (const change of changes) {
    const entry = file.entries.get(change.key);
    const above = change.path.map((_, depth) => getPath(entry?.value, change.path.slice(0, depth)));
    if (above.some(isSecure)) {
      const message = `cannot set a part of ${change.key}: the path leads into a secret`;
      throw new CairnError({ code: "cannot_edit", message, hint: "Set the whole secret again." });
    }
    if (change.path.at(-1) === "secure") {
      const message = 'the key "secure" is reserved: it marks an encrypted value';
      throw new CairnError({ code: "cannot_edit", message, hint: "Use --secret to set a secret." });
    }
    const value = change.secret && encrypter ? { secure: encrypter.encrypt(String(change.value)) } : change.value;
    const written = entry?.written ?? change.key;
    if (change.path.length === 0) whole.set(written, value);
    else yaml = editYaml(yaml, ["config", written, ...change.path], value);
  }
  yaml = setEntries(yaml, ["config"], [...whole]);
  return toFileEdit(file.path, encrypter?.adds ? editYaml(yaml, [encrypter.adds.field], encrypter.adds.text) : yaml);
}

/** @throws `config_missing`, `cannot_edit` */
export function removeConfig(file: ConfigFile, address: ConfigAddress): FileEdit {
  const entry = file.entries.get(address.key);
  if (!entry || getPath(entry.value, address.path) === undefined) throw notSet(file, address, file.entries.keys());
  return toFileEdit(file.path, editYaml(file.yaml, ["config", entry.written, ...address.path], undefined));
}

export function notSet(file: ConfigFile, { key, path }: ConfigAddress, keys: Iterable<string>): CairnError {
  const namespace = key.slice(0, key.indexOf(":") + 1);
  const names = [...keys].filter((other) => other.startsWith(namespace)).map((other) => other.slice(namespace.length));
  const name = key.slice(namespace.length);
  const known = names.includes(name);
  return new CairnError({
    code: "config_missing",
    message: `${known && path.length > 0 ? "that part of " : ""}${key} is not set in ${file.yaml.name}`,
    hint: (known ? undefined : didYouMean(name, names)) ?? 'Run "cairn config ls" to see what is set.',
  });
}

/**
 * The stack's config file with the keyring's wrapped key, and each of Cairn's secrets encrypted again by it.
 * Undefined if the file holds no wrapped key.
 */
export function reencryptConfig(project: Project, stack: string, keyring: Keyring): FileEdit | undefined {
  const file = readConfigFile(project, stack);
  if (!file.key) return undefined;
  keyring.adopt(file.key);
  // Encrypted text is one word that occurs nowhere else, so it is replaced where it stands, also under an anchor.
  const fresh = new Map<string, string>();
  for (const { value } of file.entries.values()) {
    someValue(value, (item) => {
      if (isSecure(item) && isEncrypted(item.secure))
        fresh.set(item.secure, keyring.encrypt(keyring.open(item.secure)));
      return false;
    });
  }
  const text = file.yaml.text.replace(/cairn:v\d+:[\w:+/=]+/g, (encrypted) => fresh.get(encrypted) ?? encrypted);
  const reencrypted = parseYaml({ ...file.yaml, text });
  return toFileEdit(file.path, editYaml(reencrypted, ["wrappedKey"], formatWrappedKey(keyring.ensure())));
}
