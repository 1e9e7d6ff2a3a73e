/** Reading through providers, with no effect on a stack. */

import { Catalog } from "../catalog/catalog.ts";
import { PlanContext } from "../engine/context.ts";
import { preview } from "../engine/preview.ts";
import { emptySource } from "../engine/sources.ts";
import { rehearsal } from "../engine/stage.ts";
import { servicesOf } from "../engine/walk.ts";
import { Ledger } from "../ledger/ledger.ts";
import { CairnError, throwProblems } from "../model/errors.ts";
import type { RunEvent } from "../model/events.ts";
import { plainOptions } from "../model/plan.ts";
import type { StackState } from "../model/resource.ts";
import { isMap, type PropertyMap } from "../model/value.ts";
import { parseJson } from "../project/json.ts";
import { environmentOf, programOf } from "./program.ts";
import { openSession } from "./session.ts";
import { type CommonOptions, openWorkspace } from "./workspace.ts";

const NO_STATE: StackState = { resources: [], intents: [] };

/**
 * Runs a program that may read but not declare. Gives its exports, with secrets marked.
 * @throws `query_declares`, and whatever else makes the program fail.
 */
export async function query(options: CommonOptions, main?: string): Promise<PropertyMap> {
  await using opened = await openWorkspace(options);
  const workspace = main === undefined ? opened : { ...opened, project: { ...opened.project, main } };
  await using session = await openSession(workspace, { write: false, command: "query" });
  const catalog = new Catalog(workspace, session.config);
  const source = await programOf(workspace, catalog, session.config, true);
  const emit = (event: RunEvent): void => {
    if (event.event !== "phase" && event.event !== "planned") options.emit(event);
  };
  const env = { ...environmentOf(workspace, catalog), emit };
  const { plan, problems } = await preview({ env, source, state: NO_STATE, steering: plainOptions("normal") });
  throwProblems(problems);
  return plan.outputs;
}

/**
 * Calls one function on its package's default instance. `args` is JSON text. Secrets in the result are marked.
 * @throws `invalid_token`, `invalid_input`, and the provider's errors.
 */
export async function invokeFunction(options: CommonOptions, token: string, args = "{}"): Promise<PropertyMap> {
  if (!/^[^:\s]+:[^:\s]*:[^:\s]+$/.test(token)) {
    throw new CairnError({
      code: "invalid_token",
      message: `${JSON.stringify(token)} is not the token of a function`,
      hint: "A token reads PACKAGE:MODULE:NAME, such as builtin:index:readFile or local:index/getFile:getFile.",
    });
  }
  const parsed = parseJson(args, "--args");
  if (!isMap(parsed)) throw new CairnError({ code: "invalid_input", message: "--args must be a JSON object" });
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: false, command: "invoke" });
  const env = environmentOf(workspace, new Catalog(workspace, session.config));
  const source = emptySource({ project: workspace.project.name, stack: workspace.stack });
  const ledger = new Ledger(NO_STATE);
  const stage = rehearsal(ledger, () => {});
  await using context = new PlanContext({ env, source, steering: plainOptions("normal"), seed: "", ledger, stage });
  const result = await servicesOf(context).invoke({ token, args: parsed });
  if (result) return result;
  throwProblems(context.problems);
  throw new CairnError({ code: "value_unknown", message: `the provider gave no answer for ${token}` });
}
