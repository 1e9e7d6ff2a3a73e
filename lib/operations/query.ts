/** Reading through providers, with no effect on a stack. */

import { Catalog } from "../catalog/catalog.ts";
import { evaluate } from "../engine/evaluate.ts";
import { ProviderPool } from "../engine/provider-pool.ts";
import { Ledger } from "../ledger/ledger.ts";
import { CairnError } from "../model/errors.ts";
import { isMap, type PropertyMap } from "../model/value.ts";
import { parseJson } from "../project/json.ts";
import { environmentOf, programOf } from "./program.ts";
import { openSession } from "./session.ts";
import { type CommonOptions, openWorkspace } from "./workspace.ts";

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
  return await evaluate(environmentOf(workspace, catalog), source);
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
  const stack = { project: workspace.project.name, stack: workspace.stack };
  await using providers = new ProviderPool({ env, stack, ledger: new Ledger() });
  const result = await providers.invoke({ token, args: parsed });
  if (result) return result;
  throw new CairnError({ code: "value_unknown", message: `the provider gave no answer for ${token}` });
}
