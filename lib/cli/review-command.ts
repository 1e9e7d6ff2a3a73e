import { resolve } from "node:path";
import {
  type BundleDifference,
  describeBundle,
  diffBundles,
  extractBundle,
  type Manifest,
  readLicences,
  readManifest,
  readSbom,
} from "../operations/bundle-review.ts";
import { type Command, success } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { counted, neutralised, oneLine, paint, table } from "./text.ts";

const OWN_BY_DEFAULT = "a bundle, which is read and never run (default: the one that is running)";

export const manifest: Command<{ file?: string; sbom?: boolean }> = {
  details: "It checks every byte first. --json also lists each file of the npm packages.",
  arguments: { "[file]": OWN_BY_DEFAULT },
  options: [{ flags: "--sbom", help: "print the bill of materials, as CycloneDX JSON" }],
  examples: ["cairn manifest site", "cairn manifest site --sbom", "./site manifest --json"],
  async run({ input: { file, sbom }, common }) {
    if (sbom) {
      const document = readSbom(common, file);
      return { json: document, text: () => JSON.stringify(document, null, 2), raw: true };
    }
    const checked = readManifest(file);
    const { format: bundleFormat, ...rest } = checked;
    return { json: success({ bundleFormat, ...rest }), text: () => manifestText(checked) };
  },
};

function manifestText(manifest: Manifest & { id: string }): string {
  const { id, project, release, stack, cairn, platform, runtime, files, providers, packages, modules = [] } = manifest;
  const rows = [
    ["cairn", `${cairn} ${platform}`, runtime.sha256],
    ...providers.map((each) => ["provider", `${each.package}: ${each.source} ${each.version ?? ""}`, each.sha256]),
    ...files.filter(({ role }) => role !== "package").map(({ role, path, sha256 }) => [role, path, sha256]),
    ...packages.map((name) => ["package", name, ""]),
    ...modules.map(({ name, source, version = "" }) => ["module", `${name}: ${source} ${version}`, ""]),
  ];
  const heading = [
    `Bundle of ${project}, intact`,
    ...(release === undefined ? [] : [`release ${release}`]),
    ...(stack === undefined ? [] : [`stack ${stack}`]),
    `id ${id}`,
  ];
  return `${heading.map(oneLine).join("\n")}\n\n${table(rows, ["part", "name", "sha256"])}`;
}

export const extract: Command<{ file: string; dir: string }> = {
  details: "The project's files keep their paths. Cairn, the providers and the manifest go under .cairn.",
  arguments: { "<file>": "a bundle, which is read and never run", "<dir>": "a new or empty directory" },
  examples: ["cairn extract site review"],
  async run({ input: { file, dir } }) {
    const result = extractBundle(file, dir);
    const text = `Extracted ${describeBundle(result)} into ${dir}: ${counted(result.files, "file")}.`;
    return { json: success(result), text: oneLine(text) };
  },
};

export const diff: Command<{ old: string; new: string; detailedExitcode?: boolean }> = {
  details: "It lists the components and files that differ, with the changed lines of text. Neither file is run.",
  arguments: { "<old>": "a bundle", "<new>": "another bundle, or an update for the first" },
  options: [{ flags: "--detailed-exitcode", help: "exit with 2 if they differ" }],
  examples: ["cairn diff site-1 site-2", "cairn diff site-1 site-2.update"],
  async run({ input, common: { dir } }) {
    const within = (path: string): string => (dir === undefined ? path : resolve(dir, path));
    const result = await diffBundles(within(input.old), within(input.new));
    const same = result.before.id === result.after.id;
    const title = paint("bold", oneLine(`From ${describeBundle(result.before)} to ${describeBundle(result.after)}`));
    return {
      json: success({ same, ...result }),
      text: () => [title, ...(same ? ["They are the same."] : differenceText(result))].join("\n\n"),
      exit: input.detailedExitcode && !same ? EXIT.changes : EXIT.done,
    };
  },
};

function differenceText({ settings, components, files }: BundleDifference): string[] {
  const span = (before?: string, after?: string): string =>
    before === after ? `${after}, with other content` : [before, after].filter(Boolean).join(" → ");
  const mode = (executable?: boolean): string =>
    executable ? "now executable" : executable === false ? "no longer executable" : "";
  // A program with a NUL byte in a comment is not text, and its change must not pass for a small one.
  const unshown = ({ role, change, patch }: BundleDifference["files"][number]): string =>
    patch === undefined && change !== "removed" && role !== "package" && role !== "licence"
      ? "no lines shown: read it with extract"
      : "";
  const rows = [
    ...settings.map(({ name, before = "none", after = "none" }) => ["changed", name, span(before, after)]),
    ...components.map(({ change, kind, name, before, after }) => [change, kind, `${name}: ${span(before, after)}`]),
    ...files.map((file) => [file.change, file.role, file.path, mode(file.executable), unshown(file)]),
  ];
  const painted = (line: string): string => {
    const text = neutralised(line).replace(/[\ufdd0-\ufdd7]/g, oneLine);
    return line.startsWith("+") ? paint("green", text) : line.startsWith("-") ? paint("red", text) : text;
  };
  return [table(rows), ...files.flatMap(({ patch }) => patch?.trimEnd().split("\n").map(painted).join("\n") ?? [])];
}

export const licences: Command<{ file?: string }> = {
  details: "For a bundle it adds those of the npm packages, providers and modules.",
  arguments: { "[file]": "a bundle, which is read and never run (default: this executable)" },
  examples: ["cairn licences", "cairn licences site"],
  async run({ input, common }) {
    const { components, text } = await readLicences(common, input.file);
    return { json: success({ components }), text };
  },
};
