import { closeSync, openSync } from "node:fs";
import { runtime } from "../os/runtime.ts";
import { type Bundle, readBundle } from "./container.ts";

let found: { bundle: Bundle | undefined } | undefined;

/**
 * The bundle that this process was started from, if it was. The file stays open, so that a newer bundle which takes
 * its name during the run is never read in its place.
 * @throws `bundle_damaged`, `format_too_new`
 */
export function ownBundle(): Bundle | undefined {
  found ??= { bundle: runtime === "executable" ? open() : undefined };
  return found.bundle;
}

function open(): Bundle | undefined {
  const fd = openSync(process.execPath, "r");
  let bundle: Bundle | undefined;
  try {
    bundle = readBundle(fd);
    return bundle;
  } finally {
    if (!bundle) closeSync(fd);
  }
}
