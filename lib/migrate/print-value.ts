import type { PropertyPath } from "../model/path.ts";
import type { Urn } from "../model/urn.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  isObject,
  isReference,
  isSecret,
  type PropertyMap,
  reveal,
  SIG,
  type Value,
} from "../model/value.ts";
import { propertyKey, stringLiteral } from "../schema/source-text.ts";

/** What printing a value needs of the program around it. Each method gives an expression. */
export interface ValueScope {
  /** The SDK's namespace. Asking for it adds the import. */
  sdk(): string;
  secret(value: Value, path: PropertyPath): string;
  resource(urn: Urn): string | undefined;
  /** What to write in place of the value at this path, if anything. */
  link(path: PropertyPath): string | undefined;
}

/** The longest list or object that is kept on one line. */
const ONE_LINE = 72;

/** A value as an expression. No part of a secret is in it. */
export function printValue(value: Value, scope: ValueScope, path: PropertyPath = []): string {
  const linked = scope.link(path);
  if (linked !== undefined) return linked;
  if (typeof value === "string") return stringLiteral(value);
  if (Array.isArray(value)) return printList(value.map((item, index) => printValue(item, scope, [...path, index])));
  if (!isObject(value)) return String(value);
  if (isSecret(value)) {
    const open = reveal(value);
    return open === null ? "null" : scope.secret(open, path);
  }
  if (isReference(value)) return scope.resource(value.urn) ?? stringLiteral(value.id ?? value.urn);
  if (value[SIG] === ASSET_SIG) return printAsset(value, "Asset", { text: "String" }, scope, path);
  if (value[SIG] === ARCHIVE_SIG) return printAsset(value, "Archive", { assets: "Asset" }, scope, path);
  return printObject(Object.entries(value).map(([key, item]) => [key, printValue(item, scope, [...path, key])]));
}

function printAsset(
  asset: PropertyMap,
  kind: string,
  inline: Record<string, string>,
  scope: ValueScope,
  path: PropertyPath,
): string {
  const forms = Object.entries({ path: "File", uri: "Remote", ...inline });
  const [field, form] = forms.find(([key]) => asset[key]) ?? (forms.at(-1) as [string, string]);
  const source = printValue(asset[field] ?? (kind === "Asset" ? "" : {}), scope, [...path, field]);
  return `new ${scope.sdk()}.asset.${form}${kind}(${source})`;
}

export function printList(items: string[]): string {
  return fitsOneLine(items) ? `[${items.join(", ")}]` : `[\n${indented(items)}]`;
}

/** An object literal, from keys and expressions. */
export function printObject(entries: [string, string][]): string {
  if (entries.length === 0) return "{}";
  const items = entries.map(([key, expression]) => `${propertyKey(key)}: ${expression}`);
  return fitsOneLine(items) ? `{ ${items.join(", ")} }` : `{\n${indented(items)}}`;
}

function fitsOneLine(items: string[]): boolean {
  return items.reduce((width, item) => width + item.length + 2, 0) <= ONE_LINE && !items.join().includes("\n");
}

/** String literals hold no raw line break, so indenting never changes one. */
function indented(items: string[]): string {
  return items.map((item) => `  ${item.replaceAll("\n", "\n  ")},\n`).join("");
}
