/** The `runtime` of a project file or a `PulumiPlugin.yaml`: a name, or a map of `name` and `options`. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { CairnError } from "../model/errors.ts";
import { requirePulumiRange } from "../model/pulumi-version.ts";
import { isMap } from "../model/value.ts";
import { yamlValue } from "./config-value.ts";
import type { Fields } from "./fields.ts";
import type { Project } from "./project.ts";
import type { YamlNode } from "./yaml.ts";

export type Runtime = Pick<Project, "runtime" | "nodeOptions" | "language">;

export function readRuntime(fields: Fields, node: YamlNode | undefined): Runtime {
  const name = fields.text(node?.kind === "map" ? node.entries.get("name")?.value : node, "runtime");
  const optionsNode = node?.kind === "map" ? node.entries.get("options")?.value : undefined;
  const options = fields.entries(optionsNode, "runtime.options");
  if (node && name !== undefined && name !== "nodejs" && name !== "bun") {
    if (!/^[a-z][\w-]*$/.test(name)) fields.fail(node.offset, `${JSON.stringify(name)} is not the name of a runtime`);
    const values = optionsNode && yamlValue(optionsNode);
    return { runtime: "cairn", language: { name, options: isMap(values) ? values : {} } };
  }
  const runtime = name === "nodejs" ? "nodejs" : "cairn";
  if (node?.kind !== "map") return { runtime };
  const text = (key: string): string | undefined => fields.text(options.get(key)?.value, `runtime.options.${key}`);
  const words = text("nodeargs")?.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g);
  const nodeOptions = {
    typescript: text("typescript")?.toLowerCase() !== "false",
    tsconfig: text("tsconfig"),
    args: words?.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2")),
  };
  return { runtime, nodeOptions };
}

/** What `main` stands for in another language. Only its host knows the entry file of a directory, except in Python. */
export function entryIn(language: string, main: string): string {
  return language === "python" && statSync(main, { throwIfNoEntry: false })?.isDirectory()
    ? join(main, "__main__.py")
    : main;
}

/** Checks a file's `requiredPulumiVersion`. */
export function checkPulumiVersion(fields: Fields, node: YamlNode | undefined): void {
  try {
    requirePulumiRange(fields.text(node, "requiredPulumiVersion") ?? "", fields.file.name);
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    fields.fail(node?.offset ?? 0, error.message, error.problems[0].hint);
  }
}
