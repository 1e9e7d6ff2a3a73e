import { isDeepStrictEqual } from "node:util";
import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  type Node,
  Pair,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from "yaml";
import { CairnError } from "../model/errors.ts";
import { formatPath, getPath, type PropertyPath, setPath } from "../model/path.ts";
import { isObject, type PropertyMap, setKey, type Value } from "../model/value.ts";
import { yamlValue } from "./config-value.ts";
import { encodeText, placeOf } from "./text-file.ts";
import { isEmpty, parseDocument, parseYaml, YAML_LIMITS, type YamlFile, type YamlNode } from "./yaml.ts";

/** A file's new content. The caller writes it. */
export interface FileEdit {
  path: string;
  bytes: Buffer;
}

type Collection = YAMLMap | YAMLSeq;

/** Text that some YAML reader would take for a null, a boolean, a number, a date or a merge. */
const AMBIGUOUS =
  /^(?:|~|<<|=|null|true|false|yes|no|on|off|y|n|[-+]?\.?(?:\d[\d_.:eE+-]*|0[xob]\w+|inf|nan)|\d{4}-\d\d-\d\d.*)$/i;

/**
 * The file with one value set, or removed if it is undefined. Comments and order stay, and no other value changes,
 * even one that shares an anchor with it. With `flow`, a new map goes on one line.
 * @throws `cannot_edit`
 */
export function editYaml(file: YamlFile, path: PropertyPath, value: Value | undefined, flow = false): YamlFile {
  if (path.length >= YAML_LIMITS.depth) throw cannotEdit(file, file.root, [], "the path is too deep");
  const document = parseDocument(file);
  if (!isCollection(document.contents)) document.contents = keepComments(document.contents, new YAMLMap());
  const trail = openPath(file, document.contents as Collection, path);
  const [parent, step] = [trail.at(-1) as Collection, path.at(-1) ?? ""];
  detachAliases(document, trail, childOf(parent, step));
  if (value === undefined) removeChild(parent, step);
  else putChild(parent, step, Object.assign(toNode(value), flow && { flow }));
  return reread(file, document, path, value);
}

/**
 * {@link editYaml} for many keys of one map. The file is read and printed twice, however many they are.
 * @throws `cannot_edit`
 */
export function setEntries(file: YamlFile, path: PropertyPath, [first, ...more]: [string, Value][]): YamlFile {
  if (!first) return file;
  // This edit leaves the map written out and shared with no anchor, so the rest can be set in it.
  const opened = editYaml(file, [...path, first[0]], first[1]);
  if (more.length === 0) return opened;
  const document = parseDocument(opened);
  const map = openPath(opened, document.contents as Collection, [...path, first[0]]).at(-1) as YAMLMap;
  const pairs = new Map(map.items.map((pair) => [isScalar(pair.key) ? pair.key.value : undefined, pair]));
  const values = { ...(getPath(yamlValue(opened.root), path) as PropertyMap) };
  for (const [key, value] of more) {
    const pair = pairs.get(key);
    if (pair) {
      detachAliases(document, [], pair.value);
      pair.value = keepComments(pair.value, toNode(value));
    } else map.items.push(new Pair(toNode(key), toNode(value)));
    setKey(values, key, value);
  }
  return reread(opened, document, path, values);
}

/** The edited document as a file, once that is seen to differ from `file` in nothing but the value at the path. */
function reread(file: YamlFile, document: Document, path: PropertyPath, value: Value | undefined): YamlFile {
  const edited = parseYaml({ ...file, text: print(document, file.text) });
  if (isDeepStrictEqual(yamlValue(edited.root), expected(file, path, value))) return edited;
  throw cannotEdit(file, file.root, path, "it comes from a merged anchor, or the edit would change something else");
}

/** @throws `file_too_large` */
export function toFileEdit(path: string, file: YamlFile): FileEdit {
  const bytes = encodeText(file.text, file.style);
  if (bytes.length <= YAML_LIMITS.bytes) return { path, bytes };
  throw new CairnError({
    code: "file_too_large",
    message: `${file.name} would be larger than the limit of ${YAML_LIMITS.bytes / 2 ** 20} MB`,
    hint: "Keep so large a value in a file of its own, and read that in the program.",
  });
}

function expected(file: YamlFile, path: PropertyPath, value: Value | undefined): Value | undefined {
  const graft = (root: Value | undefined, [step, ...rest]: PropertyPath): Value | undefined => {
    if (step === undefined) return value;
    const container = root ?? (typeof step === "number" ? [] : {});
    const child = Object.hasOwn(container as object, step) ? (container as Record<string, Value>)[step] : undefined;
    return setPath(container, [step], graft(child, rest));
  };
  return graft(yamlValue(file.root), path);
}

/** The collections that lead to the path's last step. What is missing, or stands elsewhere, is written out. */
function openPath(file: YamlFile, root: Collection, path: PropertyPath): Collection[] {
  const trail = [root];
  let resolved: YamlNode | undefined = file.root;
  for (const [index, step] of path.entries()) {
    const parent = trail[index] as Collection;
    const fault = misfit(resolved, step);
    if (fault) throw cannotEdit(file, resolved ?? file.root, path.slice(1), fault);
    const next = path[index + 1];
    if (next === undefined) break;
    if (resolved?.kind === "map") resolved = resolved.entries.get(String(step))?.value;
    else resolved = resolved?.kind === "list" ? resolved.items[Number(step)] : undefined;
    let child = childOf(parent, step);
    if (!isCollection(child)) {
      const empty = typeof next === "number" ? [] : {};
      child = putChild(parent, step, toNode(resolved && resolved.kind !== "scalar" ? yamlValue(resolved) : empty));
    }
    const collection = child as Collection;
    if (collection.items.length === 0 && !parent.flow) collection.flow = false;
    trail.push(collection);
  }
  return trail;
}

function misfit(node: YamlNode | undefined, step: string | number): string | undefined {
  const found = node && !isEmpty(node) ? node : undefined;
  const wanted = typeof step === "number" ? "list" : "map";
  if (found && found.kind !== wanted) {
    return `the path needs a ${wanted} where there is ${found.kind === "scalar" ? "a plain value" : `a ${found.kind}`}`;
  }
  const length = found?.kind === "list" ? found.items.length : 0;
  return typeof step === "number" && step > length ? `the list's next free index is ${length}` : undefined;
}

/** Gives each alias of something that is about to change its own copy. */
function detachAliases(document: Document, trail: Collection[], replaced: unknown): void {
  const changing = new Set<unknown>(trail.filter((node) => node.anchor));
  if (isNode(replaced)) visit(replaced, { Value: (_, node) => void (node.anchor && changing.add(node)) });
  if (changing.size === 0) return;
  visit(document, {
    Alias(_, alias) {
      const target = alias.resolve(document);
      if (!target || !changing.has(target)) return;
      const copy = target.clone() as Node;
      visit(copy, { Value: (_, node) => void Object.assign(node, { anchor: undefined }) });
      return keepComments(alias, copy);
    },
  });
}

function indexOf(map: YAMLMap, key: string | number): number {
  return map.items.findIndex((pair) => isScalar(pair.key) && pair.key.value === key);
}

function childOf(parent: Collection, step: string | number): unknown {
  return isMap(parent) ? parent.items[indexOf(parent, step)]?.value : parent.items[Number(step)];
}

function putChild(parent: Collection, step: string | number, node: Node): Node {
  keepComments(childOf(parent, step), node);
  const pair = isMap(parent) ? parent.items[indexOf(parent, step)] : undefined;
  if (pair) pair.value = node;
  else if (isMap(parent)) parent.items.push(new Pair(toNode(String(step)), node));
  else parent.items[Number(step)] = node;
  return node;
}

/** The comment above a removed key may head a whole group, so it stays. */
function removeChild(parent: Collection, step: string | number): void {
  const index = isMap(parent) ? indexOf(parent, step) : Number(step);
  if (index < 0) return;
  const [removed] = parent.items.splice(index, 1);
  const [gone, next] = [removed, parent.items[index]].map((item) => (item instanceof Pair ? item.key : item));
  if (!isNode(gone)) return;
  const join = (below: string | null | undefined): string | undefined =>
    [gone.commentBefore, below].filter(Boolean).join("\n") || undefined;
  if (!isNode(next)) parent.comment = join(parent.comment);
  else
    Object.assign(next, { commentBefore: join(next.commentBefore), spaceBefore: gone.spaceBefore || next.spaceBefore });
}

function keepComments<T extends Node>(old: unknown, node: T): T {
  if (!isNode(old)) return node;
  if (isCollection(node) && !isCollection(old) && !isAlias(old)) {
    node.commentBefore = [old.commentBefore, old.comment].filter(Boolean).join("\n") || undefined;
  } else Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  return node;
}

function toNode(value: Value): Node {
  if (Array.isArray(value)) return Object.assign(new YAMLSeq(), { items: value.map(toNode) });
  if (isObject(value)) {
    const items = Object.entries(value).map(([key, item]) => new Pair(toNode(key), toNode(item)));
    return Object.assign(new YAMLMap(), { items });
  }
  const scalar = new Scalar(String(value));
  if (typeof value !== "string") scalar.type = "PLAIN";
  else if (/^(?:[!-~](?:[ -~]*[!-~])?\n)+[!-~]*$/.test(value)) scalar.type = "BLOCK_LITERAL";
  else if (AMBIGUOUS.test(value) || /[\p{C}\p{Zl}\p{Zp}]|^[\s~<>=]|\s$/u.test(value)) scalar.type = "QUOTE_DOUBLE";
  return scalar;
}

/** Prints with the indentation that the file had. */
function print(document: Document, before: string): string {
  const indent = /^[^\s#].*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*( +)[^\s#]/m.exec(before)?.[1]?.length ?? 2;
  const indentSeq = !/^( *)[^\s#-].*:[ \t]*\n\1- /m.test(before);
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, indent, indentSeq });
  // The printer puts an empty line above a closing comment, whether or not there was one.
  const closing = `\n\n#${document.comment?.split("\n", 1)[0]}`;
  const added = document.comment && !before.includes(closing) ? text.lastIndexOf(closing) : -1;
  return added < 0 ? text : text.slice(0, added) + text.slice(added + 1);
}

function cannotEdit(file: YamlFile, node: YamlNode, path: PropertyPath, cause: string): CairnError {
  return new CairnError({
    code: "cannot_edit",
    message: `cannot change ${path.length > 0 ? `${formatPath(path)} in ` : ""}${file.name}: ${cause}`,
    at: placeOf(file, node.offset),
    hint: "Nothing was written. Remove the value first, or edit the file by hand.",
  });
}
