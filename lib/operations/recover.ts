import { Catalog } from "../catalog/catalog.ts";
import { adoptCreate, retryCreates } from "../engine/recovery.ts";
import type { Intent } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { environmentOf } from "./program.ts";
import { named } from "./report.ts";
import { openSession } from "./session.ts";
import { type CommonOptions, openWorkspace } from "./workspace.ts";

interface Interrupted {
  urn: Urn;
  type: string;
  name: string;
}

/** The creates that were begun, and whose result was never recorded. */
export async function listInterrupted(options: CommonOptions): Promise<Interrupted[]> {
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: false, command: "recover" });
  return listed(session.state.intents.filter(({ operation }) => operation === "create"));
}

/** Takes them to have made nothing, so that the next `up` creates them. No address means all. */
export async function retryInterrupted(options: CommonOptions, addresses: string[]): Promise<Interrupted[]> {
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: true, command: "recover --retry" });
  const { state, retried } = retryCreates(session.state, addresses);
  if (retried.length > 0) await session.commit(state);
  return listed(retried);
}

/** Records the object that one of them made. */
export async function adoptInterrupted(options: CommonOptions, address: string, id: string): Promise<Interrupted[]> {
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: true, command: "recover --adopt" });
  const env = environmentOf(workspace, new Catalog(workspace, session.config));
  const stack = { project: workspace.project.name, stack: workspace.stack };
  const { state, adopted } = await adoptCreate({ env, stack, state: session.state, address, id });
  await session.commit(state);
  return listed([adopted]);
}

function listed(intents: Intent[]): Interrupted[] {
  return intents.map(({ resource }) => named(resource.urn));
}
