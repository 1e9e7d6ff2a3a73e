import { mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { CairnError } from "../model/errors.ts";
import { sha256 } from "../model/sha256.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { readFileRange } from "../os/file-bytes.ts";
import { cairnHome } from "../os/home.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import type { PackageIndex } from "../schema/package-index.ts";
import type { FunctionSchema, PackageSchema, TypeSchema } from "../schema/types.ts";
import type { FetchedSchema, Traits } from "./schema-fetch.ts";

export interface LoadedSchema extends PackageSchema {
  traits: Traits;
  readonly index: PackageIndex;
  /** The file that holds `index`, as JSON. */
  indexPath: string;
}

/** Part of each file's name, so that releases that lay the files out differently never read each other's. */
const FORMAT = 1;

/** A cache file is this, as JSON after its length in 10 digits, and then each part's JSON. */
interface Header {
  traits: Traits;
  indexBytes: number;
  bodyBytes: number;
  /** The start and length of each. */
  parts: Record<string, [number, number]>;
}

const LENGTH_DIGITS = 10;
const loaded = new Map<string, Promise<LoadedSchema>>();

/**
 * A provider's schema. Only the first use of a binary starts it, and only the types that are asked for are read.
 * A binary is recognised by what `stat` says of it: hashing a large one takes seconds.
 * @throws whatever starting the provider does
 */
export function loadSchema({ pkg, binary }: { pkg: string; binary: string }): Promise<LoadedSchema> {
  const path = join(cairnHome(), "schemas", identify(pkg, binary));
  let schema = loaded.get(path);
  if (!schema) {
    schema = load(pkg, binary, path);
    loaded.set(path, schema);
    schema.catch(() => loaded.delete(path));
  }
  return schema;
}

/**
 * The cached schema whose index is in this file, for a process that starts no provider.
 * @throws `cache_damaged`
 */
export function openSchema(indexPath: string): LoadedSchema {
  const path = indexPath.replace(/\.index\.json$/, "");
  return openCache(path) ?? damaged(path);
}

function identify(pkg: string, binary: string): string {
  const stat = statSync(binary, { bigint: true, throwIfNoEntry: false });
  const facts = [FORMAT, pkg, stat?.dev, stat?.ino, stat?.size, stat?.mtimeNs, stat?.ctimeNs, ...switches()];
  return sha256(facts.join()).slice(0, 32);
}

/** A provider may change its schema for a feature flag, as azurerm does for `ARM_FIVEPOINTZERO_BETA=true`. */
function switches(): string[] {
  const unrelated = /^(CAIRN|PULUMI|TF|DENO|BUN|NO|DO|CHECKPOINT|CI|GITHUB|RUNNER|XDG)_|^[^_]*$/;
  return Object.entries(process.env)
    .filter(([name, value = ""]) => /^(true|false|1|0|yes|no|on|off)$/i.test(value) && !unrelated.test(name))
    .map((entry) => entry.join("="))
    .sort();
}

/** Has the next run fetch the schema again. This one goes on with what it has read. */
export function forgetSchema({ indexPath }: LoadedSchema): void {
  process.once("exit", () => rmSync(indexPath, { force: true }));
}

async function load(pkg: string, binary: string, path: string): Promise<LoadedSchema> {
  const cached = openCache(path);
  if (cached) return cached;
  const { fetchSchema } = await import("./schema-fetch.ts");
  const fetched = await fetchSchema({ pkg, binary });
  let written = path;
  try {
    mkdirSync(join(path, ".."), { recursive: true, mode: 0o700 });
    writeCache(path, fetched);
  } catch {
    // Where the home cannot be written, a copy that lasts for this run will do.
    written = join(makePrivateDir().path, "schema");
    writeCache(written, fetched);
  }
  return openCache(written) ?? damaged(written);
}

function writeCache(path: string, { traits, index, parts }: FetchedSchema): void {
  const indexJson = JSON.stringify(index);
  const header: Header = { traits, indexBytes: Buffer.byteLength(indexJson), bodyBytes: 0, parts: {} };
  // In one order, since a run that fetched the schema at the same time may replace the file while this one reads it.
  const sorted = [...parts].sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [name, json] of sorted) {
    const length = Buffer.byteLength(json);
    header.parts[name] = [header.bodyBytes, length];
    header.bodyBytes += length;
  }
  const headerJson = JSON.stringify(header);
  const length = String(Buffer.byteLength(headerJson)).padStart(LENGTH_DIGITS, "0");
  writeFileAtomic(`${path}.index.json`, indexJson);
  writeFileAtomic(`${path}.types`, [length, headerJson, ...sorted.map(([, json]) => json)].join(""));
}

/** Undefined unless both files are there and whole. */
function openCache(path: string): LoadedSchema | undefined {
  const [typesPath, indexPath] = [`${path}.types`, `${path}.index.json`];
  const textAt = (offset: number, size: number): string => readFileRange(typesPath, { offset, size }).toString();
  let header: Header;
  let body: number;
  try {
    const length = Number(textAt(0, LENGTH_DIGITS));
    header = JSON.parse(textAt(LENGTH_DIGITS, length)) as Header;
    body = LENGTH_DIGITS + length;
    const whole =
      statSync(typesPath).size === body + header.bodyBytes && statSync(indexPath).size === header.indexBytes;
    if (!whole) return undefined;
  } catch {
    return undefined;
  }
  const parts = new Map<string, unknown>();
  const parse = <T>(name: string, read: () => string): T => {
    try {
      if (!parts.has(name)) parts.set(name, JSON.parse(read()));
    } catch {
      damaged(path);
    }
    return parts.get(name) as T;
  };
  const part = <T>(name: string): T | undefined => {
    const range = header.parts[name];
    return range && parse<T>(name, () => textAt(body + range[0], range[1]));
  };
  return {
    traits: header.traits,
    indexPath,
    get index() {
      return parse<PackageIndex>("index", () => readFileSync(indexPath, "utf8"));
    },
    config: () => part<TypeSchema>("config") ?? damaged(path),
    resource: (name) => part<TypeSchema>(`resource/${name}`),
    dataSource: (name) => part<TypeSchema>(`data/${name}`),
    ephemeral: (name) => part<TypeSchema>(`ephemeral/${name}`),
    function: (name) => part<FunctionSchema>(`function/${name}`),
  };
}

function damaged(path: string): never {
  throw new CairnError({
    code: "cache_damaged",
    message: `the cached provider schema ${path}.types cannot be read`,
    hint: "Remove that file: Cairn makes it again.",
  });
}
