/** `stack import` in a project of `.tf` files, which are the program already. */
import { BUILT_IN_SOURCE } from "../blocks/blocks.ts";
import { canonicalSource } from "../blocks/decode-settings.ts";
import type { ModuleTree } from "../blocks/tree.ts";
import { Catalog } from "../catalog/catalog.ts";
import { apply } from "../engine/apply.ts";
import { preview } from "../engine/preview.ts";
import type { Field } from "../migrate/field.ts";
import { mergeState } from "../migrate/merge-state.ts";
import { addressOf, readTfState, type TfInstance } from "../migrate/read-tfstate.ts";
import { type AdoptedObject, recordsFor } from "../migrate/tfstate-records.ts";
import { holdsSecret } from "../migrate/write-deployment.ts";
import { CairnError, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import { Limiter } from "../model/limiter.ts";
import { type Change, plainOptions } from "../model/plan.ts";
import { makeUrn } from "../model/urn.ts";
import { containsSecret, isMap, type PropertyMap, setKey } from "../model/value.ts";
import { TERRAFORM_DATA } from "../terraform/built-in-schemas.ts";
import { startTerraformProvider } from "../terraform/provider.ts";
import { loadSchema } from "../terraform/schema-cache.ts";
import { adoptData } from "../terraform/terraform-data.ts";
import { WORKSPACE_KEY } from "./hcl-setup.ts";
import { markAdopted } from "./imported-secrets.ts";
import { loadModules } from "./project-modules.ts";
import { prepareRun } from "./run.ts";
import { openSession, type Session } from "./session.ts";
import type { ImportRequest, ImportResult } from "./stack-import.ts";
import { stackContext, type Workspace } from "./workspace.ts";

const AT_ONCE = 8;

/** Adds the objects of a Terraform state to the stack. No object is changed. */
export async function adoptTfState(
  workspace: Workspace,
  document: Field,
  request: ImportRequest,
): Promise<ImportResult> {
  const { project, stack, options } = workspace;
  const { warn } = stackContext(workspace);
  const { instances, outputs } = readTfState(document);
  const { root, providers } = await loadModules(project, { ...options, install: true });
  await using session = await openSession(workspace, { write: true, command: "stack import" });
  const catalog = new Catalog(workspace, session.config);
  const found: AdoptedObject[] = [];
  for (const [source, own] of Map.groupBy(
    instances,
    ({ provider }) => canonicalSource(provider.source) ?? provider.source,
  )) {
    if (source === BUILT_IN_SOURCE) found.push(...own.map(adoptBuiltIn));
    else found.push(...(await adoptFrom(workspace, catalog, source, providers[source], own)));
  }
  options.secrets.learn(outputs);
  const adopted = markAdopted(options.secrets, found);
  const exported = { outputs, native: outputTypes(document) };
  const records = recordsFor(adopted, root as ModuleTree, exported, { stack, project: project.name });
  const merged = mergeState(session.state, records, request.force === true);
  options.stop.throwIfAborted();
  if (records.some(holdsSecret)) session.ensureKey();
  await session.commit(merged, { counts: { import: adopted.length } });

  const [, inWorkspace] = /(?:^|\/)terraform\.tfstate\.d\/([^/]+)\/[^/]+$/.exec(request.name) ?? [];
  if (inWorkspace && (inWorkspace !== stack || stack === "dev") && session.config.values[WORKSPACE_KEY] !== inWorkspace)
    warn(
      `For terraform.workspace to stay "${inWorkspace}", run \`cairn config set ${WORKSPACE_KEY} ${inWorkspace} -s ${stack}\`.`,
    );
  const [fault] = await recordConfiguration(workspace, session).catch((error: unknown) => {
    if (!(error instanceof CairnError)) throw error;
    return problemsOf(error);
  });
  if (fault) {
    const cause = `${fault.message}${fault.at ? ` (${fault.at})` : ""}`;
    warn(
      `The objects are imported, but the configuration could not be run, so the next \`cairn up\` also records its providers' settings and its dependencies. The cause: ${cause}`,
    );
  }
  return { from: "terraform", stack, resources: adopted.length, interrupted: 0 };
}

function adoptBuiltIn(instance: TfInstance): AdoptedObject {
  const { attributes, sensitive_attributes: paths } = instance.stored;
  const heads = (Array.isArray(paths) ? paths : []).map((path) => (Array.isArray(path) ? path[0] : undefined));
  const object = adoptData(
    JSON.stringify(attributes),
    heads.flatMap((step) => (isMap(step) ? String(step.value) : [])),
  );
  return { instance, type: TERRAFORM_DATA, object, pkg: "builtin", origin: { kind: "builtin", source: "builtin" } };
}

/** The provider only upgrades what is stored, and is not configured. @throws the faults of all the objects together. */
async function adoptFrom(
  { project, stack, options }: Workspace,
  catalog: Catalog,
  source: string,
  named: string | undefined,
  instances: TfInstance[],
): Promise<AdoptedObject[]> {
  const pkg = named ?? source.slice(source.lastIndexOf("/") + 1);
  const recorded = { kind: "terraform" as const, source };
  const origin = await catalog.origin(pkg, {}, recorded);
  const { path: binary } = await catalog.locate(pkg, undefined, recorded);
  const { index } = await loadSchema({ pkg, binary });
  const tokens = new Map(Object.values(index.resources).map(({ name, token }) => [name, token]));
  const provider = await startTerraformProvider({ pkg, binary, cwd: project.root, emit: options.emit });
  await using _ = { [Symbol.asyncDispose]: () => provider.close() };
  const limiter = new Limiter(options.parallel ?? AT_ONCE);
  const problems: Problem[] = [];
  const adopt = async (instance: TfInstance): Promise<AdoptedObject[]> => {
    options.stop.throwIfAborted();
    try {
      const type = tokens.get(instance.type);
      const message = `${origin.source} ${origin.version} has no resource type ${instance.type}`;
      if (!type) throw new CairnError({ code: "unknown_type", message, hint: "Use the version that wrote the state." });
      const urn = makeUrn({ stack, project: project.name, type, name: instance.name });
      return [{ instance, type, pkg, origin, object: (await provider.adopt({ urn, type }, instance.stored)).object }];
    } catch (error) {
      problems.push(...problemsOf(error).map((one) => ({ ...one, message: `${addressOf(instance)}: ${one.message}` })));
      return [];
    }
  };
  const adopted = await Promise.all(instances.map((instance) => limiter.run(() => adopt(instance))));
  throwProblems(problems);
  return adopted.flat();
}

function outputTypes(document: Field): PropertyMap {
  const types: PropertyMap = {};
  for (const [name, output] of document.get("outputs").entries())
    setKey(types, name, { type: output.get("type").value ?? "dynamic", sensitive: output.get("sensitive").flag() });
  return types;
}

/**
 * A state lacks what the configuration says: the inputs as they are written, and the providers' settings. This runs
 * the configuration with approval for nothing but what leaves every object as it is, so that the next plan shows only
 * real changes. Gives the faults.
 */
async function recordConfiguration(workspace: Workspace, session: Session): Promise<Problem[]> {
  const run = await prepareRun(workspace, session, workspace.options);
  const planned = (refresh: boolean): ReturnType<typeof preview> =>
    preview({ ...run, state: session.state, options: { ...plainOptions("normal"), refresh } });
  // One object that can't be read must not keep the configuration of all the others from being recorded.
  const refreshed = await planned(true);
  const { plan, problems } = refreshed.problems.some(({ urn }) => urn) ? await planned(false) : refreshed;
  if (problems.length > 0) return problems;
  const changes = plan.changes.flatMap((change): Change[] => {
    if (change.movedFrom !== undefined || !("planned" in change) || !change.planned) return [];
    if (change.kind !== "managed" || change.action === "same") return [change];
    return change.action === "update" && change.diff.length === 0 ? [{ ...change, action: "same" }] : [];
  });
  const values = changes.flatMap((change) =>
    "planned" in change && change.planned ? [change.planned.inputs, change.planned.outputs] : [],
  );
  if (containsSecret([...values, plan.outputs])) session.ensureKey();
  // An object that is gone stays recorded, so that the next plan says so.
  const observations = plan.observations.filter(({ object }) => object !== null);
  const applied = await apply({
    ...run,
    state: session.state,
    plan: { ...plan, changes, observations },
    journal: session.journal,
    approve: async () => false,
    idleMs: 100,
  });
  await session.commit(applied.state, { stamp: run.source.stamp });
  return applied.problems;
}
