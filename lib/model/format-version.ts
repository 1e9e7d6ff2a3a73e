import { CairnError } from "./errors.ts";

/** @throws `format_too_new` if something stored was written in a later format than this release reads. */
export function refuseNewer(what: string, version: number, supported: number): void {
  if (version <= supported) return;
  throw new CairnError({
    code: "format_too_new",
    message: `${what} has format version ${version}, and this release of Cairn reads up to version ${supported}`,
    hint: "Use a newer Cairn.",
  });
}
