import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { linkMirror, providerBinary } from "../support/terraform.ts";
import { tool } from "../support/tools.ts";

/** The configurations in a file of them: each with its name, and its files before and after the edit. */
export function configurationsIn(file) {
  const [, ...parts] = readFileSync(join(import.meta.dir, file), "utf8").split(/^=== /m);
  return parts.map((part) => {
    const [name, ...lines] = part.split("\n");
    const filesAt = (side) => {
      const text = lines.join("\n").replace(/«([^«»¦]*)¦([^«»¦]*)»/g, `$${side}`);
      const [main, ...others] = text.split(/^--- (.*)\n/m);
      const named = others.flatMap((path, index) => (index % 2 === 0 ? [[path, others[index + 1]]] : []));
      return Object.fromEntries([...(main.trim() ? [["main.tf", main]] : []), ...named]);
    };
    return { name, before: filesAt(1), after: filesAt(2) };
  });
}

/** Makes `dir` a mirror of these providers under OpenTofu's own registry, and gives the settings file that names it. */
export function tofuMirror(dir, names) {
  linkMirror(dir, names, "registry.opentofu.org");
  // With an override OpenTofu neither copies nor hashes a provider, which is most of what a small run costs.
  const overrides = names.map((name) => `    "hashicorp/${name}" = "${dirname(providerBinary(name))}"\n`);
  writeFileSync(
    join(dir, "tofurc"),
    `provider_installation {\n  dev_overrides {\n${overrides.join("")}  }\n  filesystem_mirror {\n    path = "${dir}"\n  }\n}\n`,
  );
  return join(dir, "tofurc");
}

/** Runs OpenTofu in a project's directory, with no network, and gives what it printed. It throws if that fails. */
export function tofuIn(project, settings) {
  const options = { command: [tool("tofu")], env: { TF_CLI_CONFIG_FILE: settings, GOGC: "800" } };
  return async (args) => (await project.ok([...args, "-no-color"], options)).stdout;
}

/** An address as Cairn names it, without the resource's type. */
const nameOf = ({ module, resource_name: name, resource_key: key }) =>
  [module.replace(/(^|\.)module\./g, "$1"), name + (key === null ? "" : `[${JSON.stringify(key)}]`)]
    .filter(Boolean)
    .join(".");

/** The actions that `tofu apply -json` planned, by name. */
export function tofuActions(stdout) {
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const changes = events.filter(
    ({ type, change }) => type === "planned_change" && !/(^|\.)(data|ephemeral)\./.test(change.resource.resource),
  );
  const firstStep = (addr) =>
    events.find(({ type, hook }) => type === "apply_start" && hook.resource.addr === addr)?.hook.action;
  return Object.fromEntries(
    changes.map(({ change: { resource, action } }) => [
      nameOf(resource),
      action === "replace" ? `replace ${firstStep(resource.addr)}-first` : ({ remove: "forget" }[action] ?? action),
    ]),
  );
}

export function cairnActions({ changes }) {
  const acting = changes.filter(({ action, movedFrom }) => action !== "same" || movedFrom);
  const spelled = ({ action, order }) => (action === "same" ? "move" : order ? `${action} ${order}` : action);
  return Object.fromEntries(acting.map((change) => [change.name, spelled(change)]));
}

/** What a state says of its objects and outputs. Random IDs are masked, and every number keeps its digits. */
export function storedIn(text) {
  const masked = text
    .replace(/\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g, "UUID")
    .replace(/"id": ?"\d{12,}"/g, '"id": "NUMBER"');
  const { resources, outputs } = JSON.parse(
    masked.replaceAll("registry.terraform.io", "registry.opentofu.org"),
    (_, value, { source }) => (typeof value === "number" ? `#${source}` : value),
  );
  const objects = resources
    .filter(({ mode }) => mode === "managed")
    .flatMap(({ module, type, name, provider, instances }) =>
      instances.map((one) => [
        [module, type, name, one.index_key].join(" "),
        { provider: one.provider ?? provider, status: one.status, attributes: one.attributes },
      ]),
    );
  return { objects: Object.fromEntries(objects), outputs };
}

/** The files named `*.out`, which a configuration's resources and commands write. */
export function writtenIn({ dir }) {
  const names = readdirSync(dir).filter((name) => name.endsWith(".out"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(dir, name), "utf8")]));
}
