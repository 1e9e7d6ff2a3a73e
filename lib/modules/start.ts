import type { ModuleTree } from "../blocks/tree.ts";
import type { UrnList } from "../model/urn-lists.ts";
import { refuseCycles } from "./cycles.ts";
import { ModuleInstance } from "./instance.ts";
import { type Linked, link } from "./link.ts";
import { rulesOf } from "./moves.ts";
import { compute } from "./nodes.ts";
import { providerFor } from "./providers.ts";
import { serveProvisioners } from "./provisioners.ts";
import { Run, type RunSpec } from "./run.ts";
import type { Schemas } from "./schemas.ts";

/** @throws all that is wrong with the modules before any value is known. */
export function checkedTree(tree: ModuleTree, schemas: Schemas, isRoot: boolean): Linked {
  const top = link(tree, schemas, isRoot);
  refuseCycles(top);
  return top;
}

/** The instance of a top module, whose resources all depend on `needs`. Nothing is declared until a node is asked for. */
export async function startTop(spec: RunSpec, needs: UrnList): Promise<ModuleInstance> {
  const run = new Run(spec);
  const instanceOf = (linked: Linked): ModuleInstance =>
    new ModuleInstance({
      run,
      linked,
      address: [],
      urn: spec.outside.urn,
      needs,
      after: needs,
      compute,
      provider: providerFor,
    });
  run.store.objectRules.push(...rulesOf(run));
  if (run.store.options.dryRun) tellNotices(run, run.top);
  await serveProvisioners(run, instanceOf);
  return instanceOf(run.top);
}

const told = new WeakSet<object>();

function tellNotices(run: Run, { notices, children }: Linked): void {
  for (const { message, range } of notices) {
    if (!told.has(range)) run.warn(message, range);
    told.add(range);
  }
  for (const child of children.values()) tellNotices(run, child);
}
