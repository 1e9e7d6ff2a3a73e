import type { Intent, ResourceState, StackState } from "../model/resource.ts";
import { parseUrn, type Urn } from "../model/urn.ts";
import type { Entry } from "./journal.ts";
import { mentionsOf, redirect, withoutReferences } from "./references.ts";

/**
 * A stack's state in memory, indexed so that an edit costs the same at any size. A run and the replay of its
 * journal both go through {@link Ledger.apply}, so they cannot disagree.
 */
export class Ledger {
  readonly #objects = new Map<number, ResourceState>();
  readonly #intents = new Map<number, Intent>();
  readonly #byUrn = new Index();
  readonly #byMention = new Index();
  readonly #byClaim = new Index();
  #lastKey = 0;
  readonly #lastKeyAtStart: number;

  constructor(state: StackState = { resources: [], intents: [] }) {
    for (const resource of state.resources) this.#put(resource);
    for (const intent of state.intents) this.apply({ op: "begin", intent });
    this.#lastKeyAtStart = this.#lastKey;
  }

  apply(entry: Entry): void {
    switch (entry.op) {
      case "put":
        this.#put(entry.resource);
        break;
      case "remove":
        this.#remove(entry.key);
        break;
      case "move":
        this.#move(entry.from, entry.to);
        break;
      case "begin":
        this.#intents.set(entry.intent.resource.key, entry.intent);
        this.#lastKey = Math.max(this.#lastKey, entry.intent.resource.key);
        break;
      case "end":
        this.#intents.delete(entry.key);
        break;
      default:
        entry satisfies never;
    }
  }

  state(): StackState {
    return { resources: this.objects(), intents: this.intents() };
  }

  objects(): ResourceState[] {
    return [...this.#objects.values()];
  }

  intents(): Intent[] {
    return [...this.#intents.values()];
  }

  get(key: number): ResourceState | undefined {
    return this.#objects.get(key);
  }

  intent(key: number): Intent | undefined {
    return this.#intents.get(key);
  }

  has(urn: Urn): boolean {
    return this.#byUrn.get(urn).length > 0;
  }

  /** Every object of a URN, retired ones too. */
  all(urn: Urn): ResourceState[] {
    return this.#lookUp(this.#byUrn, urn);
  }

  /** The one object of a URN that is not retired. */
  current(urn: Urn): ResourceState | undefined {
    return this.all(urn).find((object) => !object.retired);
  }

  /** The objects that name a URN in any way. */
  mentioning(urn: Urn): ResourceState[] {
    return this.#lookUp(this.#byMention, urn);
  }

  claimants(claim: string): ResourceState[] {
    return this.#lookUp(this.#byClaim, claim);
  }

  /** A record from outside the ledger, without its references to what the ledger does not hold. */
  withoutDangling(resource: ResourceState): ResourceState {
    return mentionsOf(resource)
      .filter((urn) => !this.has(urn))
      .reduce((record, urn) => withoutReferences(record, { urn, dependencies: [] }), resource);
  }

  newKey(): number {
    return ++this.#lastKey;
  }

  /** Whether the key was made after this ledger was opened. */
  isNew(key: number): boolean {
    return key > this.#lastKeyAtStart;
  }

  #lookUp(index: Index, name: string): ResourceState[] {
    return index.get(name).map((key) => this.#objects.get(key) as ResourceState);
  }

  #put(resource: ResourceState): void {
    this.#index(this.#objects.get(resource.key), "delete");
    this.#objects.set(resource.key, resource);
    this.#index(resource, "add");
    this.#lastKey = Math.max(this.#lastKey, resource.key);
  }

  #index(resource: ResourceState | undefined, edit: "add" | "delete"): void {
    if (!resource) return;
    this.#byUrn[edit](resource.urn, resource.key);
    for (const urn of mentionsOf(resource)) this.#byMention[edit](urn, resource.key);
    if (resource.claim !== undefined) this.#byClaim[edit](resource.claim, resource.key);
  }

  /** When a URN's last object goes, what referred to it inherits its references, so that their order holds. */
  #remove(key: number): void {
    const gone = this.#objects.get(key);
    if (!gone) return;
    this.#index(gone, "delete");
    this.#objects.delete(key);
    if (this.has(gone.urn)) return;
    for (const user of this.mentioning(gone.urn)) this.#put(withoutReferences(user, gone));
  }

  #move(from: Urn, to: Urn): void {
    const { type } = parseUrn(to);
    const moved = (object: ResourceState): ResourceState =>
      redirect(object.urn === from ? { ...object, urn: to, type } : object, from, to);
    for (const object of this.all(from)) this.#put(moved(object));
    for (const user of this.mentioning(from)) this.#put(moved(user));
    for (const [key, intent] of this.#intents) this.#intents.set(key, { ...intent, resource: moved(intent.resource) });
  }
}

/** Keys by name. Most names have one key, which is then held without a set. */
class Index {
  readonly #keys = new Map<string, number | Set<number>>();

  get(name: string): number[] {
    const held = this.#keys.get(name);
    if (held === undefined) return [];
    return typeof held === "number" ? [held] : [...held];
  }

  add(name: string, key: number): void {
    const held = this.#keys.get(name);
    if (held === undefined) this.#keys.set(name, key);
    else if (typeof held === "number") this.#keys.set(name, new Set([held, key]));
    else held.add(key);
  }

  delete(name: string, key: number): void {
    const held = this.#keys.get(name);
    if (typeof held === "object") held.delete(key);
    if (held === key || (typeof held === "object" && held.size === 0)) this.#keys.delete(name);
  }
}
