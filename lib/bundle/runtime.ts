import { closeSync, fstatSync, openSync, readFileSync, statSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { CairnError } from "../model/errors.ts";
import { readBundle } from "./container.ts";
import { type Executable, inspectExecutable } from "./executable.ts";

/** The `cairn` executable that a bundle starts with. */
export interface Runtime extends Pick<Executable, "platform" | "musl"> {
  from: string;
  size: number;
}

/** Opens a file to see which platform it runs on. Undefined if it is not a native executable. */
export function executableAt(path: string): Executable | undefined {
  using stack = new DisposableStack();
  return inspectExecutable(stack.adopt(openSync(path, "r"), closeSync));
}

/** Whether a file is a bundle, also a damaged one or one of a newer format. */
export function isBundle(path: string): boolean {
  using stack = new DisposableStack();
  const fd = stack.adopt(openSync(path, "r"), closeSync);
  try {
    return readBundle(fd) !== undefined;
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
  if (!statSync(from, { throwIfNoEntry: false })?.isFile()) throw refusal("is not a file");
  using stack = new DisposableStack();
  const fd = stack.adopt(openSync(from, "r"), closeSync);
  const executable = inspectExecutable(fd);
  if (!executable) throw refusal("is not an executable for Linux or macOS");
  const size = readBundle(fd)?.manifest.runtime.size ?? fstatSync(fd).size;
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
