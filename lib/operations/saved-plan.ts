import { CairnError } from "../model/errors.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { Plan } from "../model/plan.ts";
import { lacksOrder, upgradePlan } from "../model/plan-format-1.ts";
import type { Report } from "../model/report.ts";
import type { Value } from "../model/value.ts";
import { cairnHome } from "../os/home.ts";
import { openDocument, sealDocument } from "../secrets/document.ts";
import { Keyring } from "../secrets/keyring.ts";
import { readPlanFile, type SavedPlan, writePlanFile } from "../state/plan-file.ts";
import { sdkOf } from "./program.ts";
import { reportOf } from "./report.ts";
import { prepareRun, type Run, type RunOptions } from "./run.ts";
import { releaseOf } from "./run-audit.ts";
import type { Session } from "./session.ts";
import type { CommonOptions, Workspace } from "./workspace.ts";

const PLAN_AGAIN = "Make a new one with `cairn plan --out FILE`.";

/** Writes a plan to `options.out`, sealed whole if the run has seen a secret. */
export function savePlan(run: Run, plan: Plan, options: RunOptions & { out?: string }): void {
  const { workspace, session, catalog, source, env } = run;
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
    plan,
  };
  writePlanFile(options.out ?? "", sealDocument(session.keyring, saved, env.secrets.size > 0));
}

/** What a saved plan would do. It needs no project and no state, only the key if the plan holds a secret. */
export async function showPlan(options: CommonOptions & { planFile: string }): Promise<Report> {
  const keyring = new Keyring({ env: process.env, home: cairnHome(), automatic: false, notify() {} });
  const { project, stack, plan, release } = open(keyring, options.planFile, options.secrets);
  return { ...reportOf({ project, stack, plan, secrets: options.secrets }), release };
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
): Promise<{ run: Run; plan: Plan }> {
  if (options.config?.length) {
    const hint = "Give -c to `cairn plan --out FILE`.";
    throw new CairnError({ code: "usage", message: "a saved plan carries its own config", hint });
  }
  const saved = open(session.keyring, file, options.secrets);
  refuseOtherState(file, saved, workspace, session);
  if (lacksOrder(saved.plan)) {
    const message = `the plan ${file} is stale: an earlier release made it, and ordered its replacements by another rule`;
    throw new CairnError({ code: "plan_stale", message, hint: PLAN_AGAIN });
  }
  const asPlanned = { ...workspace, options: { ...workspace.options, sdk: saved.sdk } };
  const flags = { ...options, mode: saved.plan.steering.mode, program: saved.program };
  const run = await prepareRun(asPlanned, session, flags, { values: saved.config, problems: [] });
  for (const { pkg, origin, sha256 } of saved.providers) {
    if ((await run.catalog.locate(pkg, origin.version, origin)).identity === sha256) continue;
    const message = `the plan ${file} is stale: the provider "${pkg}" is not the one that it was made with`;
    throw new CairnError({ code: "plan_stale", message, hint: PLAN_AGAIN });
  }
  return { run, plan: saved.plan };
}

function open(keyring: Keyring, file: string, secrets: KnownSecrets): SavedPlan {
  const saved = openDocument(keyring, readPlanFile(file), `the plan ${file}`);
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
