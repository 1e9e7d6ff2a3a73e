/** Writing a bundle or an update to the path of `--out`, with its signature beside it. */
import { existsSync, statSync } from "node:fs";
import { isBundle } from "../bundle/runtime.ts";
import { checkSignature, readSignature } from "../bundle/ssh-signature.ts";
import { isUpdate } from "../bundle/update.ts";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { withFile } from "../os/file-bytes.ts";

/**
 * An older bundle or update may be replaced, but a mistyped `--out` must not overwrite a source file, another program,
 * or one of the files that the command reads.
 * @throws `already_exists`
 */
export function refuseOverwrite(path: string, inputs: (string | undefined)[]): void {
  if (!existsSync(path)) return;
  const found = statSync(path);
  const isInput = inputs.some((other) => {
    const input = other === undefined ? undefined : statSync(other, { throwIfNoEntry: false });
    return input?.ino === found.ino && input.dev === found.dev;
  });
  if (found.isFile() && !isInput && (found.size === 0 || isBundle(path) || withFile(path, isUpdate))) return;
  throw new CairnError({
    code: "already_exists",
    message: `${path} exists, and ${isInput ? "this command needs it" : "is not a bundle"}`,
    hint: `Give --out another name${isInput ? "" : ", or remove it first"}.`,
  });
}

/** @throws `unwritable_file` for the file system's errors in `work`. */
export function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof CairnError || codeOf(error) === undefined) throw error;
    throw new CairnError({ code: "unwritable_file", message: `cannot write ${path}: ${messageOf(error)}` });
  }
}

/** For a file that was written unsigned, where an earlier file of its name was signed. */
export function warnOfOldSignature(path: string, warn: (message: string) => void): void {
  if (!existsSync(`${path}.sig`)) return;
  try {
    withFile(path, (fd) => checkSignature(fd, path, readSignature(`${path}.sig`)));
  } catch {
    warn(`${path}.sig is the signature of an earlier file, and does not match this one`);
  }
}
