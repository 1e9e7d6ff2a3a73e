import type { GraphNode } from "../ledger/graph.ts";
import type { Entry } from "../ledger/journal.ts";
import { withObject } from "../ledger/records.ts";
import { meantBy, objectsUsedBy } from "../ledger/references.ts";
import { throwProblems } from "../model/errors.ts";
import type { Change } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import { packageOf } from "../model/urn.ts";
import { heirOf } from "./claims.ts";
import type { PlanContext } from "./context.ts";
import { inDeleteOrder } from "./delete-order.ts";
import { deleteHooksOf, runHooks } from "./hooks.ts";
import type { Instance } from "./instance.ts";
import { performWithRetries } from "./retries.ts";
import { Halted } from "./run-status.ts";
import { markSecrets } from "./secrecy.ts";

/** An object to delete, and the change that lists it. With `replace`, a current object's record stays behind. */
export interface PendingDelete {
  object: ResourceState;
  change: Change;
  /** Set when another resource now has the object, so that only the record goes. */
  keepsObject?: boolean;
}

interface DeleteListener {
  gone(pending: PendingDelete): void;
  /** `error` is absent where it was only blocked. */
  kept(pending: PendingDelete, reason: Reason, error?: unknown): void;
}

/** Deletes a set of objects, each before what it uses. */
export class Deleter {
  readonly #context: PlanContext;
  readonly #pending: Map<number, PendingDelete>;
  readonly #keys: Set<number>;
  readonly #instances = new Map<number, Instance>();
  /** By a container's key: the objects that go with it, and stay recorded until it has gone. */
  readonly #contents = new Map<number, PendingDelete[]>();

  /** The keys of the providers and parents of those objects, whose records must outlast theirs. */
  readonly #pinned = new Set<number>();

  constructor(context: PlanContext, pending: PendingDelete[]) {
    this.#context = context;
    this.#pending = new Map(pending.map((item) => [item.object.key, item]));
    this.#keys = new Set(this.#pending.keys());
  }

  /** Tells the tracker which providers are still needed, so that it can close the rest. */
  async reserve(): Promise<void> {
    for (const { object } of this.#pending.values()) {
      if (!this.#isDeletedByCall(object)) continue;
      // A provider that can't be had fails the delete that needs it, in its turn.
      const instance = await this.#context.providers.serving(object).catch(() => undefined);
      if (!instance) continue;
      this.#instances.set(object.key, instance);
      this.#context.providers.tracker.hold(instance);
    }
  }

  /** `nodes` give the order: those of the objects, and any that lie between them. */
  async run(nodes: GraphNode[], listener: DeleteListener): Promise<void> {
    const { ledger, providers } = this.#context;
    const linked = new Set(nodes.map(({ object }) => object?.key));
    const unlinked = [...this.#pending.values()].filter(({ object }) => !linked.has(object.key));
    const all = [...nodes, ...unlinked.map(({ object }) => ({ object, uses: [], dependents: [] }))];
    const last: PendingDelete[] = [];
    await inDeleteOrder(all, this.#keys, this.#context.window, async (key, blockedBy, goOn) => {
      const object = ledger.get(key);
      if (!object) return true;
      const pending = this.#pending.get(key) as PendingDelete;
      if (this.#pinned.has(key) && !blockedBy) {
        this.#pinWhatIsUsedBy(object);
        last.push(pending);
        return true;
      }
      const gone = await this.#visit(pending, blockedBy, listener, goOn);
      const instance = this.#instances.get(key);
      if (instance) await providers.tracker.release(instance);
      return gone;
    });
    for (const pending of last) {
      const { key, urn } = pending.object;
      const uses = (dependent: ResourceState): boolean =>
        !dependent.absent && meantBy(dependent, ledger.all(urn)).some((used) => used.key === key);
      const dependent = ledger
        .mentioning(urn)
        .find((other) => this.#keys.has(other.key) && other.key !== key && uses(other));
      await this.#visit(pending, dependent, listener);
    }
  }

  #pinWhatIsUsedBy(object: ResourceState): void {
    for (const used of objectsUsedBy((urn) => this.#context.ledger.all(urn), object)) {
      if (used.kind !== "managed") this.#pinned.add(used.key);
    }
  }

  async #visit(
    pending: PendingDelete,
    blockedBy: ResourceState | undefined,
    listener: DeleteListener,
    goOn?: () => void,
  ): Promise<boolean> {
    const { object } = pending;
    const together = this.#contents.get(object.key) ?? [];
    together.push(pending);
    const keep = (reason: Reason, error?: unknown): false => {
      for (const item of together) {
        if (item === pending) listener.kept(item, reason, error);
        else listener.kept(item, { kind: "container-remains", urn: object.urn });
      }
      return false;
    };
    if (blockedBy) return keep({ kind: "in-use", urn: blockedBy.urn });
    const container = this.#containerOf(object);
    if (container) {
      const contents = this.#contents.get(container.key);
      if (contents) for (const item of together) contents.push(item);
      else this.#contents.set(container.key, together);
      this.#pinWhatIsUsedBy(object);
      return true;
    }
    try {
      await this.#delete(pending, () => together.flatMap((item) => this.#dropped(item)), goOn);
    } catch (error) {
      return error instanceof Halted
        ? keep(this.#context.status.stopping ?? { kind: "unreached" })
        : keep({ kind: "delete-failed" }, error);
    }
    for (const item of together) listener.gone(item);
    return true;
  }

  async #delete(
    { object: { key }, change, keepsObject }: PendingDelete,
    dropped: () => Entry[],
    goOn?: () => void,
  ): Promise<void> {
    const context = this.#context;
    const object = context.ledger.get(key) as ResourceState;
    const { urn, kind, type, id } = object;
    const hooks = deleteHooksOf(object);
    if (!context.status.mayStart("delete", key)) throw new Halted();
    const args = { urn, id, oldInputs: object.inputs, oldOutputs: object.outputs };
    const hooked = hooks && !object.absent && change.action !== "forget" && !keepsObject;
    if (hooked) await runHooks(context, hooks, "beforeDelete", args);
    if (!this.#isDeletedByCall(object)) await context.stage.record(dropped());
    else {
      const { problems } = await performWithRetries(context, object, args, () => ({
        pkg: packageOf(type),
        step: { urn, kind, action: change.action, operation: "delete" },
        intent: { operation: "delete", resource: object },
        priorKey: key,
        predicted: { problems: [] },
        // The journal keeps its order, so the next delete's intent can be synced along with this one's result.
        succeeded: hooked ? undefined : goOn,
        prepare: async () => {
          const provider = await (await context.providers.serving(object)).configured();
          const { timeouts, additionalSecretOutputs: secretOutputs } = object;
          return () => provider.delete({ urn, type, prior: object, timeout: timeouts?.delete, secretOutputs });
        },
        entries: ({ object: left, problems }) => {
          if (problems.length === 0) return dropped();
          if (!left) return [];
          const marked = markSecrets(
            context.env.secrets,
            { ...left, health: object.health },
            object.additionalSecretOutputs,
          );
          return [{ op: "put", resource: withObject(context.ledger.get(key) ?? object, marked) }];
        },
      }));
      throwProblems(problems);
    }
    if (!hooked) return;
    // The object is gone, whatever becomes of the hook.
    await runHooks(context, hooks, "afterDelete", args).catch((error: unknown) => {
      context.status.fail(error, { urn });
      context.stage.failed(urn);
    });
  }

  #dropped({ object: { key }, change }: PendingDelete): Entry[] {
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
    const { change, keepsObject } = this.#pending.get(object.key) ?? {};
    return change?.action !== "forget" && !keepsObject && !heirOf(this.#context.ledger, object, this.#keys);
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
