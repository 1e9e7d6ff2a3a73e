import { CairnError } from "../model/errors.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { Plan } from "../model/plan.ts";
import { lacksOrder, upgradePlan } from "../model/plan-format-1.ts";
import type { Report } from "../model/report.ts";
import { sha256 } from "../model/sha256.ts";
import type { Value } from "../model/value.ts";
import { hashFile } from "../os/file-bytes.ts";
import { cairnHome } from "../os/home.ts";
import { type EncryptedDocument, encryptDocument, openDocument } from "../secrets/document.ts";
import { Keyring } from "../secrets/keyring.ts";
import { parseWrappedKey } from "../secrets/wrapped-key.ts";
import { type PlanFile, type Review, readPlanFile, type SavedPlan, writePlanFile } from "../state/plan-file.ts";
import { sdkOf } from "./program.ts";
import { reportOf } from "./report.ts";
import { prepareRun, type Run, type RunOptions, report } from "./run.ts";
import { releaseOf } from "./run-audit.ts";
import type { Session } from "./session.ts";
import type { TerraformJson } from "./terraform-json.ts";
import { WholeObjects } from "./whole-objects.ts";
import type { CommonOptions, Workspace } from "./workspace.ts";

const PLAN_AGAIN = "Make a new one with `cairn plan --out FILE`.";

/** Writes a plan to `options.out`, encrypted if the run has seen a secret, and gives the file's hash. */
export function savePlan(
  run: Run,
  plan: Plan,
  terraform: TerraformJson,
  options: RunOptions & { out: string },
): string {
  const { workspace, session, catalog, source, env, objects } = run;
  const review: Review = { report: report(run, plan), terraform };
  const changed = plan.changes.filter(
    ({ kind, action, reason, movedFrom }) => kind === "managed" && (action !== "same" || reason || movedFrom),
  );
  const { lineage, serial, revision } = session;
  const { bundle } = workspace.project;
  const saved: SavedPlan = {
    project: source.project,
    stack: source.stack,
    lineage,
    serial,
    revision,
    stamp: { program: source.stamp.program },
    release: releaseOf(run, plan.steering),
    bundle: bundle?.release === undefined ? undefined : bundle.id,
    sdk: sdkOf(workspace),
    program: options.program !== false,
    config: session.config.values,
    providers: catalog.found().map(({ pkg, origin, identity }) => ({ pkg, origin, sha256: identity })),
    // A data source may give a secret that nothing marks, so a file in plain text holds no results.
    plan: env.secrets.size > 0 ? plan : { ...plan, held: undefined },
    recorded: changed.flatMap(({ key }) => {
      const record = objects.recorded(key);
      const bare = { dependencies: [], propertyDependencies: undefined, awaited: undefined, native: undefined };
      return record ? [{ ...record, ...bare }] : [];
    }),
    terraformTypes: Object.fromEntries(changed.map(({ type }) => [type, catalog.terraformType(type)])),
    reviewed: sha256(JSON.stringify(review)),
  };
  const { keyring } = session;
  const stored = keyring.encryptsAll ? encryptDocument(keyring, review) : { plain: review };
  writePlanFile(options.out, { ...encryptDocument(keyring, saved, env.secrets.size > 0), review: stored });
  return hashFile(options.out);
}

/**
 * What a saved plan would do. It needs no project and no state, and the key only to show secrets, under
 * `encrypt: all`, or for a file of format 1 that holds a secret.
 */
export async function showPlan(
  options: CommonOptions & { planFile: string; showSecrets?: boolean; terraformJson?: boolean },
): Promise<Report & { terraform?: TerraformJson }> {
  const { planFile: file, secrets, showSecrets } = options;
  const keyring = new Keyring({ env: process.env, home: cairnHome(), automatic: false, notify() {} });
  const { document, hash: planHash } = readPlanFile(file);
  const review = document.review && (await unlocked(keyring, document.review, file));
  if (options.terraformJson && !review) {
    const message = `the plan ${file} was made by an earlier release, which did not save Terraform's form of it`;
    throw new CairnError({ code: "unsupported", message, hint: PLAN_AGAIN });
  }
  const more = {
    planHash,
    warnings: review?.report.warnings,
    ...(options.terraformJson && { terraform: review?.terraform }),
  };
  if (review && !showSecrets && "sealed" in document) return { ...review.report, ...more };
  const { recorded = [], terraformTypes = {}, release, ...saved } = await open(keyring, document, file, secrets);
  const objects = new WholeObjects({ resources: recorded, intents: [] }, (type) => terraformTypes[type]);
  return { ...reportOf({ ...saved, secrets, objects, showSecrets }), release, ...more };
}

/**
 * A saved plan, and a run with the flags and the config that it was made with.
 * @throws `plan_foreign` if it is another stack's, and `plan_stale` if the state or a provider has changed since.
 */
export async function resumePlan(
  workspace: Workspace,
  session: Session,
  file: string,
  options: RunOptions,
): Promise<{ run: Run; plan: Plan; planHash: string }> {
  if (options.config?.length) {
    const hint = "Give -c to `cairn plan --out FILE`.";
    throw new CairnError({ code: "usage", message: "a saved plan carries its own config", hint });
  }
  const { document, hash: planHash } = readPlanFile(file);
  const saved = await open(session.keyring, document, file, options.secrets);
  refuseOtherState(file, saved, workspace, session);
  if (lacksOrder(saved.plan)) {
    const message = `the plan ${file} is stale: an earlier release made it, and ordered its replacements by another rule`;
    throw new CairnError({ code: "plan_stale", message, hint: PLAN_AGAIN });
  }
  const asPlanned = { ...workspace, options: { ...workspace.options, sdk: saved.sdk } };
  const flags = { ...options, mode: saved.plan.steering.mode, program: saved.program };
  const run = await prepareRun(asPlanned, session, flags, { values: saved.config, problems: [] });
  for (const { pkg, origin, sha256: identity } of saved.providers) {
    if ((await run.catalog.locate(pkg, origin.version, origin)).identity === identity) continue;
    const message = `the plan ${file} is stale: the provider "${pkg}" is not the one that it was made with`;
    throw new CairnError({ code: "plan_stale", message, hint: PLAN_AGAIN });
  }
  return { run, plan: saved.plan, planHash };
}

/** Decrypts the document. The keyring is unlocked first, since `openDocument` can't wait for a key service. */
async function unlocked<T>(keyring: Keyring, document: EncryptedDocument<T>, file: string): Promise<T> {
  const where = `the plan ${file}`;
  if ("key" in document) await keyring.adopt(parseWrappedKey(document.key, where)).unlock();
  return openDocument(keyring, document, where);
}

/** @throws `plan_damaged` if reviewers were shown something else than was saved with it. */
async function open(keyring: Keyring, document: PlanFile, file: string, secrets: KnownSecrets): Promise<SavedPlan> {
  const saved = await unlocked<SavedPlan>(keyring, document, file);
  const review = document.review && (await unlocked(keyring, document.review, file));
  if (saved.reviewed !== (review && sha256(JSON.stringify(review)))) {
    const message = `the plan ${file} has been changed: what it shows to reviewers is not what was saved with it`;
    throw new CairnError({ code: "plan_damaged", message, hint: PLAN_AGAIN });
  }
  secrets.learn(saved as unknown as Value);
  return { ...saved, plan: upgradePlan(saved.plan) };
}

function refuseOtherState(file: string, saved: SavedPlan, { project, stack }: Workspace, session: Session): void {
  if (saved.project !== project.name || saved.stack !== stack) {
    throw new CairnError({
      code: "plan_foreign",
      message: `the plan ${file} is for the stack ${saved.project}/${saved.stack}, and this is ${project.name}/${stack}`,
      hint: saved.project === project.name ? `Pass --stack ${saved.stack}.` : "Apply it in its own project.",
    });
  }
  if (saved.lineage !== "" && saved.lineage !== session.lineage) {
    const message = `the plan ${file} was made from another state that has the same name`;
    throw new CairnError({ code: "plan_foreign", message, hint: `Check the backend. ${PLAN_AGAIN}` });
  }
  if (saved.bundle !== undefined && saved.bundle !== project.bundle?.id) {
    const message = `the plan ${file} was made by another bundle, which has the id ${saved.bundle.slice(0, 12)}`;
    throw new CairnError({ code: "plan_stale", message, hint: `Apply it with that one. ${PLAN_AGAIN}` });
  }
  if (saved.serial !== session.serial || saved.revision !== session.revision) {
    const how =
      saved.serial === session.serial
        ? "another copy of it"
        : `serial ${saved.serial}, and it is now at ${session.serial}`;
    const message = `the plan ${file} is stale: the state has changed since; it was made from ${how}`;
    throw new CairnError({ code: "plan_stale", message, hint: PLAN_AGAIN });
  }
}
