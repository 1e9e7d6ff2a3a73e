import { someValue } from "../model/value.ts";
import { configValue, isSecure, notAKey, qualifyKey } from "./config-value.ts";
import type { Fields } from "./fields.ts";
import type { ConfigDeclaration } from "./project.ts";
import type { YamlNode } from "./yaml.ts";

/** The `config:` of `cairn.yaml`, written as in a stack's file: the value of each key for the stacks that set none. */
export function readSharedConfig(fields: Fields, project: string, node?: YamlNode): Map<string, ConfigDeclaration> {
  const shared = new Map<string, ConfigDeclaration>();
  for (const [written, { keyOffset, value }] of fields.entries(node, "config")) {
    const key = qualifyKey(project || "project", written) ?? fields.fail(keyOffset, notAKey(written));
    if (key === undefined) continue;
    if (shared.has(key)) fields.fail(keyOffset, `duplicate key: "${written}" is set above under its other name`);
    const preset = configValue(value);
    if (someValue(preset, isSecure)) {
      const hint = "Set it for each stack with `cairn config set --secret`.";
      fields.fail(keyOffset, `"${written}" holds a secret, and each stack has a key of its own`, hint);
    }
    shared.set(key, { default: preset, secret: false });
  }
  return shared;
}
