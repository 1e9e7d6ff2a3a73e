import { Catalog } from "../catalog/catalog.ts";
import { type ImportSpec, importSource } from "../engine/sources.ts";
import { matchesAddress, resolveOneAddress } from "../model/address.ts";
import { CairnError } from "../model/errors.ts";
import { plainOptions } from "../model/plan.ts";
import type { Report } from "../model/report.ts";
import { didYouMean } from "../model/suggest.ts";
import { isDefaultProvider, packageOf, providerType, shortType, type Urn } from "../model/urn.ts";
import { isMap, type Value } from "../model/value.ts";
import { readJsonFile } from "../project/json.ts";
import { markImported } from "./imported-secrets.ts";
import { printAndStoreSecrets } from "./program-code.ts";
import { type ApplyOptions, planAndApply, type Run, runOf } from "./run.ts";
import { openSession, type Session } from "./session.ts";
import { openWorkspace, type Workspace } from "./workspace.ts";

const BUILTIN_TYPES = ["File", "Directory", "Command", "Password"];

/** Adopts existing objects without running the program, and gives code that declares them as they are. */
export async function importResources(
  options: ApplyOptions,
  what: ImportSpec | { file: string },
): Promise<Report & { code: string }> {
  const asked = "file" in what ? readImports(what.file) : [what];
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: true, command: "import" });
  const catalog = new Catalog(workspace, session.config);
  const imports: ImportSpec[] = [];
  const tokens = new Map<string, string>();
  for (const item of asked) {
    const type = tokens.get(item.type) ?? (await tokenOf(workspace, catalog, item.type));
    tokens.set(item.type, type);
    imports.push({ ...item, type, provider: item.provider && recordedInstance(session, type, item.provider) });
  }
  const source = importSource({ project: workspace.project.name, stack: workspace.stack }, imports);
  const run = runOf({ workspace, session, catalog, source }, options.abort);
  const report = await planAndApply(run, plainOptions("normal"), options);
  return { ...report, code: await codeFor(run, report, imports) };
}

/** @throws `address_not_found` */
function recordedInstance({ state }: Session, type: string, address: string): Urn {
  const wanted = providerType(packageOf(type));
  const urns = state.resources.filter((one) => one.type === wanted && !one.retired).map(({ urn }) => urn);
  if (urns.some((urn) => matchesAddress(address, urn))) return resolveOneAddress(address, urns);
  throw new CairnError({
    code: "address_not_found",
    message: `the state has no instance of the provider ${packageOf(type)} named ${JSON.stringify(address)}`,
    hint: "Declare it in the program, and record it with `cairn up --target NAME`.",
  });
}

/** The secrets among the inputs go to the stack config, encrypted, and the code reads them from there. */
async function codeFor({ workspace, session }: Run, report: Report, imports: ImportSpec[]): Promise<string> {
  const { project, options } = workspace;
  const imported = new Set(report.changes.filter(({ action }) => action === "import").map(({ urn }) => urn));
  if (imported.size === 0) return "";
  const given = imports.map(({ id }) => id);
  const resources = session.state.resources.map((resource) =>
    imported.has(resource.urn) && !resource.retired ? markImported(options.secrets, resource, given) : resource,
  );
  if (resources.some((resource, index) => resource !== session.state.resources[index])) {
    await session.commit({ ...session.state, resources });
  }
  const kinds = new Map(resources.flatMap(({ type, origin }) => (origin ? [[packageOf(type), origin.kind]] : [])));
  const { code, keys } = await printAndStoreSecrets(workspace, session, {
    resources: resources
      .filter(({ urn, retired }) => imported.has(urn) && !retired)
      .map(({ urn, inputs, provider }) => ({
        urn,
        inputs,
        provider: provider && !isDefaultProvider(provider.urn) ? provider.urn : undefined,
      })),
    declaredElsewhere: imports.flatMap(({ provider }) => provider ?? []),
    kindOf: (pkg) => kinds.get(pkg) ?? "pulumi",
    sdk: project.flavor === "pulumi" ? "@pulumi/pulumi" : "cairn",
  });
  if (keys.length === 0) return code;
  const where = `where it is now encrypted${project.bundle ? " for this site" : ""}`;
  const message = `the code reads ${keys.join(", ")} from the stack config, ${where}`;
  options.emit({ event: "log", severity: "info", message });
  return code;
}

/** A type may be a token, a class such as `random.Password` or `File`, or Terraform's name for it. */
async function tokenOf({ project }: Workspace, catalog: Catalog, type: string): Promise<string> {
  if (type.split(":").length === 3) return type;
  const spellings = new Map(
    BUILTIN_TYPES.flatMap((name) => [name, `builtin.${name}`].map((spelling) => [spelling, `builtin:index:${name}`])),
  );
  const [prefix = "", member] = type.split(".");
  if (member && project.providers[prefix] && project.providers[prefix].kind !== "terraform")
    return `${prefix}:index:${member}`;
  for (const [pkg, { kind }] of spellings.has(type) ? [] : Object.entries(project.providers)) {
    if (kind !== "terraform") continue;
    const { loadSchema } = await import("../terraform/schema-cache.ts");
    const { index } = await loadSchema({ pkg, binary: (await catalog.locate(pkg)).path });
    for (const { token, name } of Object.values(index.resources))
      spellings.set(name, token).set(shortType(token), token);
  }
  const token = spellings.get(type);
  if (token) return token;
  throw new CairnError({
    code: "unknown_type",
    message: `no provider of this project has the resource type ${JSON.stringify(type)}`,
    hint:
      didYouMean(type, spellings.keys()) ??
      "Write it like random.Password, random_password or random:index/password:Password.",
  });
}

/** A list of `{ type, name, id }`, alone or under `resources`, as in Pulumi's import files. */
function readImports(file: string): ImportSpec[] {
  const refuse = (message: string): CairnError =>
    new CairnError({
      code: "invalid_import_file",
      message,
      at: file,
      hint: 'It holds a list like [{ "type": "builtin.File", "name": "motd", "id": "motd.txt" }].',
    });
  const document = readJsonFile(file);
  if (document === undefined) throw refuse("there is no such file");
  const list = isMap(document) ? document.resources : document;
  if (!Array.isArray(list) || list.length === 0) throw refuse("it lists no resources");
  return list.map((item: Value, index) => {
    const { type, name, id: given, provider, ...rest } = isMap(item) ? item : ({} as Record<string, Value>);
    const id = isMap(given) ? JSON.stringify(given) : given;
    if (
      typeof type !== "string" ||
      typeof name !== "string" ||
      !(typeof id === "string" || typeof id === "number") ||
      name === ""
    ) {
      throw refuse(`resource ${index + 1} needs a type, a name and an id, each a string`);
    }
    const [extra] = Object.keys(rest);
    if (extra !== undefined)
      throw refuse(
        `resource ${index + 1} has ${JSON.stringify(extra)}; for options, use the \`import\` option in the program`,
      );
    return { type, name, id: String(id), provider: provider === undefined ? undefined : String(provider) };
  });
}
