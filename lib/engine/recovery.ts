import { Ledger } from "../ledger/ledger.ts";
import { objectOf } from "../ledger/records.ts";
import { matchesAddress, resolveAddress, resolveOneAddress } from "../model/address.ts";
import { CairnError } from "../model/errors.ts";
import type { Intent, StackState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { Environment } from "./environment.ts";
import { findImport } from "./import.ts";
import { ProviderPool } from "./provider-pool.ts";
import { entriesOf, interruptedCreates } from "./refresher.ts";
import { keepSecrecy, markSecrets } from "./secrecy.ts";
import type { StackName } from "./source.ts";

/** Takes interrupted creates, all of them if no address is given, to have made nothing: the next `up` repeats them. */
export function retryCreates(state: StackState, addresses: string[]): { state: StackState; retried: Intent[] } {
  const ledger = new Ledger(state);
  const intents = interruptedCreates(ledger);
  const urns = intents.map(({ resource }) => resource.urn);
  const chosen = new Set(
    addresses.length === 0 ? urns : addresses.flatMap((address) => resolveAddress(known(address, urns), urns)),
  );
  const retried = intents.filter(({ resource }) => chosen.has(resource.urn));
  for (const { resource } of retried) ledger.apply({ op: "end", key: resource.key });
  return { state: ledger.state(), retried };
}

/**
 * Records the object that an interrupted create made, once its provider has found it by its ID.
 * @throws `import_not_found`, `already_managed`
 */
export async function adoptCreate(spec: {
  env: Environment;
  stack: StackName;
  state: StackState;
  address: string;
  id: string;
}): Promise<{ state: StackState; adopted: Intent }> {
  const { env } = spec;
  const ledger = new Ledger(spec.state);
  const intents = interruptedCreates(ledger);
  const urns = intents.map(({ resource }) => resource.urn);
  const urn = resolveOneAddress(known(spec.address, urns), urns);
  const adopted = intents.find(({ resource }) => resource.urn === urn) as Intent;
  const { resource } = adopted;
  await using providers = new ProviderPool({ env, stack: spec.stack, ledger });

  const instance = await providers.serving(resource);
  const found = await findImport({ env, ledger, providers }, { ...resource, provider: undefined }, instance, spec.id);
  if ("action" in found) throw new CairnError({ code: "import_not_found", message: found.reason, urn });
  const current = ledger.current(urn);
  if (current && !current.absent && current.id === found.id && found.id === spec.id && current.claim === undefined) {
    const hint = "If the create made nothing new, run `cairn recover --retry`.";
    throw new CairnError({
      code: "already_managed",
      message: "that is the ID of the object that it was to replace",
      urn,
      hint,
    });
  }
  // A provider that can't work out an object's inputs gives none; they are what the create was asked for.
  const inputs = keepSecrecy(resource.inputs, { ...resource.inputs, ...found.inputs });
  const object = markSecrets(env.secrets, { ...objectOf(found), inputs }, resource.additionalSecretOutputs);
  for (const entry of entriesOf(ledger, { key: resource.key, object })) ledger.apply(entry);
  return { state: ledger.state(), adopted };
}

/** The usual error would point to `state ls`, which lists no interrupted create. */
function known(address: string, interrupted: Urn[]): string {
  if (interrupted.some((urn) => matchesAddress(address, urn))) return address;
  throw new CairnError({
    code: "address_not_found",
    message: `no interrupted create matches ${JSON.stringify(address)}`,
    hint: "`cairn recover` lists them.",
  });
}
