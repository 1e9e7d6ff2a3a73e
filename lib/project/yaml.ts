import { Composer, CST, type Document, isAlias, isMap, isScalar, isSeq, Lexer, Parser, type YAMLError } from "yaml";
import { CairnError } from "../model/errors.ts";
import { FALSE_SPACE, falseSpace, refuseConflict } from "./text-faults.ts";
import { placeOf, readTextFile, type TextFile } from "./text-file.ts";

export const YAML_LIMITS = {
  bytes: 4 * 2 ** 20,
  depth: 100,
  /** What anchors may expand a file to. */
  values: 1_000_000,
  characters: 64 * 2 ** 20,
} as const;

/** A YAML value with its anchors and merges resolved. Scalars stay text: only the reader knows what they mean. */
export type YamlNode = YamlScalar | YamlList | YamlMap;
type YamlScalar = { kind: "scalar"; offset: number; text: string; quoted: boolean };
type YamlList = { kind: "list"; offset: number; items: YamlNode[] };
type YamlMap = { kind: "map"; offset: number; entries: Map<string, YamlEntry> };
export type YamlEntry = { keyOffset: number; value: YamlNode };

export interface YamlFile extends TextFile {
  root: YamlNode;
}

/** Undefined if there is no such file. */
export function readYamlFile(path: string, name: string): YamlFile | undefined {
  const file = readTextFile(path, name, YAML_LIMITS.bytes);
  return file && parseYaml(file);
}

/** @throws `invalid_yaml`, with the file, line and cause. */
export function parseYaml(file: TextFile): YamlFile {
  return { ...file, root: new Resolver(file).resolve(parseDocument(file).contents, 0, 0) };
}

/** The document with its comments and layout, for editing. */
export function parseDocument(file: TextFile): Document {
  refuseConflict(file, "invalid_yaml");
  if (FALSE_SPACE.test(file.text)) refuseFalseSpaces(file);
  // The library's own check for duplicate keys is quadratic.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  const [document, second] = composer.compose(tokens(file), true, file.text.length);
  if (!document) throw invalid(file, 0, "it holds no YAML document");
  const [error] = document.errors;
  if (error) throw syntaxError(file, error);
  if (second && !(isScalar(second.contents) && second.contents.source === "")) {
    throw invalid(file, second.range[0], "a second document starts here", 'Remove the "---" line.');
  }
  return document;
}

/** In quotes, a block or a value they are text. As indentation, or after a key or a dash, they would change the meaning. */
function refuseFalseSpaces(file: TextFile): void {
  const misplaced = new RegExp(`(?:^-?|:|\\n *)(?=${FALSE_SPACE.source})`);
  let [offset, isBlock, isValue] = [0, false, false];
  let previous = "";
  for (const lexeme of new Lexer().lex(file.text)) {
    const type = previous === CST.SCALAR ? "plain" : CST.tokenType(lexeme);
    previous = lexeme;
    if (type === "scalar" || type === "doc-mode" || type === "flow-error-end") continue;
    const found =
      type === "plain" && !isBlock
        ? misplaced.exec(isValue ? lexeme.replace(/^.*/, (line) => "x".repeat(line.length)) : lexeme)
        : null;
    if (found) throw falseSpace(file, offset + found.index + found[0].length, "invalid_yaml");
    if (type === "plain" || type === "block-scalar-header") isBlock = type !== "plain";
    if (type !== "space") isValue = type === "map-value-ind" || type === "seq-item-ind";
    offset += lexeme.length;
  }
}

/** Nesting is bounded before composing, which recurses. */
function* tokens(file: TextFile): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(file.text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > YAML_LIMITS.depth + 2) throw tooDeep(file, parser.offset);
  }
  yield* parser.end();
}

function syntaxError(file: TextFile, error: YAMLError): CairnError {
  const [offset] = error.pos;
  const lineStart = offset === 0 ? 0 : file.text.lastIndexOf("\n", offset - 1) + 1;
  if (error.code === "TAB_AS_INDENT" || /^ *\t/.test(file.text.slice(lineStart, lineStart + 200))) {
    return invalid(file, offset, "this line is indented with a tab", "YAML is indented with spaces.");
  }
  if (error.code === "BLOCK_AS_IMPLICIT_KEY") {
    const hint = 'Check the indentation of this line and the next, and quote a value that holds ": ".';
    return invalid(file, offset, "a key starts inside another key's value", hint);
  }
  const hint = /block scalar header|reserved character/i.test(error.message) ? "Put the value in quotes." : undefined;
  return invalid(
    file,
    offset,
    error.message.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()),
    hint,
  );
}

function invalid(file: TextFile, offset: number, cause: string, hint?: string): CairnError {
  const message = `${file.name} is not valid YAML: ${cause}`;
  return new CairnError({ code: "invalid_yaml", message, at: placeOf(file, offset), hint });
}

function tooDeep(file: TextFile, offset: number): CairnError {
  return beyondLimit(file, offset, `is nested deeper than the limit of ${YAML_LIMITS.depth} levels`);
}

function beyondLimit(file: TextFile, offset: number, cause: string): CairnError {
  return new CairnError({ code: "file_too_large", message: `${file.name} ${cause}`, at: placeOf(file, offset) });
}

/** How much a node stands for once its aliases are expanded. */
interface Extent {
  values: number;
  characters: number;
  depth: number;
}

class Resolver {
  readonly #file: TextFile;
  readonly #anchors = new Map<string, { node: YamlNode; extent: Extent }>();
  readonly #total: Extent = { values: 0, characters: 0, depth: 0 };

  constructor(file: TextFile) {
    this.#file = file;
  }

  /** `near` places a value that was left empty. */
  resolve(source: unknown, depth: number, near: number): YamlNode {
    if (isAlias(source)) return this.#alias(source.source, depth, source.range?.[0] ?? near);
    if (!isScalar(source) && !isMap(source) && !isSeq(source)) {
      return { kind: "scalar", offset: near, text: "", quoted: false };
    }
    const offset = source.range?.[0] ?? near;
    const total = this.#total;
    const before = { ...total };
    total.depth = depth;
    let node: YamlNode;
    if (isScalar(source)) {
      const quoted = source.type !== "PLAIN" || source.tag === "tag:yaml.org,2002:str";
      node = { kind: "scalar", offset, text: source.source ?? "", quoted };
      total.characters += node.text.length;
    } else if (isSeq(source)) {
      node = { kind: "list", offset, items: source.items.map((item) => this.resolve(item, depth + 1, offset)) };
    } else node = this.#map(source.items, depth + 1, offset);
    total.values++;
    if (source.anchor) {
      const [values, characters] = [total.values - before.values, total.characters - before.characters];
      this.#anchors.set(source.anchor, { node, extent: { values, characters, depth: total.depth - depth } });
    }
    total.depth = Math.max(total.depth, before.depth);
    return node;
  }

  #alias(name: string, depth: number, offset: number): YamlNode {
    const anchor = this.#anchors.get(name);
    if (!anchor) {
      const hint = "Put a value that starts with * in quotes.";
      throw invalid(this.#file, offset, "this alias names no anchor that is complete above it", hint);
    }
    const total = this.#total;
    total.values += anchor.extent.values;
    total.characters += anchor.extent.characters;
    total.depth = Math.max(total.depth, depth + anchor.extent.depth);
    if (total.depth > YAML_LIMITS.depth) throw tooDeep(this.#file, offset);
    if (total.values > YAML_LIMITS.values || total.characters > YAML_LIMITS.characters) {
      throw beyondLimit(this.#file, offset, "has aliases that expand beyond the limit of a million values or 64 MB");
    }
    return anchor.node;
  }

  #map(pairs: { key: unknown; value: unknown }[], depth: number, offset: number): YamlMap {
    const entries = new Map<string, YamlEntry>();
    const own = new Map<string, number>();
    for (const pair of pairs) {
      const key = this.resolve(pair.key, depth, offset);
      if (key.kind !== "scalar") throw invalid(this.#file, key.offset, "a key must be text");
      const value = this.resolve(pair.value, depth, key.offset);
      if (key.text === "<<" && !key.quoted) {
        this.#merge(entries, value, key.offset);
        continue;
      }
      const first = own.get(key.text);
      if (first !== undefined) {
        const cause = `duplicate key ${JSON.stringify(key.text)}, first set at ${placeOf(this.#file, first)}`;
        throw invalid(this.#file, key.offset, cause, "Remove one of the two.");
      }
      own.set(key.text, key.offset);
      entries.set(key.text, { keyOffset: key.offset, value });
    }
    return { kind: "map", offset, entries };
  }

  #merge(entries: Map<string, YamlEntry>, value: YamlNode, offset: number): void {
    for (const merged of value.kind === "list" ? value.items : [value]) {
      if (merged.kind !== "map") throw invalid(this.#file, offset, '"<<" merges only maps');
      for (const [key, entry] of merged.entries) if (!entries.has(key)) entries.set(key, entry);
    }
  }
}

/** Whether the value was left out, or is YAML's null. */
export function isEmpty(node: YamlNode): boolean {
  return node.kind === "scalar" && !node.quoted && /^(|~|null|Null|NULL)$/.test(node.text);
}
