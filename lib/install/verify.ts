import { join } from "node:path";
import { CairnError } from "../model/errors.ts";
import { isFile, namesIn } from "../os/paths.ts";
import { compareHashes, type Hash, schemeOf } from "./hashes.ts";
import { LOCK_FILE, type Pin } from "./lock-file.ts";
import { foreignTarget, type Platform } from "./platform.ts";
import { describe, executableName, type Requirement } from "./requirement.ts";

/** One package of a provider, and where it came from, for messages. */
export interface Subject {
  requirement: Requirement;
  version: string | undefined;
  platform: Platform;
  from: string;
}

/**
 * Checks a package against the lock file.
 * @throws `hash_mismatch`, or `hash_missing` if the lock has nothing to compare with.
 */
export function checkPin(subject: Subject, actual: Hash[], pin: Pin): void {
  const { requirement, platform, from } = subject;
  const wanted = pin.hashes.get(platform) ?? [];
  const hint = `Nothing was changed. If the new content is what you want, run "cairn provider install --upgrade".`;
  if (checkHashes(subject, actual, wanted, LOCK_FILE, hint)) return;
  const has = wanted.length > 0 ? "only the hash of an archive" : "no hash";
  throw new CairnError({
    code: "hash_missing",
    message: `cannot verify ${describe(requirement, pin.version)} from ${from}: ${LOCK_FILE} has ${has} for ${platform}`,
    hint: `Run "cairn provider install --platform ${platform}" where the provider's source can be reached, and commit ${LOCK_FILE}.`,
  });
}

/**
 * @returns whether there was anything to compare
 * @throws `hash_mismatch`
 */
export function checkHashes(
  subject: Subject,
  actual: Hash[],
  wanted: Hash[],
  authority: string,
  hint: string,
): boolean {
  const result = compareHashes(actual, wanted);
  if (typeof result === "string") return result === "match";
  const { requirement, version, platform, from } = subject;
  const expected = wanted.filter((hash) => schemeOf(hash) === schemeOf(result.wrong)).join(" or ");
  throw new CairnError({
    code: "hash_mismatch",
    message:
      `hash mismatch: ${describe(requirement, version)} for ${platform} from ${from} has the checksum ` +
      `${result.wrong}, and ${authority} has ${expected}`,
    hint,
  });
}

/**
 * The provider's executable in its package's directory.
 * @throws `invalid_package`, `platform_mismatch`
 */
export function findExecutable(dir: string, subject: Subject): string {
  const { requirement, version, platform, from } = subject;
  const prefix = executableName(requirement);
  const fits = (name: string): boolean =>
    name.toLowerCase().startsWith(prefix) && /^($|[_.])/.test(name.slice(prefix.length));
  const name = namesIn(dir).find((each) => fits(each) && isFile(join(dir, each)));
  const what = `${describe(requirement, version)} from ${from}`;
  if (name === undefined) {
    throw new CairnError({ code: "invalid_package", message: `${what} holds no executable named ${prefix}` });
  }
  const target = foreignTarget(join(dir, name), platform);
  if (target === undefined) return join(dir, name);
  throw new CairnError({
    code: "platform_mismatch",
    message: `${what} is filed under ${platform}, but was built for another platform: ${target}`,
    hint: `Replace it with the package for ${platform}.`,
  });
}
