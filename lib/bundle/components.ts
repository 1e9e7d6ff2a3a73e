/** What a bundle is made of, for its bill of materials and its licence notices. It is all read from the bundle's bytes. */
import { basename, dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { sha256 } from "../model/sha256.ts";
import { type Range, readRange } from "../os/file-bytes.ts";
import { ancestors } from "../os/paths.ts";
import type { Bundle } from "./container.ts";
import { damaged, type FileEntry, providerFolder } from "./manifest.ts";
import { isText, listOf, oneOf, optional, shape } from "./shapes.ts";
import type { Loose } from "./write.ts";

/** Defined by scripts/compile.ts: base64 of gzipped JSON. */
declare const PACKED_COMPONENTS: string | undefined;

/** The file in a bundle that lists the components of its executable, so that nobody need run it to ask. */
export const OWN_COMPONENTS = ".cairn/components.json";

const MOST_TEXT_BYTES = 16 << 20;

export interface Component {
  /** `runtime` and `library` are inside Cairn's executable. The last three are the project's. */
  kind: "cairn" | "runtime" | "library" | "package" | "provider" | "module";
  name: string;
  version?: string;
  source?: string;
  /** As its package states it, or as its licence file is titled. */
  licence?: string;
  sha256?: string;
  sha512?: string;
  /** The texts of its licence files. */
  notices: string[];
}

const TITLES: [RegExp, string][] = [
  [/Business Source License 1\.1/i, "BUSL-1.1"],
  [/Mozilla Public License,? Version 2\.0/i, "MPL-2.0"],
  [/Apache License,?\s+Version 2\.0/i, "Apache-2.0"],
  [/^\W*(The )?MIT License/i, "MIT"],
];

const isOwnList = listOf(
  shape({
    kind: oneOf("cairn", "runtime", "library"),
    name: isText,
    version: optional(isText),
    source: optional(isText),
    licence: optional(isText),
    sha512: optional((value) => typeof value === "string" && /^[0-9a-f]{128}$/.test(value)),
    notices: listOf(isText),
  }),
);

export function isLicenceFile(name: string): boolean {
  return /^(licen[cs]e|copying|notice|third.party)/i.test(name) && !/\.([cm]?[jt]s|go|tf)$/.test(name);
}

/** The licence in a package.json, also in the forms that older packages use. */
export function statedLicence({ license, licenses }: { license?: unknown; licenses?: unknown }): string | undefined {
  const names = [license ?? licenses ?? []].flat().map((each) => (each as { type?: unknown } | null)?.type ?? each);
  return names.filter(isText).join(" OR ") || undefined;
}

/** The components of the running executable. */
export async function ownComponents(): Promise<Component[]> {
  if (typeof PACKED_COMPONENTS === "undefined") return (await import("./own-notices.ts")).makeOwnComponents();
  return JSON.parse(gunzipSync(Buffer.from(PACKED_COMPONENTS, "base64")).toString());
}

/** The list of them that a bundle carries. Every build of one version has the same, whatever its platform. */
export async function ownComponentsFile(): Promise<Loose<FileEntry>> {
  return { path: OWN_COMPONENTS, role: "licence", from: Buffer.from(JSON.stringify(await ownComponents(), null, 1)) };
}

type Stored = FileEntry & Range;

function textOf({ fd }: Bundle, { offset, size }: Stored): string {
  return new TextDecoder().decode(readRange(fd, { offset, size: Math.min(size, MOST_TEXT_BYTES) }));
}

function jsonOf(bundle: Bundle, file: Stored | undefined): unknown {
  try {
    return file && JSON.parse(textOf(bundle, file));
  } catch {
    return undefined;
  }
}

/** The directory of the npm package that a path in the tree belongs to. */
export function packageFolder(path: string): string | undefined {
  return /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+(?=\/)/.exec(path)?.[0];
}

/** Whether the bundle lists what is inside its executable. Those of format 1 do not. */
export function listsOwnComponents({ files }: Bundle): boolean {
  return files.some(({ path }) => path === OWN_COMPONENTS);
}

/**
 * The components of a bundle whose bytes have been checked.
 * @throws `bundle_damaged`
 */
export function componentsOf(bundle: Bundle): Component[] {
  const under = new Map<string, Stored[]>();
  for (const file of bundle.files) {
    for (const above of ancestors(dirname(`/${file.path}`))) {
      const folder = above.slice(1) || ".";
      if (!under.get(folder)?.push(file)) under.set(folder, [file]);
    }
  }
  const licensed = (folder: string): Pick<Component, "licence" | "notices"> => {
    const notices = (under.get(folder) ?? [])
      .filter(({ path }) => dirname(path) === folder && isLicenceFile(basename(path)))
      .map((file) => textOf(bundle, file).trim());
    const titled = TITLES.find(([title]) => notices.some((text) => title.test(text.slice(0, 2000))));
    return { licence: titled?.[1], notices };
  };
  const packaged = bundle.files.filter(({ role }) => role === "package");
  const packages = [...Map.groupBy(packaged, ({ path }) => packageFolder(path) ?? ".")].map(
    ([folder, files]): Component => {
      const packageFile = files.find(({ path }) => path === `${folder}/package.json`);
      const stated: Record<string, unknown> = { ...(jsonOf(bundle, packageFile) as object) };
      const { licence, notices } = licensed(folder);
      return {
        kind: "package",
        name: typeof stated.name === "string" ? stated.name : folder.replace(/^.*node_modules\//, ""),
        version: typeof stated.version === "string" ? stated.version : undefined,
        licence: statedLicence(stated) ?? licence,
        sha256: folderHash(folder, files),
        notices,
      };
    },
  );
  const providers = bundle.providers.map((provider): Component => {
    const { package: name, source, version } = provider;
    return { kind: "provider", name, version, source, sha256: provider.sha256, ...licensed(providerFolder(provider)) };
  });
  const modules = (bundle.manifest.modules ?? []).map(({ directory, name, source, version }): Component => {
    const hash = folderHash(directory, under.get(directory) ?? []);
    return { kind: "module", name, version, source, sha256: hash, ...licensed(directory) };
  });
  const all = [...executableOf(bundle), ...packages, ...providers, ...modules];
  return [...new Map(all.map((each) => [JSON.stringify({ ...each, notices: [] }), each])).values()];
}

function executableOf(bundle: Bundle): Component[] {
  const { cairn: version, runtime } = bundle.manifest;
  const file = bundle.files.find(({ path }) => path === OWN_COMPONENTS);
  const listed = file ? jsonOf(bundle, file) : [];
  if (!isOwnList(listed)) throw damaged(`${OWN_COMPONENTS} is malformed`);
  const own = listed as Component[];
  const notices = own.find(({ kind }) => kind === "cairn")?.notices ?? [];
  return [
    { kind: "cairn", name: "cairn", version, licence: "Apache-2.0", sha256: runtime.sha256, notices },
    ...own.filter(({ kind }) => kind !== "cairn"),
  ];
}

/** The SHA-256 of what `sha256sum` prints for a folder's files, in the order of their paths. */
function folderHash(folder: string, files: Stored[]): string {
  const start = folder === "." ? 0 : folder.length + 1;
  return sha256(files.map((file) => `${file.sha256}  ${file.path.slice(start)}\n`).join(""));
}

export function noticesText(components: Component[]): string {
  const sections = components.map(({ name, version, licence, notices }) => {
    const title = `${name}${version ? ` ${version}` : ""} (${licence ?? (notices.length > 0 ? "see below" : "unknown")})`;
    return [title, ...(notices.length > 0 ? notices : ["It comes with no licence file."])].join("\n\n");
  });
  return `${sections.join(`\n\n${"=".repeat(100)}\n\n`).replace(/\r\n?|\f/g, "\n")}\n`;
}
