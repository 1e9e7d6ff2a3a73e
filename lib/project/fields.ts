import type { ErrorCode } from "../model/error-codes.ts";
import { type Problem, throwProblems } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { placeOf } from "./text-file.ts";
import { isEmpty, type YamlEntry, type YamlFile, type YamlNode } from "./yaml.ts";

const MAX_PROBLEMS = 20;

/** Reads the fields of a YAML file, and collects what is wrong with them so that all is reported at once. */
export class Fields {
  readonly file: YamlFile;
  readonly #code: ErrorCode;
  readonly #problems: Problem[] = [];

  constructor(file: YamlFile, code: ErrorCode) {
    this.file = file;
    this.#code = code;
  }

  fail(offset: number, message: string, hint?: string): undefined {
    if (this.#problems.length >= MAX_PROBLEMS) return;
    this.#problems.push({ code: this.#code, message, at: placeOf(this.file, offset), hint });
  }

  /** @throws what was collected. */
  finish(): void {
    throwProblems(this.#problems);
  }

  /** The entries of a map; none for an empty section. */
  entries(node: YamlNode | undefined, what: string): Map<string, YamlEntry> {
    if (node?.kind === "map") return node.entries;
    if (node && !isEmpty(node)) this.fail(node.offset, `${what} must be a map of keys and values`);
    return new Map();
  }

  /** The values of a map with fixed keys. Keys that start with `x-` are free: they give anchors a place. */
  record<Key extends string>(
    node: YamlNode | undefined,
    what: string,
    keys: readonly Key[],
    unknownHint?: string,
  ): Partial<Record<Key, YamlNode>> {
    const values: Partial<Record<Key, YamlNode>> = {};
    for (const [key, { keyOffset, value }] of this.entries(node, what)) {
      const known = keys.find((candidate) => candidate === key);
      if (known !== undefined) {
        if (!isEmpty(value)) values[known] = value;
      } else if (!key.startsWith("x-")) {
        const hint = didYouMean(key, keys) ?? unknownHint ?? `The keys are ${keys.join(", ")}.`;
        this.fail(keyOffset, `unknown key ${JSON.stringify(key)} in ${what}`, hint);
      }
    }
    return values;
  }

  text(node: YamlNode | undefined, what: string): string | undefined {
    if (!node || isEmpty(node)) return undefined;
    return node.kind === "scalar" ? node.text : this.fail(node.offset, `${what} must be text, not a ${node.kind}`);
  }

  /** The items of a list; a lone value is a list of one. */
  items(node: YamlNode | undefined): YamlNode[] {
    if (!node || isEmpty(node)) return [];
    return node.kind === "list" ? node.items : [node];
  }

  texts(node: YamlNode | undefined, what: string): string[] {
    return this.items(node).flatMap((item) => this.text(item, `each item of ${what}`) ?? []);
  }

  /** Refuses a file from a later release. A file with no number has the first format. */
  checkFormat(newest: number): void {
    const node = this.file.root.kind === "map" ? this.file.root.entries.get("format")?.value : undefined;
    const format = this.text(node, "format");
    if (!node || format === undefined) return;
    if (!/^[1-9]\d*$/.test(format)) this.fail(node.offset, "format must be a whole number");
    else if (Number(format) > newest) {
      const message = `${this.file.name} has format ${format}, and this Cairn reads up to format ${newest}`;
      throwProblems([{ code: "format_too_new", message, at: placeOf(this.file, node.offset), hint: "Upgrade Cairn." }]);
    }
  }
}
