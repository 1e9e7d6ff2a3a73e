import type { ProviderObject, ProviderOrigin, ResourceState, StackState } from "../model/resource.ts";
import { MODULE_TYPE } from "../model/terraform-address.ts";
import { makeUrn, providerType, STACK_TYPE, stackUrn, type Urn } from "../model/urn.ts";
import { shared, type UrnList } from "../model/urn-lists.ts";
import { type PropertyMap, secret, UNKNOWN } from "../model/value.ts";
import { defined } from "./field.ts";
import { LinkFinder } from "./links.ts";
import type { Declaration, Link } from "./print-program.ts";
import type { TfInstance } from "./read-tfstate.ts";
import { dependencyResolver } from "./tfstate-dependencies.ts";

/** A Terraform object in Cairn's form. */
export interface Adopted {
  instance: TfInstance;
  type: string;
  object: ProviderObject & Pick<ResourceState, "secretId">;
  /** The keys of the string outputs that the provider computes, which other resources' inputs may come from. */
  computed: string[];
  /** Where its inputs may not describe it. */
  notes: string[];
  /** The write-only inputs that it was given. */
  unwritten: string[];
  provider: { pkg: string; origin: ProviderOrigin; config: PropertyMap };
}

interface AdoptedStack {
  state: StackState;
  resources: Declaration[];
  outputLinks: Link[];
}

/** The state that deploying the printed program would have left, and what to print. */
export function adoptedStack(
  adopted: Adopted[],
  outputs: PropertyMap,
  place: { stack: string; project: string },
): AdoptedStack {
  const records = new Records(place, outputs);
  const placed = adopted.map((one) => ({ ...one, record: records.addObject(one) }));
  const current = placed.filter(({ instance }) => !instance.deposed);
  const finder = new LinkFinder();
  for (const { record, computed } of current) finder.offer(record, computed);
  const dependenciesOf = dependencyResolver(current);
  for (const { instance, record } of placed) record.dependencies = dependenciesOf(instance);
  const objects = current.map(({ instance, record, notes, unwritten }): Declaration => {
    const links = finder.find(record.inputs, record.dependencies);
    if (links.length > 0) record.propertyDependencies = byProperty(links);
    return {
      ...declaration(record),
      inputs: { ...record.inputs, ...Object.fromEntries(unwritten.map((key) => [key, secret(UNKNOWN)])) },
      links,
      notes: links.length > 0 ? [...notes, `Guessed from an equal value to be a reference: ${linked(links)}`] : notes,
      provider: instance.provider.alias === undefined ? undefined : record.provider?.urn,
      deleteBeforeReplace: instance.createBeforeDestroy ? false : undefined,
    };
  });
  return {
    state: { resources: records.all, intents: [] },
    resources: [...records.declared.map(declaration), ...objects],
    outputLinks: finder.find(outputs),
  };
}

function declaration({ urn, kind, inputs, parent, dependencies, retainOnDelete }: ResourceState): Declaration {
  return { urn, kind: kind === "external" ? "managed" : kind, inputs, parent, dependencies, retainOnDelete };
}

function linked(links: Link[]): string {
  return [...new Set(links.map(({ path }) => path[0]))].join(", ");
}

function byProperty(links: Link[]): Record<string, UrnList> {
  const groups = Map.groupBy(links, (link) => String(link.path[0]));
  return Object.fromEntries(
    [...groups].map(([key, group]) => [key, shared([...new Set(group.map((link) => link.urn))])]),
  );
}

type Draft = Pick<ResourceState, "kind" | "type"> & Partial<ResourceState>;

/** The records of a new stack. Modules and provider instances are made when an object first needs them. */
class Records {
  readonly all: ResourceState[] = [];
  /** The modules and explicit provider instances. */
  readonly declared: ResourceState[] = [];
  readonly #place: { stack: string; project: string };
  readonly #root: Urn;
  readonly #shared = new Map<Urn, ResourceState>();

  constructor(place: { stack: string; project: string }, outputs: PropertyMap) {
    this.#place = place;
    this.#root = stackUrn(place.stack, place.project);
    this.#add({ kind: "component", type: STACK_TYPE, outputs }, this.#root);
  }

  addObject({ instance, type, object, provider }: Adopted): ResourceState {
    const { alias } = instance.provider;
    const served = this.#once(alias === "default" ? "default alias" : (alias ?? "default"), {
      kind: "provider",
      type: providerType(provider.pkg),
      parent: alias === undefined ? undefined : this.#root,
      id: crypto.randomUUID(),
      inputs: provider.config,
      outputs: provider.config,
      origin: provider.origin,
    });
    let parent = this.#root;
    for (let depth = 1; depth <= instance.modules.length; depth++) {
      const name = instance.modules.slice(0, depth).join(".");
      parent = this.#once(name, { kind: "component", type: MODULE_TYPE, parent }).urn;
    }
    // A URN holds the types of its parents but not their names, so the name has to tell modules apart.
    const name = [...instance.modules, instance.name].join(".");
    const draft: Draft = {
      ...object,
      kind: "managed",
      type,
      parent,
      provider: { urn: served.urn, id: served.id },
      health: instance.tainted ? "tainted" : undefined,
      retainOnDelete: instance.skipDestroy || undefined,
      retired: instance.deposed ? { usedBy: [] } : undefined,
    };
    return this.#add(draft, makeUrn({ ...this.#place, type, name, parent }));
  }

  #once(name: string, draft: Draft): ResourceState {
    const urn = makeUrn({ ...this.#place, type: draft.type, name, parent: draft.parent });
    const known = this.#shared.get(urn);
    if (known) return known;
    const record = this.#add(draft, urn);
    this.#shared.set(urn, record);
    if (draft.parent) this.declared.push(record);
    return record;
  }

  #add(draft: Draft, urn: Urn): ResourceState {
    const record = defined({
      key: this.all.length + 1,
      urn,
      id: "",
      inputs: {},
      outputs: {},
      dependencies: [],
      ...draft,
    });
    this.all.push(record);
    return record;
  }
}
