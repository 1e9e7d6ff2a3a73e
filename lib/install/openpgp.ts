import type { Config, Key, Signature } from "openpgp";
import { messageOf } from "../model/errors.ts";

type OpenPgp = typeof import("openpgp");

/**
 * Checks a detached OpenPGP signature. The keys come from the registry with the signature, so there is no web of
 * trust. A key that has expired still counts, since old releases stay signed by it; one that is revoked does not.
 * @returns the ID of the key that signed the document, or why none did. `late` says that it had expired by then, as
 * happens when a publisher extends a key and the registry keeps its old copy.
 */
export async function verifySignature(
  document: Buffer,
  signature: Buffer,
  armoredKeys: string[],
): Promise<{ signer: string; late?: true } | { fault: string }> {
  const pgp = await import("openpgp");
  const config = registryConfig(pgp);
  const read = armoredKeys.map((armored) => pgp.readKeys({ armoredKeys: armored, config }).catch(() => []));
  const keys = (await Promise.all(read)).flat();
  if (keys.length === 0) return { fault: "no usable signing key came with it" };
  const parsed = await readSignature(pgp, signature, config).catch(() => undefined);
  if (!parsed?.packets.length) return { fault: "it is not an OpenPGP signature" };
  const signers = keys.filter((key) => parsed.getSigningKeyIDs().some((id) => key.getKeys(id).length > 0));
  let fault = "the checksums were signed with another key";
  for (const key of signers) {
    const signer = key.getKeyID().toHex().toUpperCase();
    try {
      await verifyWith(pgp, key, document, parsed, config);
      return { signer };
    } catch (error) {
      if (await verifiesAtNoDate(pgp, key, document, parsed, config)) return { signer, late: true };
      const cause = messageOf(error);
      fault = `the checksums were changed, or the key can't vouch for them (${cause})`;
    }
  }
  return { fault };
}

/** The library's defaults refuse DSA keys and SHA-1 signatures, which old releases have and can't be rid of. */
function registryConfig({ config, enums }: OpenPgp): Config {
  return {
    ...config,
    rejectPublicKeyAlgorithms: new Set(),
    rejectMessageHashAlgorithms: new Set([enums.hash.md5, enums.hash.ripemd]),
    allowMissingKeyFlags: true,
    // Extending a key's life certifies it anew, after the releases that it has signed.
    allowInsecureVerificationWithReformattedKeys: true,
  };
}

function readSignature(pgp: OpenPgp, bytes: Buffer, config: Config): Promise<Signature> {
  return (bytes[0] ?? 0) >= 0x80
    ? pgp.readSignature({ binarySignature: new Uint8Array(bytes), config })
    : pgp.readSignature({ armoredSignature: bytes.toString(), config });
}

/** The library judges a key at the date of the signature. Here it does so at no date, so that only expiry is let pass. */
function verifiesAtNoDate(
  pgp: OpenPgp,
  key: Key,
  document: Buffer,
  signature: Signature,
  config: Config,
): Promise<boolean> {
  const timeless: Key = Object.create(key);
  timeless.getSigningKey = (id, _, user, settings) => key.getSigningKey(id, null, user, settings);
  return verifyWith(pgp, timeless, document, signature, config).then(
    () => true,
    () => false,
  );
}

/** @throws unless one of the signatures is the key's own, for this document */
async function verifyWith(
  pgp: OpenPgp,
  key: Key,
  document: Buffer,
  signature: Signature,
  config: Config,
): Promise<void> {
  const message = await pgp.createMessage({ binary: new Uint8Array(document) });
  // With no date, this machine's clock plays no part.
  await pgp.verify({
    message,
    signature,
    verificationKeys: key,
    expectSigned: true,
    format: "binary",
    date: null,
    config,
  });
}
