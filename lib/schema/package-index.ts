import { camelCase, shortNames, typePrefix } from "./names.ts";

export interface IndexEntry {
  token: string;
  /** The provider's name for it, such as `random_password`. */
  name: string;
}

interface ClassEntry extends IndexEntry {
  /** The keys of its output properties. A resource's `id` is not among them. */
  outputs: string[];
}

/** Programs pass arguments by position. They are invoked by key, the variadic ones as one array, and give `result`. */
export interface FunctionEntry extends IndexEntry {
  parameters: string[];
  variadic?: string;
}

/** All that is needed to serve `cairn/providers/<pkg>`. Each record is keyed by the name that programs use. */
export interface PackageIndex {
  format: 1;
  pkg: string;
  /** The keys of the provider's configuration. */
  config: string[];
  /** `Password`, with the token `random:index/password:Password`. */
  resources: Record<string, ClassEntry>;
  /** `getFile`, with the token `local:index/getFile:getFile`. Programs also get `getFileOutput` and `getFileSync`. */
  dataSources: Record<string, IndexEntry>;
  /** `Password` under `ephemeral`, with the token `random:ephemeral/password:Password`. */
  ephemerals: Record<string, ClassEntry>;
  /** `arnParse` under `functions`, with the token `aws:functions/arnParse:arnParse`. */
  functions: Record<string, FunctionEntry>;
}

/** What an index is made from, by the provider's names. Resources and ephemeral resources list their keys. */
export interface PackageOutline {
  config: string[];
  resources: Map<string, string[]>;
  dataSources: string[];
  ephemerals: Map<string, string[]>;
  functions: Map<string, Pick<FunctionEntry, "parameters" | "variadic">>;
}

export function memberToken(pkg: string, module: string, member: string): string {
  return `${pkg}:${module}/${member.charAt(0).toLowerCase()}${member.slice(1)}:${member}`;
}

export function buildPackageIndex(pkg: string, outline: PackageOutline): PackageIndex {
  const prefix = typePrefix([...outline.resources.keys(), ...outline.dataSources, ...outline.ephemerals.keys()]);
  const token = (module: string, member: string): string => memberToken(pkg, module, member);
  const classes = (module: string, types: Map<string, string[]>, reserved: string[]): Record<string, ClassEntry> =>
    Object.fromEntries(
      [...shortNames([...types.keys()], prefix, { reserved })].map(([name, member]) => [
        member,
        { token: token(module, member), name, outputs: types.get(name) ?? [] },
      ]),
    );
  const getters = shortNames(outline.dataSources, prefix, { suffixes: ["Output", "Sync"] });
  return {
    format: 1,
    pkg,
    config: outline.config,
    resources: classes("index", outline.resources, ["Provider"]),
    dataSources: Object.fromEntries(
      [...getters].map(([name, short]) => [`get${short}`, { token: token("index", `get${short}`), name }]),
    ),
    ephemerals: classes("ephemeral", outline.ephemerals, []),
    functions: Object.fromEntries(
      [...outline.functions].map(([name, signature]) => [
        camelCase(name),
        { token: token("functions", camelCase(name)), name, ...signature },
      ]),
    ),
  };
}

/** The entry that has this token. */
export function entryFor<Entry extends IndexEntry>(entries: Record<string, Entry>, token: string): Entry | undefined {
  const member = token.slice(token.lastIndexOf(":") + 1);
  const entry = Object.hasOwn(entries, member) ? entries[member] : undefined;
  return entry?.token === token ? entry : undefined;
}
