import type { Intent, ResourceState, StackState } from "../model/resource.ts";
import { parseUrn, type Urn } from "../model/urn.ts";
import type { Entry } from "./journal.ts";
import { MultiMap } from "./multi-map.ts";
import {
  type ReferenceRewrite,
  ReferenceRewrites,
  withoutReferences,
  withValueReferences,
} from "./reference-rewrites.ts";
import { mentionsOf } from "./references.ts";
import { ReverseReferences } from "./reverse-references.ts";

/**
 * A stack's state in memory, indexed so that an edit costs the same at any size. A run and the replay of its
 * journal both go through {@link Ledger.apply}, so they cannot disagree.
 *
 * A record that names what has moved or gone is rewritten when it is next read, so that ten thousand moves cost the
 * one resource that depends on them all a single pass.
 */
export class Ledger {
  readonly #objects = new Map<number, ResourceState>();
  readonly #intents = new Map<number, Intent>();
  readonly #byUrn = new MultiMap<Urn, number>();
  readonly #byClaim = new MultiMap<string, number>();
  readonly #mentions = new ReverseReferences();
  #rewrites = new ReferenceRewrites();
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
    this.#rewriteAll();
    return [...this.#objects.values()];
  }

  intents(): Intent[] {
    return [...this.#intents.values()];
  }

  get(key: number): ResourceState | undefined {
    const stored = this.#objects.get(key);
    if (!stored || this.#rewrites.size === 0 || !this.#mentions.isOutdated(stored)) return stored;
    const record = this.#rewrites.applyTo(stored);
    this.#mentions.replace(stored, record);
    this.#objects.set(key, record);
    return record;
  }

  intent(key: number): Intent | undefined {
    return this.#intents.get(key);
  }

  has(urn: Urn): boolean {
    return this.#byUrn.has(urn);
  }

  /** Every object of a URN, retired ones too. */
  all(urn: Urn): ResourceState[] {
    return this.#lookUp(this.#byUrn.get(urn));
  }

  /** The one object of a URN that is not retired. */
  current(urn: Urn): ResourceState | undefined {
    const key = this.#byUrn.single(urn);
    if (key === undefined) return this.has(urn) ? this.all(urn).find((object) => !object.retired) : undefined;
    const object = this.get(key);
    return object?.retired ? undefined : object;
  }

  /** The objects that name a URN in any way. */
  mentioning(urn: Urn): ResourceState[] {
    return this.#lookUp(this.keysMentioning(urn));
  }

  keysMentioning(urn: Urn): number[] {
    this.#rewriteAll();
    return this.#mentions.keys(urn);
  }

  /** Whether any object names the URN. */
  isMentioned(urn: Urn): boolean {
    this.#rewriteAll();
    return this.#mentions.has(urn);
  }

  claimants(claim: string): ResourceState[] {
    return this.#lookUp(this.#byClaim.get(claim));
  }

  /** A record from outside the ledger, without its references to what the ledger does not hold. */
  withoutDangling(resource: ResourceState): ResourceState {
    return withoutReferences(
      resource,
      mentionsOf(resource).filter((urn) => !this.has(urn)),
    );
  }

  newKey(): number {
    return ++this.#lastKey;
  }

  /** Whether the key was made after this ledger was opened. */
  isNew(key: number): boolean {
    return key > this.#lastKeyAtStart;
  }

  #lookUp(keys: number[]): ResourceState[] {
    return keys.map((key) => this.get(key) as ResourceState);
  }

  #put(resource: ResourceState): void {
    if (this.#rewrites.has(resource.urn)) this.#rewriteAll();
    this.#index(this.#objects.get(resource.key), resource);
    this.#objects.set(resource.key, resource);
    this.#lastKey = Math.max(this.#lastKey, resource.key);
  }

  #index(before: ResourceState | undefined, after: ResourceState | undefined): void {
    const moves = before?.urn !== after?.urn;
    if (before && moves) this.#byUrn.delete(before.urn, before.key);
    if (before?.claim !== undefined) this.#byClaim.delete(before.claim, before.key);
    if (after && moves) this.#byUrn.add(after.urn, after.key);
    if (after?.claim !== undefined) this.#byClaim.add(after.claim, after.key);
    this.#mentions.replace(before, after);
  }

  /** When a URN's last object goes, what referred to it inherits its references, so that their order holds. */
  #remove(key: number): void {
    const gone = this.get(key);
    if (!gone) return;
    this.#index(gone, undefined);
    this.#objects.delete(key);
    if (!this.has(gone.urn)) this.#redirect(gone.urn, { parent: gone.parent, dependencies: gone.dependencies });
  }

  #move(from: Urn, to: Urn): void {
    if (from === to) return;
    if (this.#rewrites.has(from) || this.#rewrites.has(to)) this.#rewriteAll();
    const { type } = parseUrn(to);
    const moved = (object: ResourceState): ResourceState =>
      withValueReferences(object.urn === from ? { ...object, urn: to, type } : object, (urn) =>
        urn === from ? to : urn,
      );
    for (const object of this.all(from)) this.#put(moved(object));
    // The index does not know of intents, so theirs can't wait.
    const alone = new ReferenceRewrites().add(from, { movedTo: to });
    for (const [key, intent] of this.#intents)
      this.#intents.set(key, { ...intent, resource: alone.applyTo(moved(intent.resource)) });
    this.#redirect(from, { movedTo: to });
  }

  /** A record that is outdated may come to name a URN that the index does not yet list it under. */
  #redirect(urn: Urn, replacement: ReferenceRewrite): void {
    if (this.#rewrites.size === 0 && !this.#mentions.has(urn)) return;
    this.#rewrites.add(urn, replacement);
    this.#mentions.outdate(urn);
  }

  #rewriteAll(): void {
    if (this.#rewrites.size === 0) return;
    for (const key of this.#mentions.outdated()) this.get(key);
    this.#rewrites = new ReferenceRewrites();
  }
}
