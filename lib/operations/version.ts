import { closeSync, openSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { endsWithMark } from "../bundle/mark.ts";

/** What `--version` says. A plain executable answers without loading the code that reads bundles. */
export async function ownVersion(): Promise<{ version: string; release?: string; text: string }> {
  const { version } = manifest;
  const fd = openSync(process.execPath, "r");
  const isBundle = endsWithMark(fd);
  closeSync(fd);
  const { project, release } = (isBundle && (await import("../bundle/own.ts")).ownBundle()?.manifest) || {};
  return { version, release, text: release === undefined ? version : `${project} ${release} (cairn ${version})` };
}
