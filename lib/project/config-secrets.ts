import { CairnError, problemsOf } from "../model/errors.ts";
import { rewrite, secret, someValue, type Value } from "../model/value.ts";
import type { Environment } from "../secrets/credentials.ts";
import { isEncrypted } from "../secrets/data-key.ts";
import type { Keyring } from "../secrets/keyring.ts";
import { findPulumiCipher, type ValueCipher } from "../secrets/pulumi-passphrase.ts";
import { isPulumiService, pulumiServiceCipher } from "../secrets/pulumi-service.ts";
import type { ConfigEntry, ConfigFile } from "./config-file.ts";
import { isSecure } from "./config-value.ts";
import { placeOf } from "./text-file.ts";

/** What decrypts and encrypts config secrets: the keyring for Cairn's, and the environment's passphrase for Pulumi's. */
export interface ConfigKeys {
  keyring: Keyring;
  env: Environment;
  warn?: (message: string) => void;
}

/**
 * The values of the entries, with each encrypted value opened and marked secret. Keys are asked for only if needed.
 * @throws `key_missing`, `key_wrong`, `secret_damaged`, `unsupported_secrets_provider`
 */
export async function openEntries(file: ConfigFile, entries: ConfigEntry[], keys: ConfigKeys): Promise<Value[]> {
  keys.keyring.adopt(file.key);
  if (file.key) await keys.keyring.unlock();
  const foreign = entries.find(({ value }) => someValue(value, (item) => isSecure(item) && !isEncrypted(item.secure)));
  const cipher = foreign && (await pulumiCipherOf(file, foreign, keys.env));
  const open = (encrypted: string): string =>
    cipher && !isEncrypted(encrypted) ? cipher.decrypt(encrypted) : keys.keyring.open(encrypted);
  return entries.map(({ value, offset }) => {
    try {
      return rewrite(value, (item) => (isSecure(item) ? secret(open(item.secure)) : undefined));
    } catch (error) {
      const [problem] = problemsOf(error, { at: placeOf(file.yaml, offset) });
      throw problem ? new CairnError(problem) : error;
    }
  });
}

/** The cipher of the secrets provider that Pulumi has set up in the file, if Cairn can read that one. */
export function configuredCipher(file: ConfigFile, env: Environment): Promise<ValueCipher> | undefined {
  const { salt, secretsProvider: url = "", encryptedKey } = file.pulumi;
  if (isPulumiService(url) && (encryptedKey !== undefined || salt === undefined)) {
    return pulumiServiceCipher(env, { url, encryptedKey }, file.yaml.name);
  }
  return salt === undefined ? undefined : findPulumiCipher(env, salt, file.yaml.name);
}

function pulumiCipherOf(file: ConfigFile, entry: ConfigEntry, env: Environment): Promise<ValueCipher> {
  const cipher = configuredCipher(file, env);
  if (cipher) return cipher;
  const { secretsProvider } = file.pulumi;
  const at = placeOf(file.yaml, entry.offset);
  const again = `cairn config set --secret ${entry.written}`;
  if (!/(^|\/)Pulumi\.[^/]*$/.test(file.path)) {
    const message = `the "secure" value of ${entry.written} was not encrypted by Cairn`;
    throw new CairnError({ code: "secret_damaged", message, at, hint: `Set it with "${again}".` });
  }
  const provider = secretsProvider?.replace(/:\/\/.*/s, "") ?? "Pulumi Cloud";
  throw new CairnError({
    code: "unsupported_secrets_provider",
    message: `${entry.written} is encrypted by the secrets provider "${provider}", and Cairn reads only "passphrase", "awskms" and "hashivault"`,
    at,
    hint: `Run "pulumi stack change-secrets-provider passphrase", or read it with "pulumi config --show-secrets" and run "${again}".`,
  });
}
