import { basename } from "node:path";
import { CairnError } from "../model/errors.ts";
import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import { PROJECT_FILE, type Project } from "./project.ts";
import { type ProviderSpec, packageNameFault, parseProviderSpec } from "./provider-spec.ts";
import { readYamlFile } from "./yaml.ts";
import { editYaml, type FileEdit, toFileEdit } from "./yaml-edit.ts";

/**
 * The provider that `SOURCE[@VERSION]` asks for, and its name in the project. What is left out stays as the
 * project has it.
 * @throws `invalid_provider`
 */
export function parseAddition(
  project: Project,
  typed: { source: string; name?: string; url?: string },
): { pkg: string; spec: ProviderSpec } {
  const [, source = typed.source, version] = /^([^@]+)@([^/]*)$/.exec(typed.source) ?? [];
  const parsed = parseProviderSpec({ source, version: version || undefined, url: typed.url });
  if (!("kind" in parsed)) throw invalid(parsed.message, parsed.hint);
  const pkg = typed.name ?? basename(parsed.source).replace(/\.[cm]?[jt]s$/, "");
  const fault = packageNameFault(pkg);
  if (fault) throw invalid(fault, "Choose another with --name.");
  if (project.flavor === "file") {
    throw invalid("a program run with -f has no project file to add a provider to", 'Run "cairn init" to make one.');
  }
  if (project.flavor === "pulumi" && parsed.kind !== "pulumi") {
    throw invalid(
      "Pulumi.yaml can name only Pulumi plugins",
      `Write a ${PROJECT_FILE} beside it to use other providers.`,
    );
  }
  const present = project.providers[pkg];
  if (!present) return { pkg, spec: parsed };
  if (present.kind !== parsed.kind || present.source !== parsed.source) {
    throw invalid(`the name ${pkg} already stands for ${present.source}`, "Choose another with --name.");
  }
  const given = Object.entries(parsed).filter(([, value]) => value !== undefined);
  return { pkg, spec: { ...present, ...Object.fromEntries(given) } };
}

function invalid(message: string, hint?: string): CairnError {
  return new CairnError({ code: "invalid_provider", message, hint });
}

/** The project file with the provider in it. Undefined where that is not Cairn's own, which is never written. */
export function setProvider(project: Project, pkg: string, spec: ProviderSpec): FileEdit | undefined {
  let file = project.flavor === "cairn" && project.file ? readYamlFile(project.file, PROJECT_FILE) : undefined;
  if (!file || !project.file) return undefined;
  const { kind, source, ...rest } = spec;
  const more = Object.entries(rest).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const providers = file.root.kind === "map" ? file.root.entries.get("providers")?.value : undefined;
  if (providers?.kind === "map" && providers.entries.get(pkg)?.value.kind === "map") {
    for (const [key, value] of more) file = editYaml(file, ["providers", pkg, key], value);
  } else {
    const entry = { source: PROVIDER_KINDS[kind].sourcePrefix + source, ...Object.fromEntries(more) };
    file = editYaml(file, ["providers", pkg], entry, true);
  }
  return toFileEdit(project.file, file);
}
