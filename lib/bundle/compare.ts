import { isUtf8 } from "node:buffer";
import { createTwoFilesPatch } from "diff";
import { type Range, readRange } from "../os/file-bytes.ts";
import { type Component, componentsOf, OWN_COMPONENTS, packageFolder } from "./components.ts";
import type { Bundle } from "./container.ts";
import type { FileEntry } from "./manifest.ts";

type ChangeKind = "added" | "removed" | "changed";

export interface BundleDifference {
  /** What the manifests say differently of the bundles as a whole. */
  settings: { name: string; before?: string; after?: string }[];
  /** `before` and `after` are versions. They are equal where only the content differs. */
  components: { kind: Component["kind"]; name: string; change: ChangeKind; before?: string; after?: string }[];
  files: {
    path: string;
    role: FileEntry["role"];
    change: ChangeKind;
    /** A unified diff. Absent for what is large or not text, and for an npm package that has another version. */
    patch?: string;
    /** Present if it differs. */
    executable?: boolean;
  }[];
}

const SETTINGS = ["project", "release", "stack", "platform", "directory", "main"] as const;
const MOST_PATCHED_BYTES = 1 << 20;
const MOST_CHANGED_LINES = 5000;

/** Compares two bundles whose bytes have been checked. */
export function compareBundles(older: Bundle, newer: Bundle): BundleDifference {
  const settings = SETTINGS.map((name) => ({ name, before: older.manifest[name], after: newer.manifest[name] }));
  const components = compareComponents(componentsOf(older), componentsOf(newer));
  const versioned = components.filter(({ kind, before, after }) => kind === "package" && before !== after);
  const explained = new Set(versioned.map(({ name }) => name));
  const [was, is] = [filesByPath(older), filesByPath(newer)];
  const files: BundleDifference["files"] = [];
  for (const [path, { role }] of [...new Map([...was, ...is])].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const [before, after] = [was.get(path), is.get(path)];
    const modeDiffers = Boolean(before?.executable) !== Boolean(after?.executable);
    if (before?.sha256 === after?.sha256 && before?.role === after?.role && !modeDiffers) continue;
    const owner = packageFolder(path)?.replace(/^.*node_modules\//, "");
    const quiet = path === OWN_COMPONENTS || (role === "package" && explained.has(owner ?? ""));
    const patch = quiet ? undefined : patchOf(path, textOf(older, before), textOf(newer, after));
    const executable = after && modeDiffers ? Boolean(after.executable) : undefined;
    files.push({ path, role, change: changeKind(before, after), patch, executable });
  }
  return { settings: settings.filter(({ before, after }) => before !== after), components, files };
}

function filesByPath({ files }: Bundle): Map<string, FileEntry & Range> {
  return new Map(files.map((file) => [file.path, file]));
}

function changeKind(before: unknown, after: unknown): ChangeKind {
  return before ? (after ? "changed" : "removed") : "added";
}

function compareComponents(older: Component[], newer: Component[]): BundleDifference["components"] {
  const keyOf = ({ kind, name }: Component): string => `${kind} ${name}`;
  const [was, is] = [Map.groupBy(older, keyOf), Map.groupBy(newer, keyOf)];
  const content = (group: Component[] = []): string =>
    JSON.stringify(group.map(({ version, source, sha256, sha512 }) => [version, source, sha256, sha512]));
  const versions = (group?: Component[]): string | undefined =>
    group
      ?.map(({ kind, source, version }) => [kind !== "runtime" && source, version].filter(Boolean).join(" "))
      .join(", ");
  return [...new Map([...older, ...newer].map((each) => [keyOf(each), each]))].flatMap(([key, { kind, name }]) => {
    const [before, after] = [was.get(key), is.get(key)];
    if (content(before) === content(after)) return [];
    return { kind, name, change: changeKind(before, after), before: versions(before), after: versions(after) };
  });
}

/** Empty for a file that is absent, and undefined for one that is large or not text. */
function textOf({ fd }: Bundle, file: Range | undefined): string | undefined {
  if (!file) return "";
  const bytes = file.size <= MOST_PATCHED_BYTES ? readRange(fd, file) : undefined;
  return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}

function patchOf(path: string, before: string | undefined, after: string | undefined): string | undefined {
  if (before === undefined || after === undefined || before === after) return undefined;
  const options = { context: 3, maxEditLength: MOST_CHANGED_LINES };
  return createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, options)?.replace(
    /^=+\n/,
    "",
  );
}
