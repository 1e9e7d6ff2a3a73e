import type { Ledger } from "../ledger/ledger.ts";
import { CairnError } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import { formatPath } from "../model/path.ts";
import type { ProviderObject } from "../model/resource.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";
import type { Instance } from "./instance.ts";
import type { Deferral, ProviderPlan } from "./provider.ts";
import { markSecrets } from "./secrecy.ts";

type Reader = Pick<PlanContext, "env" | "ledger" | "providers">;

const ownersByLedger = new WeakMap<Ledger, Map<string, Urn>>();

/** For a caller that has an answer to a missing object. */
export class NothingToImport extends CairnError {}

/**
 * Reads an object that exists outside the state.
 * @throws {@link NothingToImport}
 */
export async function readById(
  context: Reader,
  goal: Goal,
  instance: Instance,
  id: string,
): Promise<ProviderObject | Deferral> {
  const found = await context.providers.ask(instance, (provider) => provider.import(goal, id, goal.inputs));
  if (found) return "action" in found ? found : markSecrets(context.env.secrets, found, goal.additionalSecretOutputs);
  throw new NothingToImport({
    code: "import_not_found",
    message: `there is no object with the ID ${JSON.stringify(id)}`,
    hint: "Check the ID, and that the provider is configured for the place where the object is.",
  });
}

/** @throws `already_managed` if another resource has the object, since deleting either would destroy both. */
export async function findImport(
  context: Reader,
  goal: Goal,
  instance: Instance,
  id: string,
): Promise<ProviderObject | Deferral> {
  const found = await readById(context, goal, instance, id);
  // Only an ID that finds the object identifies it: some types give all their objects one ID.
  if ("action" in found || found.id !== id) return found;
  const owners = ownersIn(context.ledger);
  const identity = identityOf(goal.type, instance.ref.urn, id);
  const owner = owners.get(identity) ?? goal.urn;
  if (owner !== goal.urn) {
    throw new CairnError({
      code: "already_managed",
      message: `${describeUrn(owner)} manages the object with this ID already`,
      hint: "To rename a resource, use `aliases` or `cairn state mv`.",
    });
  }
  owners.set(identity, goal.urn);
  return found;
}

/** @throws `import_mismatch` if the program's inputs would replace the object that it means to adopt. */
export function refuseImportMismatch(plan: ProviderPlan): void {
  if (plan.action !== "replace") return;
  const what = plan.forcedBy.map(formatPath).join(", ") || "an input";
  throw new CairnError({
    code: "import_mismatch",
    message: `the object can't be imported: ${what} differs from it in a way that would replace it`,
    hint: "Give the inputs the values that the object has; `cairn import` prints them.",
  });
}

function ownersIn(ledger: Ledger): Map<string, Urn> {
  let owners = ownersByLedger.get(ledger);
  if (!owners) {
    const managed = ledger.objects().filter(({ kind, absent }) => kind === "managed" && !absent);
    owners = new Map(managed.map(({ type, provider, id, urn }) => [identityOf(type, provider?.urn, id), urn]));
    ownersByLedger.set(ledger, owners);
  }
  return owners;
}

function identityOf(type: string, provider: Urn | undefined, id: string): string {
  return JSON.stringify([type, provider, id]);
}
