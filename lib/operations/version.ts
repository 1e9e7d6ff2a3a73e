import manifest from "../../package.json" with { type: "json" };
import { MARK } from "../bundle/mark.ts";
import { executableEndsWith } from "../os/runtime.ts";

/** What `--version` says. A plain executable answers without loading the code that reads bundles. */
export async function ownVersion(): Promise<{ version: string; release?: string; text: string }> {
  const { version } = manifest;
  const isBundle = await executableEndsWith(MARK);
  const { project, release } = (isBundle && (await import("../bundle/own.ts")).ownBundle()?.manifest) || {};
  return { version, release, text: release === undefined ? version : `${project} ${release} (cairn ${version})` };
}
