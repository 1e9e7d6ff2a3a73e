import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { sha256 } from "../model/sha256.ts";
import { exclusively } from "../os/exclusive.ts";
import { cairnHome } from "../os/home.ts";

/**
 * Runs `work` in an empty directory beside the cache, while no other run works under the same `key`. `what` names the
 * package in messages.
 * @throws `cache_unwritable`, and what `work` throws.
 */
export async function inStagingDir<T>(
  { key, what }: { key: string; what: string },
  stop: AbortSignal | undefined,
  work: (dir: string) => Promise<T>,
): Promise<T> {
  const dir = join(cairnHome(), "staging", sha256(key).slice(0, 16));
  using _ = await exclusively(dir, stop);
  try {
    // A killed run may have left one.
    rmSync(dir, { recursive: true, force: true });
    mkdirSync(dir, { recursive: true });
    return await work(dir);
  } catch (error) {
    if (error instanceof CairnError || !/^E[A-Z]+$/.test(codeOf(error) ?? "")) throw error;
    throw new CairnError({
      code: "cache_unwritable",
      message: `cannot install ${what}: ${messageOf(error)}`,
      hint: `Make room under ${cairnHome()}, or point CAIRN_HOME at a writable directory.`,
    });
  } finally {
    if (existsSync(dir)) rmSync(dir, { recursive: true, force: true });
  }
}
