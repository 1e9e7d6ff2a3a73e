import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { canonicalSource } from "../blocks/decode-settings.ts";

/**
 * The provider versions in a directory's `.terraform.lock.hcl`, by canonical source. Cairn starts from these until it
 * has pinned its own.
 */
export function lockedByTerraform(directory: string): Map<string, string> {
  const file = join(directory, ".terraform.lock.hcl");
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const pins = text.matchAll(/^provider "([^"]+)" \{\s*version\s*=\s*"([^"]+)"/gm);
  return new Map(pins.map(([, source = "", version = ""]) => [canonicalSource(source) ?? source, version]));
}
