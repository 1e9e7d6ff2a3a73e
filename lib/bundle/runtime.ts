import { statSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { CairnError } from "../model/errors.ts";
import { readPieces, withFile } from "../os/file-bytes.ts";
import { isFile } from "../os/paths.ts";
import { readBundle } from "./container.ts";
import { type Executable, inspectExecutable } from "./executable.ts";
import { BUNDLE_FORMAT } from "./manifest.ts";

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
  const tag = from === process.execPath ? OWN_TAG : withFile(from, (fd) => tagIn(fd, size));
  if (tag === undefined) throw refusal("is not Cairn");
  const [version] = tag.split(";");
  if (version !== manifest.version) throw refusal(`is Cairn ${version}`);
  if (tag !== OWN_TAG) throw refusal(`is another build of Cairn ${version}, which has another format of bundle`);
  return { from, size, platform: executable.platform, musl: executable.musl };
}

/** scripts/compile.ts marks the executable's code with this, followed by {@link OWN_TAG}. */
export const VERSION_TAG = "//cairn-runtime:";

/** The version, and the format of the bundles that it runs. A build for format 1 has only the version. */
export const OWN_TAG: string = `${manifest.version};format=${BUNDLE_FORMAT};`;

function tagIn(fd: number, size: number): string | undefined {
  let [tag, tail]: [string | undefined, Buffer] = [undefined, Buffer.alloc(0)];
  const search = (bytes: Buffer, isLast = false): void => {
    for (let at = bytes.indexOf(VERSION_TAG); at >= 0; at = bytes.indexOf(VERSION_TAG, at + 1)) {
      const start = at + VERSION_TAG.length;
      // Near the end of a piece it may be cut short, and is found again with the next.
      if (bytes.length - start < 64 && !isLast) return;
      tag ??= /^\d[\w.+-]*;(format=\d+;)?/.exec(bytes.toString("latin1", start, start + 64))?.[0];
    }
  };
  readPieces(fd, { offset: 0, size }, (piece) => {
    // The tag may lie across two pieces.
    search(Buffer.concat([tail, piece.subarray(0, 128)]));
    search(piece);
    tail = Buffer.from(piece.subarray(-128));
  });
  search(tail, true);
  return tag;
}
