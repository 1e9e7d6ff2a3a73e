import { readFileSync, statSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { CairnError } from "../model/errors.ts";
import { withFile } from "../os/file-bytes.ts";
import { isFile } from "../os/paths.ts";
import { readBundle } from "./container.ts";
import { type Executable, inspectExecutable } from "./executable.ts";

/** The `cairn` executable that a bundle starts with. */
export interface Runtime extends Pick<Executable, "platform" | "musl"> {
  from: string;
  size: number;
}

/** Whether a file is a bundle, also a damaged one or one of a newer format. */
export function isBundle(path: string): boolean {
  try {
    return withFile(path, readBundle) !== undefined;
  } catch (error) {
    if (error instanceof CairnError) return true;
    throw error;
  }
}

/**
 * Checks that the file is this version of Cairn, without running it. Of a bundle, only the runtime is taken.
 * @throws `invalid_runtime`
 */
export function inspectRuntime(from: string): Runtime {
  const refusal = (fault: string): CairnError =>
    new CairnError({
      code: "invalid_runtime",
      message: `${from} ${fault}`,
      hint: `Give --runtime the executable of Cairn ${manifest.version} for the machine that is to run the bundle.`,
    });
  if (!isFile(from)) throw refusal("is not a file");
  const executable = withFile(from, inspectExecutable);
  if (!executable) throw refusal("is not an executable for Linux or macOS");
  const size = withFile(from, readBundle)?.manifest.runtime.size ?? statSync(from).size;
  if (size < executable.end) throw refusal("is cut short");
  const version = from === process.execPath ? manifest.version : versionIn(readFileSync(from));
  if (version === undefined) throw refusal("is not Cairn");
  if (version !== manifest.version) throw refusal(`is Cairn ${version}`);
  return { from, size, platform: executable.platform, musl: executable.musl };
}

/** scripts/compile.ts signs the code with this tag and the version. */
export const VERSION_TAG = "//cairn-runtime:";

function versionIn(bytes: Buffer): string | undefined {
  for (let at = bytes.indexOf(VERSION_TAG); at >= 0; at = bytes.indexOf(VERSION_TAG, at + 1)) {
    const start = at + VERSION_TAG.length;
    const version = /^(\d[\w.+-]*);/.exec(bytes.toString("latin1", start, start + 64))?.[1];
    if (version) return version;
  }
  return undefined;
}
