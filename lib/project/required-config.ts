import { notAKey, qualifyKey } from "./config-value.ts";
import type { Fields } from "./fields.ts";
import type { ConfigDeclaration } from "./project.ts";
import type { YamlNode } from "./yaml.ts";

/** Adds the keys that every stack must have. A program's own `require` may come only in a later round, after changes. */
export function withRequired(
  shared: Map<string, ConfigDeclaration>,
  fields: Fields,
  project: string,
  plain: YamlNode | undefined,
  secrets: YamlNode | undefined,
): Map<string, ConfigDeclaration> {
  const declarations = new Map(shared);
  for (const [node, secret] of [
    [plain, false],
    [secrets, true],
  ] as const) {
    for (const written of fields.texts(node, secret ? "requiredSecrets" : "requiredConfig")) {
      const key = qualifyKey(project, written) ?? fields.fail(node?.offset ?? 0, notAKey(written));
      if (key !== undefined) declarations.set(key, { ...shared.get(key), secret });
    }
  }
  return declarations;
}
