import type { Problem } from "../model/errors.ts";
import { KnownSecrets } from "../model/known-secrets.ts";
import { formatPath } from "../model/path.ts";
import type { PropertyMap } from "../model/value.ts";
import type { tfplugin } from "../rpc/tfplugin.generated.js";
import { fromWirePath, toProgramPath } from "./paths.ts";
import { markedInputs } from "./secrecy.ts";
import type { ObjectShape, Shape } from "./shape.ts";

export type Diagnostic = tfplugin.Diagnostic.$Properties;

/** What a provider's messages are about. */
export interface Topic {
  shape: ObjectShape;
  /** Values that a message may quote. The engine does not know yet which of them the schema calls sensitive. */
  values?: PropertyMap;
}

const WARNING = 2;

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity !== WARNING;
}

export function problemsIn(diagnostics: Diagnostic[], topic?: Topic, code = "provider_error"): Problem[] {
  return diagnostics.filter(isError).map((diagnostic) => ({ code, message: describe(diagnostic, topic) }));
}

/** One message, with attributes named as a program spells them. */
export function describe({ summary, detail, path }: Diagnostic, topic?: Topic): string {
  const text = [summary?.trim(), detail?.trim()].filter(Boolean).join(": ") || "the provider gave no reason";
  if (!topic) return text;
  const secrets = new KnownSecrets();
  secrets.learn(markedInputs(topic.shape, topic.values ?? {}));
  const keys = keysByName(topic.shape, new Map());
  // Only a word that stands alone: inside a path, an address or an ID, it is the user's own.
  const spelled = secrets
    .redact(text)
    .replace(/(?<=^|[\s"'`,([])[a-z][\w.]*\w(?=$|[\s"'`,:;)[\]]|\.(?:\s|$))/g, (word) =>
      word.split(".").every((step) => keys.has(step) || /^\d+$/.test(step))
        ? word.replace(/\w+/g, (step) => keys.get(step) ?? step)
        : word,
    );
  const place = formatPath(toProgramPath(topic.shape, fromWirePath(path)));
  return place ? `${place}: ${spelled}` : spelled;
}

function keysByName(shape: Shape, keys: Map<string, string>): Map<string, string> {
  if ("item" in shape) keysByName(shape.item, keys);
  for (const member of shape.kind === "object" ? shape.members : []) {
    keys.set(member.name, member.key);
    keysByName(member.shape, keys);
  }
  return keys;
}
