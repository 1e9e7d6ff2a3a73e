import type { ErrorCode } from "../model/error-codes.ts";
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

export function problemsIn(diagnostics: Diagnostic[], topic?: Topic, code: ErrorCode = "provider_error"): Problem[] {
  return describe(diagnostics.filter(isError), topic).map((message) => ({ code, message }));
}

/** A message for each, with attributes named as a program spells them. */
export function describe(diagnostics: Diagnostic[], topic?: Topic): string[] {
  if (!topic || diagnostics.length === 0) return diagnostics.map(textOf);
  const secrets = new KnownSecrets();
  secrets.learn(markedInputs(topic.shape, topic.values ?? {}));
  const keys = keysByName(topic.shape, new Map());
  return diagnostics.map((diagnostic) => {
    const text = respell(secrets.redact(textOf(diagnostic)), keys);
    const place = formatPath(toProgramPath(topic.shape, fromWirePath(diagnostic.path)));
    return place ? `${place}: ${text}` : text;
  });
}

function textOf({ summary, detail }: Diagnostic): string {
  return [summary?.trim(), detail?.trim()].filter(Boolean).join(": ") || "the provider gave no reason";
}

/** Only a word that stands alone: inside a path, an address or an ID, it is the user's own. */
function respell(text: string, keys: Map<string, string>): string {
  return text.replace(/(?<=^|[\s"'`,([])[a-z][\w.]*\w(?=$|[\s"'`,:;)[\]]|\.(?:\s|$))/g, (word) =>
    word.split(".").every((step) => keys.has(step) || /^\d+$/.test(step))
      ? word.replace(/\w+/g, (step) => keys.get(step) ?? step)
      : word,
  );
}

function keysByName(shape: Shape, keys: Map<string, string>): Map<string, string> {
  if ("item" in shape) keysByName(shape.item, keys);
  for (const member of shape.kind === "object" ? shape.members : []) {
    keys.set(member.name, member.key);
    keysByName(member.shape, keys);
  }
  return keys;
}
