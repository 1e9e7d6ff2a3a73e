import { CairnError } from "../model/errors.ts";
import type { Environment } from "./credentials.ts";
import { decryptWith } from "./key-service.ts";
import { cipherOf, type ValueCipher } from "./pulumi-passphrase.ts";

const URL_PARTS = /^(awskms|hashivault):\/\/\/?([^?]*)\??(.*)$/s;

/** Whether Cairn can read this value of Pulumi's `secretsprovider` through a key service. */
export function isPulumiService(url: string): boolean {
  return URL_PARTS.test(url);
}

/**
 * Pulumi's `awskms://` and `hashivault://` secrets providers. `encryptedKey` is the base64 of what the service gave.
 * @throws `key_damaged`, and the errors of a key service.
 */
export async function pulumiServiceCipher(
  env: Environment,
  { url, encryptedKey }: { url: string; encryptedKey: string | undefined },
  where: string,
): Promise<ValueCipher> {
  const [, scheme, name = "", query] = URL_PARTS.exec(url) ?? [];
  const settings = new URLSearchParams(query);
  const damaged = new CairnError({
    code: "key_damaged",
    message: `the encryptedkey in ${where} is missing or damaged`,
    hint: "Restore the file from version control or a backup.",
  });
  if (!encryptedKey) throw damaged;
  const key = await (scheme === "awskms"
    ? decryptWith({ kind: "aws-kms", key: name }, encryptedKey, { env, settings })
    : decryptWith(
        { kind: "vault-transit", key: `${settings.get("engine") ?? "transit"}/${name}` },
        Buffer.from(encryptedKey, "base64").toString(),
        { env, settings },
      ));
  if (key.length !== 32) throw damaged;
  return cipherOf(key, where);
}
