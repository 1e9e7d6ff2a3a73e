import type { Entry } from "../ledger/journal.ts";
import { withObject } from "../ledger/records.ts";
import { meantBy, objectsUsedBy } from "../ledger/references.ts";
import { throwProblems } from "../model/errors.ts";
import type { Change } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn } from "../model/urn.ts";
import { heirOf } from "./claims.ts";
import type { PlanContext } from "./context.ts";
import { inDeleteOrder } from "./delete-order.ts";
import { runHooks } from "./hooks.ts";
import type { Instance } from "./instance.ts";
import { markSecrets } from "./secrecy.ts";
import { Halted } from "./stage.ts";

/** An object to delete, and the change that lists it. With `replace`, a current object's record stays behind. */
export interface Doomed {
  object: ResourceState;
  change: Change;
}

interface DeleteListener {
  gone(doomed: Doomed): void;
  /** `error` is absent where it was only held back. */
  kept(doomed: Doomed, reason: string, error?: unknown): void;
}

/** Deletes a set of objects, each before what it uses. */
export class Deleter {
  readonly #context: PlanContext;
  readonly #doomed: Map<number, Doomed>;
  readonly #keys: Set<number>;
  readonly #instances = new Map<number, Instance>();
  /** By a container's key: the objects that go with it, and stay recorded until it has gone. */
  readonly #contents = new Map<number, Doomed[]>();

  /** The keys of the providers and parents of those objects, whose records must outlast theirs. */
  readonly #pinned = new Set<number>();

  constructor(context: PlanContext, doomed: Doomed[]) {
    this.#context = context;
    this.#doomed = new Map(doomed.map((item) => [item.object.key, item]));
    this.#keys = new Set(this.#doomed.keys());
  }

  /** Tells the tracker which providers are still needed, so that it can close the rest. */
  async reserve(): Promise<void> {
    for (const { object } of this.#doomed.values()) {
      if (!this.#isDeletedByCall(object)) continue;
      // A provider that can't be had fails the delete that needs it, in its turn.
      const instance = await this.#context.instances.serving(object).catch(() => undefined);
      if (!instance) continue;
      this.#instances.set(object.key, instance);
      this.#context.tracker.hold(instance);
    }
  }

  async run(listener: DeleteListener): Promise<void> {
    const { ledger, tracker } = this.#context;
    const objects = [...this.#keys].flatMap((key) => ledger.get(key) ?? []);
    const last: Doomed[] = [];
    await inDeleteOrder(ledger, objects, this.#context.window, async (object, blockedBy) => {
      const { key } = object;
      const doomed = this.#doomed.get(key) as Doomed;
      if (this.#pinned.has(key) && !blockedBy) {
        this.#pinWhatIsUsedBy(object);
        last.push(doomed);
        return true;
      }
      const gone = await this.#visit(doomed, blockedBy, listener);
      const instance = this.#instances.get(key);
      if (instance) await tracker.release(instance);
      return gone;
    });
    for (const doomed of last) {
      const { key, urn } = doomed.object;
      const uses = (user: ResourceState): boolean =>
        !user.absent && meantBy(user, ledger.all(urn)).some((used) => used.key === key);
      const user = ledger
        .mentioning(urn)
        .find((other) => this.#keys.has(other.key) && other.key !== key && uses(other));
      await this.#visit(doomed, user, listener);
    }
  }

  #pinWhatIsUsedBy(object: ResourceState): void {
    for (const used of objectsUsedBy((urn) => this.#context.ledger.all(urn), object)) {
      if (used.kind !== "managed") this.#pinned.add(used.key);
    }
  }

  async #visit(doomed: Doomed, blockedBy: ResourceState | undefined, listener: DeleteListener): Promise<boolean> {
    const { object } = doomed;
    const together = this.#contents.get(object.key) ?? [];
    together.push(doomed);
    const keep = (reason: string, error?: unknown): false => {
      for (const item of together) {
        if (item === doomed) listener.kept(item, reason, error);
        else listener.kept(item, `it is deleted with ${describeUrn(object.urn)}, which is still there`);
      }
      return false;
    };
    if (blockedBy) return keep(`${describeUrn(blockedBy.urn)} still depends on it`);
    const container = this.#containerOf(object);
    if (container) {
      const contents = this.#contents.get(container.key);
      if (contents) for (const item of together) contents.push(item);
      else this.#contents.set(container.key, together);
      this.#pinWhatIsUsedBy(object);
      return true;
    }
    try {
      await this.#delete(doomed, () => together.flatMap((item) => this.#dropped(item)));
    } catch (error) {
      return error instanceof Halted ? keep(this.#context.halted ?? "") : keep("its delete failed", error);
    }
    for (const item of together) listener.gone(item);
    return true;
  }

  async #delete({ object: { key }, change }: Doomed, dropped: () => Entry[]): Promise<void> {
    const context = this.#context;
    const object = context.ledger.get(key) as ResourceState;
    const { urn, kind, type, id, hooks } = object;
    if (context.halted) throw new Halted();
    const args = { urn, id, oldInputs: object.inputs, oldOutputs: object.outputs };
    const hooked = !object.absent && change.action !== "forget";
    if (hooked) await runHooks(context, hooks, "beforeDelete", args);
    if (!this.#isDeletedByCall(object)) await context.stage.record(dropped());
    else {
      const { problems } = await context.stage.perform({
        step: { urn, kind, action: change.action, operation: "delete" },
        intent: { operation: "delete", resource: object },
        predicted: { problems: [] },
        prepare: async () => {
          const provider = await (await context.instances.serving(object)).configured();
          return () => provider.delete({ urn, type, prior: object, timeout: object.timeouts?.delete });
        },
        entries: ({ object: left, problems }) => {
          if (problems.length === 0) return dropped();
          if (!left) return [];
          const sealed = markSecrets(
            context.env.secrets,
            { ...left, health: object.health },
            object.additionalSecretOutputs,
          );
          return [{ op: "put", resource: withObject(context.ledger.get(key) ?? object, sealed) }];
        },
      });
      throwProblems(problems);
    }
    if (hooked) await runHooks(context, hooks, "afterDelete", args);
  }

  #dropped({ object: { key }, change }: Doomed): Entry[] {
    const object = this.#context.ledger.get(key);
    if (!object) return [];
    const end: Entry[] = this.#context.ledger.intent(key) ? [{ op: "end", key }] : [];
    const awaitsSuccessor = change.action === "replace" && !object.retired;
    return [
      awaitsSuccessor ? { op: "put", resource: { ...object, absent: "replacing" } } : { op: "remove", key },
      ...end,
    ];
  }

  #isDeletedByCall(object: ResourceState): boolean {
    if (object.kind !== "managed" || object.absent || object.retainOnDelete) return false;
    return this.#doomed.get(object.key)?.change.action !== "forget" && !heirOf(this.#context, object, this.#keys);
  }

  #containerOf(object: ResourceState): ResourceState | undefined {
    if (!object.deletedWith || !this.#isDeletedByCall(object)) return undefined;
    const candidates = meantBy(object, this.#context.ledger.all(object.deletedWith));
    // Where it may be in either of two objects, it is surely gone only once both are.
    if (!candidates.every((container) => this.#keys.has(container.key) && this.#isDeletedByCall(container)))
      return undefined;
    return candidates.length === 1 && candidates[0]?.key !== object.key ? candidates[0] : undefined;
  }
}
