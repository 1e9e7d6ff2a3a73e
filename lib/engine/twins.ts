/**
 * The first guard against a lost object. After a rename, two records can stand for one object, and deleting the old
 * one would destroy what the new one has just taken over. An equal ID alone proves nothing, since some IDs are hashes
 * of the content: the provider must also plan the new inputs against the old record with no replacement.
 */
import { equal } from "../model/equality.ts";
import { inLanes } from "../model/limiter.ts";
import type { ResourceState } from "../model/resource.ts";
import { COMMAND_TYPE, describeUrn } from "../model/urn.ts";
import { isUnknown, type PropertyMap, reveal } from "../model/value.ts";
import { CommandTwins } from "./command-twins.ts";
import type { PlanContext } from "./context.ts";
import { isLive } from "./decision.ts";
import type { PendingDelete } from "./deleter.ts";
import { ephemeralKeys } from "./ephemeral.ts";
import type { Provider } from "./provider.ts";

/** What providers give every object of a type that has no real ID. */
const PLACEHOLDERS = new Set(["", "-", "id", "none"]);
/** An ID that more objects have than this is no identity either. */
const MOST_TWINS = 16;

type Parts = Pick<PlanContext, "options" | "ledger" | "goals" | "providers" | "seed" | "window" | "env" | "stage">;

/** Whether the provider would turn the old object into one with these inputs, without replacing it. */
export async function couldBecome(
  { providers, seed }: Pick<Parts, "providers" | "seed">,
  old: ResourceState,
  inputs: PropertyMap,
  ephemeral: string[] = [],
): Promise<boolean> {
  const request = { urn: old.urn, type: old.type, inputs, declared: inputs, prior: old, ignore: [], seed, ephemeral };
  const plan = await providers.ask(await providers.serving(old), (provider) =>
    provider.plan({ ...request, preview: true, claimHolder: () => old }),
  );
  return plan.action === "same" || plan.action === "update";
}

export class Twins {
  readonly #context: Parts;
  /** By group, the keys that are not in the index yet. It is filled by the first delete. */
  #unindexed?: Map<string, number[]>;
  readonly #index = new Map<string, Set<number>>();
  /** The records that have left their object to another. If two that both go left it to each other, nobody would delete it. */
  readonly #yielded = new Set<number>();
  readonly #commands: CommandTwins;

  constructor(context: Parts) {
    this.#context = context;
    this.#commands = new CommandTwins(context.ledger);
  }

  /** Tells of an object that was made, changed or adopted. */
  note(object: ResourceState): void {
    this.#commands.note(object);
    if (this.#unindexed && !this.#unindexed.get(groupOf(object))?.push(object.key))
      this.#unindexed.set(groupOf(object), [object.key]);
  }

  /** The deletes, with each whose object another resource now has turned into the dropping of a record. */
  async withHeirs(deletes: PendingDelete[]): Promise<PendingDelete[]> {
    const going = new Set(deletes.map(({ object }) => object.key));
    const { options, ledger } = this.#context;
    const stays = ({ kind, key }: ResourceState): boolean => kind === "managed" && !going.has(key);
    if (options.mode === "destroy" && !ledger.objects().some(stays)) return deletes;
    const result = [...deletes];
    const faults: unknown[] = [];
    await inLanes([...deletes.entries()], this.#context.window, async ([place, { object, change }]) => {
      if (object.kind !== "managed" || object.absent || change.action === "forget") return;
      const heir =
        (await this.#heirOf(object, going).catch((error: unknown) => void faults.push(error))) ??
        (change.action === "delete" && !object.retired ? this.#commandHeirOf(object) : undefined);
      if (!heir) return;
      const reason = { kind: "same-object", urn: heir.urn } as const;
      const forgotten = change.action === "replace" ? change : ({ ...change, action: "forget", reason } as const);
      result[place] = { object, change: forgotten, keepsObject: true };
    });
    if (faults.length > 0) throw faults[0];
    return result;
  }

  async #heirOf(old: ResourceState, going: Set<number>): Promise<ResourceState | undefined> {
    const { ledger, goals, providers } = this.#context;
    // A claim says exactly what an object owns, so it needs no guess.
    if (old.claim !== undefined) return undefined;
    const provider = lacksId(old) ? await (await providers.serving(old)).started() : undefined;
    const identity = identityOf(old, provider);
    const keys = identity === undefined ? undefined : this.#keysLike(old, provider);
    if (!keys || keys.size > MOST_TWINS) return undefined;
    const twins = [...keys]
      .map((key) => (going.has(key) ? undefined : ledger.get(key)))
      .filter(isLive)
      .filter((other) => !other.retired && identityOf(other, provider) === identity && this.#samePlace(old, other));
    const declared = twins.filter((twin) => goals.of(twin)?.status === "done");
    // Resources that the program wants to differ can't be one object, so their ID is no identity.
    if (declared.some(({ inputs }) => !equal(inputs, declared[0]?.inputs))) return undefined;
    for (const twin of twins) {
      const goal = declared.includes(twin) ? goals.of(twin)?.goal : undefined;
      const ephemeral = goal && ephemeralKeys(goals, goal);
      const isSame = await couldBecome(this.#context, old, goal?.inputs ?? twin.inputs, ephemeral);
      if (!isSame || this.#yielded.has(twin.key)) continue;
      this.#yielded.add(old.key);
      return twin;
    }
    return undefined;
  }

  /** Warns where the new Command may or may not have the old one's object. A preview knows no output to tell by. */
  #commandHeirOf(old: ResourceState): ResourceState | undefined {
    const { twin, certain } = (this.#context.stage.live && this.#commands.of(old)) || {};
    if (!twin || certain) return twin;
    if (String(reveal(old.inputs.delete ?? null)).match(/CAIRN_COMMAND_STDOUT|CAIRN_COMMAND_STDERR/)) return undefined;
    const message = `${describeUrn(old.urn)} has the same delete command, which may undo what this one has just made; if it does, run cairn up --replace on this one`;
    this.#context.env.emit({ event: "log", severity: "warning", urn: twin.urn, message });
    return undefined;
  }

  /** Whether one instance serves both objects, or two with the same settings do. */
  #samePlace(a: ResourceState, b: ResourceState): boolean {
    if (a.provider?.id === b.provider?.id) return true;
    const [first, second] = [a, b].map(({ provider }) =>
      this.#context.ledger.all(provider?.urn ?? "").find(({ id }) => id === provider?.id),
    );
    return !!first && !!second && !first.unstored && !second.unstored && equal(first.inputs, second.inputs);
  }

  /** The keys of the objects that have had the old one's type and identity in this run. */
  #keysLike(old: ResourceState, provider: Provider | undefined): Set<number> | undefined {
    const { ledger } = this.#context;
    if (!this.#unindexed) {
      this.#unindexed = new Map();
      for (const object of ledger.objects()) if (object.kind === "managed") this.note(object);
    }
    const nameOf = (object: ResourceState): string => `${object.type} ${identityOf(object, provider)}`;
    for (const key of this.#unindexed.get(groupOf(old))?.splice(0) ?? []) {
      const object = ledger.get(key);
      if (object) this.#index.set(nameOf(object), (this.#index.get(nameOf(object)) ?? new Set<number>()).add(key));
    }
    return this.#index.get(nameOf(old));
  }
}

/** A command's ID is drawn at random, so it says nothing of what the command made. */
function lacksId({ type, id }: ResourceState): boolean {
  return PLACEHOLDERS.has(id) || type === COMMAND_TYPE;
}

/** Only a provider can tell apart the objects that have no ID, so those are indexed by themselves. */
function groupOf(object: ResourceState): string {
  return `${object.type} ${lacksId(object)}`;
}

function identityOf(object: ResourceState, provider: Provider | undefined): string | undefined {
  if (isUnknown(object.id)) return undefined;
  return lacksId(object) ? provider?.identify?.(object) : object.id;
}
