import manifest from "../../package.json" with { type: "json" };
import { ownBundle } from "../bundle/own.ts";

/** What `--version` says. */
export function ownVersion(): { version: string; release?: string; text: string } {
  const { version } = manifest;
  const { project, release } = ownBundle()?.manifest ?? {};
  return { version, release, text: release === undefined ? version : `${project} ${release} (cairn ${version})` };
}
