/** `config set` and `config rm` in a bundle. They edit the site's own file, and are entries in the audit log. */
import type { LoggedConfig } from "../model/audit.ts";
import { CairnError } from "../model/errors.ts";
import { getPath, type PropertyPath } from "../model/path.ts";
import { someValue } from "../model/value.ts";
import { setConfig } from "../project/config-edit.ts";
import type { ConfigFile } from "../project/config-file.ts";
import { isSecure } from "../project/config-value.ts";
import { decodeText } from "../project/text-file.ts";
import { parseYaml } from "../project/yaml.ts";
import type { FileEdit } from "../project/yaml-edit.ts";
import type { Keyring } from "../secrets/keyring.ts";
import { lockStack, openWriter } from "../state/open-stack.ts";
import { editConfig } from "./project-files.ts";
import { requireStack, stackContext, type Workspace } from "./workspace.ts";

/**
 * Changes the site's file under the stack's lock, and gives its name. The entry is written first, so that no change
 * goes unlogged. `change` gets the state's keyring, since the next bundle may have another key.
 */
export async function editSiteConfig(
  workspace: Workspace,
  command: "config set" | "config rm",
  change: (file: ConfigFile, keyring: Keyring) => Promise<{ edit: FileEdit; logged: LoggedConfig }>,
): Promise<string> {
  await requireStack(workspace);
  const context = stackContext(workspace);
  await using heldLock = await lockStack(context, command);
  const { writer, keyring } = await openWriter(context, heldLock);
  return await editConfig(workspace, async (file) => {
    const { edit, logged } = await change(file, keyring);
    await writer.commit(writer.state, { always: true, config: logged });
    return edit;
  });
}

/**
 * The site's file, with its own copy of the bundle's list if the path leads into one. A site's list stands for the
 * whole list, so setting one item would otherwise drop the others.
 * @throws `cannot_edit`
 */
export async function withListCopied(
  { project }: Workspace,
  file: ConfigFile,
  { key, path }: { key: string; path: PropertyPath },
  keyring: Keyring,
): Promise<ConfigFile> {
  const [below, above] = [file.under?.entries.get(key)?.value, file.entries.get(key)?.value];
  const depth = path.findIndex((_, index) => Array.isArray(getPath(below, path.slice(0, index))));
  const way = path.slice(0, depth);
  const list = getPath(below, way);
  if (depth < 0 || list === undefined || getPath(above, way) !== undefined) return file;
  if (someValue(list, isSecure)) {
    const message = `cannot set one item of that list in ${key}: the bundle's list holds a secret`;
    throw new CairnError({ code: "cannot_edit", message, hint: "Set the whole key, as JSON, with --secret." });
  }
  const { bytes } = await setConfig(project, file, [{ key, path: way, value: list }], { keyring, env: process.env });
  return { ...file, yaml: parseYaml(decodeText(bytes, file.yaml.name)) };
}

/** @throws `config_missing` if only the bundle has the value, which a site can override and not remove. */
export function requireSiteValue(file: ConfigFile, { key, path }: { key: string; path: PropertyPath }): void {
  const has = (layer: ConfigFile | undefined): boolean => getPath(layer?.entries.get(key)?.value, path) !== undefined;
  if (has(file) || !has(file.under)) return;
  throw new CairnError({
    code: "config_missing",
    message: `${key} is set in the bundle, and not by this site`,
    hint: '"config rm" removes only the site\'s own values. "config set" overrides the bundle\'s.',
  });
}
