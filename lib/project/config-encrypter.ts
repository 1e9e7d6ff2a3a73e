import { someValue } from "../model/value.ts";
import { isEncrypted, keyIdOf } from "../secrets/data-key.ts";
import { commandPassphrase } from "../secrets/passphrase-command.ts";
import { createPulumiCipher, pulumiPassphrases } from "../secrets/pulumi-passphrase.ts";
import { covers, formatWrappedKey, type WrappedKey } from "../secrets/wrapped-key.ts";
import type { ConfigFile } from "./config-file.ts";
import { type ConfigKeys, configuredCipher } from "./config-secrets.ts";
import { isSecure } from "./config-value.ts";
import type { Project } from "./project.ts";

/** A way to encrypt a config secret, and what the file must gain to open the result. */
interface ConfigEncrypter {
  adds?: { field: "wrappedKey" | "encryptionsalt"; text: string };
  encrypt(text: string): string;
}

/**
 * A Pulumi project's file stays readable by Pulumi wherever its secrets provider allows.
 * @throws the errors of a missing or wrong key.
 */
export async function encrypterFor(project: Project, file: ConfigFile, keys: ConfigKeys): Promise<ConfigEncrypter> {
  const { keyring, env } = keys;
  const configured = await configuredCipher(file, env);
  if (configured) return { encrypt: configured.encrypt };
  if (project.flavor === "pulumi" && (file.pulumi.secretsProvider ?? "passphrase") === "passphrase") {
    const passphrase = pulumiPassphrases(env)[0] ?? (await commandPassphrase({ env }));
    const cipher = passphrase !== undefined && (await createPulumiCipher(passphrase, file.yaml.name));
    if (cipher) return { adds: { field: "encryptionsalt", text: cipher.salt }, encrypt: cipher.encrypt };
  }
  await keyring.adopt(file.key).unlock();
  const own = file.key;
  if (own && !givesWay(file, own, keyring.wrapped)) {
    if (missedRotation(own, keyring.wrapped)) {
      keys.warn?.(
        `${file.yaml.name} has a data key of its own that the stack's last rotation did not cover, so a dropped key may open this secret. Run \`cairn secrets rotate\` before you commit the file`,
      );
    }
    return { encrypt: (text) => keyring.encryptUnder(own, text) };
  }
  return {
    adds: { field: "wrappedKey", text: formatWrappedKey(keyring.ensure()) },
    encrypt: (text) => keyring.encrypt(text),
  };
}

/**
 * Whether the state's key replaces the file's own. The file's may come from another clone, with a state of its own.
 * So it is replaced only if the state's key is a rotation of it, or if no secret in the file needs it.
 */
function givesWay(file: ConfigFile, own: WrappedKey, stacks: WrappedKey | undefined): boolean {
  if (!stacks || stacks.id === own.id) return false;
  const needsOwn = (encrypted: string): boolean => isEncrypted(encrypted) && covers(own, keyIdOf(encrypted));
  const inUse = [...file.entries.values()].some(({ value }) =>
    someValue(value, (item) => isSecure(item) && needsOwn(item.secure)),
  );
  return covers(stacks, own.id) || !inUse;
}

function missedRotation(own: WrappedKey, stacks: WrappedKey | undefined): boolean {
  return stacks !== undefined && Object.keys(stacks.former).length > 0 && !covers(own, stacks.id);
}
