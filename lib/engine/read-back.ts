/**
 * The second guard against a lost object. A delete can remove what another resource has: the same file under another
 * ID, or something inside a container. So once the deletes are over, the objects that one could have hit are read.
 */
import { messageOf } from "../model/errors.ts";
import { inLanes } from "../model/limiter.ts";
import type { ResourceState } from "../model/resource.ts";
import type { PlanContext } from "./context.ts";
import { isLive } from "./decision.ts";
import type { Instance } from "./instance.ts";
import { lookalikesAmong } from "./lookalikes.ts";
import type { Operation } from "./stage.ts";

export class ReadBack {
  readonly #context: PlanContext;
  /** The keys of the objects that were created or updated, in the order in which their steps began. */
  readonly #written: { key: number; operation: "create" | "update" }[] = [];
  readonly #deleted: ResourceState[] = [];
  /** The objects that were recorded inside a container when the run began. */
  readonly #contents: ResourceState[];
  /** How many of the written objects had been begun when the last delete ended. */
  #exposed = 0;
  #reserved: Instance[] = [];

  constructor(context: PlanContext) {
    this.#context = context;
    this.#contents = context.ledger.objects().filter(({ deletedWith }) => deletedWith);
  }

  async watch<T>({ intent }: Operation, step: () => Promise<T>): Promise<T> {
    const { operation, resource } = intent;
    if (operation !== "delete") {
      this.#written.push({ key: resource.key, operation });
      return step();
    }
    try {
      return await step();
    } finally {
      this.#deleted.push(resource);
      this.#exposed = this.#written.length;
    }
  }

  /** Keeps open the providers that {@link run} may need, given the objects that are still to be deleted. */
  async reserve(going: ResourceState[]): Promise<void> {
    const { providers } = this.#context;
    const deleted = [...this.#deleted, ...going.filter(({ kind }) => kind === "managed")];
    const suspects = this.#suspects(deleted, this.#written.length);
    const oneEach = new Map(suspects.map((object) => [object.provider?.id, object]));
    const instances = await Promise.all([...oneEach.values()].map((one) => providers.serving(one).catch(() => [])));
    this.#reserved = instances.flat();
    for (const instance of this.#reserved) providers.tracker.hold(instance);
  }

  /** Records as gone, and gives, the objects that the run's deletes took with them. */
  async run(): Promise<ResourceState[]> {
    const { providers, stage, ledger, env, status, window } = this.#context;
    const deletedTypes = new Set(this.#deleted.map(({ type }) => type));
    const lost: ResourceState[] = [];
    await inLanes(this.#suspects(this.#deleted, this.#exposed), window, async (object) => {
      if (env.stop.aborted) return;
      try {
        // This goes on after a failure: nothing else may ever read the object again.
        const instance = await providers.serving(object);
        const provider = instance.known ? await instance.configured() : undefined;
        if (provider && (await providers.limited(instance.pkg, () => provider.read(object, object))) === null)
          lost.push(object);
      } catch (error) {
        const message = `it could not be read to check that the run's deletes left it alone: ${messageOf(error)}`;
        const { urn, type } = object;
        const hint = "Run cairn up --refresh, which makes it again if it is gone.";
        // Only one of a deleted object's type can have been that very object.
        if (deletedTypes.has(type)) status.add([{ code: "provider_error", urn, message, hint }]);
        else env.emit({ event: "log", severity: "warning", urn, message });
      }
    });
    for (const instance of this.#reserved) await providers.tracker.release(instance);
    await stage.record(
      lost.map((one) => ({ op: "put", resource: { ...(ledger.get(one.key) ?? one), absent: "vanished" } })),
    );
    return lost;
  }

  /** What was created before a delete, what was inside a deleted container, and what resembles a deleted object. */
  #suspects(deleted: ResourceState[], written: number): ResourceState[] {
    if (deleted.length === 0) return [];
    const { ledger } = this.#context;
    const types = new Set(deleted.map(({ type }) => type));
    const urns = new Set(deleted.map(({ urn }) => urn));
    const later = new Set(this.#written.slice(written).map(({ key }) => key));
    const gone = new Set(deleted.map(({ key }) => key));
    const others = ledger.objects().filter(({ key, type, retired }) => types.has(type) && !retired && !gone.has(key));
    const keys = new Set([
      ...this.#written.flatMap(({ key, operation }) =>
        operation === "create" || types.has(ledger.get(key)?.type ?? "") ? [key] : [],
      ),
      ...this.#contents.filter(({ deletedWith = "" }) => urns.has(deletedWith)).map(({ key }) => key),
      ...(others.length > 0 ? deleted.flatMap(lookalikesAmong(others)) : []).map(({ key }) => key),
    ]);
    const objects = [...keys].filter((key) => !later.has(key)).map((key) => ledger.get(key));
    return objects.filter(isLive).filter(({ key, kind, retired, health }) => {
      return kind === "managed" && !retired && !health && !gone.has(key) && !ledger.intent(key);
    });
  }
}
