import type { ModuleSource } from "../model/module-key.ts";
import type { Fields } from "./fields.ts";
import { parseConstraint } from "./versions.ts";
import type { YamlNode } from "./yaml.ts";

/** Why a module can't have this name, if it can't. */
export function moduleNameFault(name: string): string | undefined {
  if (/^[A-Za-z][\w-]{0,99}$/.test(name)) return undefined;
  return `${JSON.stringify(name)} is not a module name: it starts with a letter, followed by letters, digits, - and _`;
}

/** The `modules` of a project file; undefined if it has none. */
export function readModules(fields: Fields, node: YamlNode | undefined): Record<string, ModuleSource> | undefined {
  const modules: Record<string, ModuleSource> = Object.create(null);
  for (const [name, { keyOffset, value }] of fields.entries(node, "modules")) {
    const what = `the module ${JSON.stringify(name)}`;
    const nodes: Partial<Record<"source" | "version", YamlNode>> =
      value.kind === "scalar" ? { source: value } : fields.record(value, what, ["source", "version"]);
    const [source, version] = [fields.text(nodes.source, "source"), fields.text(nodes.version, "version")];
    const fault = moduleNameFault(name);
    if (fault) fields.fail(keyOffset, fault);
    else if (!source)
      fields.fail(keyOffset, `${what} has no source`, `Write it like "${name}: { source: ./modules/${name} }".`);
    else if (version !== undefined && !parseConstraint(version))
      fields.fail(nodes.version?.offset ?? keyOffset, `${JSON.stringify(version)} is not a version constraint`);
    else modules[name] = version === undefined ? { source } : { source, version };
  }
  return Object.keys(modules).length > 0 ? modules : undefined;
}
