import { schemaOf } from "../catalog/kinds.ts";
import type { Change, Plan } from "../model/plan.ts";
import type { Kind } from "../model/provider-kinds.ts";
import { wrapMatches } from "../model/secret-copies.ts";
import { packageOf } from "../model/urn.ts";
import { containsSecret, SECRET_SIG, secret, type Value } from "../model/value.ts";
import { entryFor } from "../schema/package-index.ts";
import type { Field } from "../schema/types.ts";
import type { Run } from "./run.ts";
import { sourceTexts } from "./source-texts.ts";

/**
 * Stops the run before the plan's first change if a result of it may need a key that there is no way to get. A local
 * backend can make its key at any time. A shared one can't, so there it is enough that a secret may turn up.
 * @throws `key_required`, and the errors of a missing or wrong key.
 */
export async function requireKeyFor(run: Run, plan: Plan): Promise<void> {
  const { session, env } = run;
  if (session.keyring.wrapped || session.keyring.encryptsAll) return session.ensureKey();
  const holdsSecret = (value: Value): boolean =>
    containsSecret(env.secrets.size > 0 ? wrapMatches(value, (text) => env.secrets.holds(text), secret) : value);
  const isForeseen = (change: Change): boolean =>
    "planned" in change &&
    change.planned !== undefined &&
    (change.planned.secretOutputs || holdsSecret([change.planned.inputs, change.planned.outputs]));
  if (containsSecret(plan.outputs) || plan.changes.some(isForeseen)) return session.ensureKey();
  if (session.keyring.canCreate) return;
  const made = plan.changes.filter(
    ({ kind, action }) => kind === "managed" && /^(create|update|replace)$/.test(action),
  );
  for (const type of new Set(made.map((change) => change.type))) {
    if (env.secrets.size > 0 || (await mayGiveSecret(run, type))) return session.ensureKey();
  }
}

/** The ways for a TypeScript provider to mark a result. */
const MARKING = new RegExp(`secretOutputs|\\bsecret\\b|${SECRET_SIG}`);

/** Whether a provider of each kind may mark a result as secret that its plan does not. */
const MAY_MARK: Record<Kind, (path: string, type: string) => boolean | Promise<boolean>> = {
  builtin: () => false,
  async terraform(path, type) {
    const schema = await schemaOf(packageOf(type), path);
    const resource = schema.resource(entryFor(schema.index.resources, type)?.name ?? "");
    return !resource || computesSecret(resource.fields);
  },
  pulumi: () => true,
  typescript: (path) => sourceTexts(path).some((text) => MARKING.test(text)),
};

async function mayGiveSecret({ catalog }: Run, type: string): Promise<boolean> {
  const pkg = packageOf(type);
  if (pkg === "builtin") return MAY_MARK.builtin("", type);
  const located = catalog.found().find((provider) => provider.pkg === pkg);
  return !located || MAY_MARK[located.origin.kind](located.path, type);
}

function computesSecret(fields: Field[], inComputed = false): boolean {
  return fields.some((field) => {
    const computed = inComputed || field.computed === true;
    return (computed && field.sensitive) || computesSecret(field.fields ?? [], computed);
  });
}
