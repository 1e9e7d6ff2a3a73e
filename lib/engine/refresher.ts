/** Reads recorded objects, each once a run, and brings the ledger up to date with what it finds. */
import type { Entry } from "../ledger/journal.ts";
import { Ledger } from "../ledger/ledger.ts";
import { inTransition, objectOf, succeed, withObject } from "../ledger/records.ts";
import { canonical } from "../model/canonical.ts";
import { type Comparison, diffProperties } from "../model/diff.ts";
import { equal, identical } from "../model/equality.ts";
import { inLanes } from "../model/limiter.ts";
import { formatPath, type PropertyPath } from "../model/path.ts";
import type { Drift, Observation, Plan, Read } from "../model/plan.ts";
import { describeReason, type Reason } from "../model/reason.ts";
import type { Intent, ProviderObject, ResourceState, StackState } from "../model/resource.ts";
import { sha256 } from "../model/sha256.ts";
import { isDefaultProvider, packageOf, type Urn } from "../model/urn.ts";
import { containsSecret, mask, type PropertyMap, secret, type Value } from "../model/value.ts";
import { about } from "./decision.ts";
import type { Environment } from "./environment.ts";
import type { Instance } from "./instance.ts";
import { refuseIfProtected } from "./protect.ts";
import type { ProviderPool } from "./provider-pool.ts";
import type { RunStatus } from "./run-status.ts";
import { keepSecrecy, markSecrets } from "./secrecy.ts";

interface RefresherSpec {
  env: Environment;
  ledger: Ledger;
  providers: ProviderPool;
  status: RunStatus;
  /** False if only objects with an interrupted change are read. */
  enabled: boolean;
  /** The keys of the objects that this run has read already. */
  read?: Iterable<number>;
  record(entries: Entry[]): Promise<void>;
}

/** A read, which gives why it has to be put off if it does. */
type Reading = Promise<Reason | undefined>;

export type Findings = Pick<Plan, "drift" | "observations" | "interrupted" | "reads">;

const DONE: Reading = Promise.resolve(undefined);

export class Refresher {
  readonly #spec: RefresherSpec;
  /** The creates that an earlier run left without a result. */
  readonly #interrupted: Map<Urn, Intent[]>;
  readonly #reads = new Map<number, Reading>();
  /** Reads in flight that began before the program asked, by key. They never reject. */
  readonly #readingAhead = new Map<number, Promise<unknown>>();
  readonly #observations: Observation[] = [];
  readonly #drift: Drift[] = [];
  readonly #absences = new Map<number, Reason>();
  readonly #digests: Read[] = [];
  #ahead?: Promise<void>;

  constructor(spec: RefresherSpec) {
    this.#spec = spec;
    this.#interrupted = Map.groupBy(interruptedCreates(spec.ledger), ({ resource }) => resource.urn);
    for (const key of spec.read ?? []) this.#reads.set(key, DONE);
  }

  findings(): Findings {
    const interrupted = interruptedCreates(this.#spec.ledger);
    return { drift: [...this.#drift], observations: [...this.#observations], interrupted, reads: [...this.#digests] };
  }

  /** Why an object counts as gone. */
  absence({ key, absent }: ResourceState): Reason {
    return absent === "replacing" ? { kind: "deleted-for-replacement" } : (this.#absences.get(key) ?? { kind: "gone" });
  }

  /** Keeps a digest of what a function, or an object that is only read, gave, so that a saved plan can tell if it moves on. */
  noteRead(name: string, question: Value, answer: Value): void {
    const digest = sha256(canonical([question, answer]));
    this.#digests.push({ name, digest: containsSecret([question, answer]) ? secret(digest) : digest });
  }

  keysRead(): number[] {
    return [...this.#reads.keys()];
  }

  /** Records what a preview has read, so that nothing is read twice. */
  async adopt({ drift, observations }: Findings): Promise<void> {
    for (const change of drift) this.#noteDrift(change);
    const written = observations.map((observation) => {
      this.#reads.set(observation.key, DONE);
      return this.#spec.record(entriesOf(this.#spec.ledger, observation));
    });
    await Promise.all(written);
  }

  /**
   * Reads an object. One with an interrupted update or delete is read even if the run does not refresh, since only
   * that can tell what came of it. A failed read throws: it is never absence.
   */
  async read(object: ResourceState, through?: Instance): Reading {
    await this.#readingAhead.get(object.key);
    return this.#readOnce(object, through);
  }

  /**
   * Starts to read the objects of default providers whose configuration is unchanged, while the program is still
   * loading, and without waiting for their dependencies. A read that fails here is tried again when it is needed.
   */
  readAhead(): void {
    const { ledger, env, status, enabled } = this.#spec;
    if (!enabled) return;
    const unchanged = ledger.objects().filter(({ kind, retired, urn, type, inputs }) => {
      if (kind !== "provider" || retired || !isDefaultProvider(urn)) return false;
      return equal(env.catalog.defaultConfig(packageOf(type)), inputs);
    });
    const objects = unchanged.flatMap(({ urn, id }) =>
      ledger.mentioning(urn).filter(({ provider }) => provider?.id === id),
    );
    this.#ahead = inLanes(objects, env.parallel, async ({ key }) => {
      const object = ledger.get(key);
      if (!object || this.#reads.has(key) || status.halted) return;
      const reading = this.#readOnce(object).catch(() => this.#reads.delete(key));
      this.#readingAhead.set(key, reading);
      await reading;
      this.#readingAhead.delete(key);
    });
  }

  /** Records as gone an object that someone else has looked for. @throws `protected` */
  noteGone(object: ResourceState, through: Instance): Promise<void> {
    return this.#observe(this.#absenceOf(object, through));
  }

  /** Resolves once reading ahead has ended. */
  async idle(): Promise<void> {
    await this.#ahead;
  }

  /** The interrupted creates that the run began with: those of one URN, or all. */
  interrupted(urn?: Urn): Intent[] {
    return urn === undefined ? [...this.#interrupted.values()].flat() : (this.#interrupted.get(urn) ?? []);
  }

  /** Asks the provider what came of an interrupted create. Where it can't tell, the intent stays. */
  async recoverCreate({ resource }: Intent): Promise<void> {
    const { ledger, providers, env } = this.#spec;
    await this.#once(resource.key, async () => {
      const intent = ledger.intent(resource.key);
      const instance = intent && (await providers.serving(intent.resource));
      if (!instance?.known || !(await instance.started()).recoverCreate) return undefined;
      const found = await providers.ask(instance, async (one) => one.recoverCreate?.(resource, resource.inputs));
      if (found === undefined) return undefined;
      const object = found && markSecrets(env.secrets, found, resource.additionalSecretOutputs);
      await this.#observe({ key: resource.key, object });
      return undefined;
    });
  }

  #readOnce(object: ResourceState, through?: Instance): Reading {
    const { ledger, providers, enabled } = this.#spec;
    const wanted = enabled || object.refreshBeforeUpdate || ledger.intent(object.key) !== undefined;
    if (!wanted || object.kind !== "managed" || object.absent) return DONE;
    return this.#once(object.key, async () => {
      const instance = through ?? (await providers.serving(object));
      if (!instance.known) return { kind: "provider-unknown" };
      const found = await providers.ask(instance, (provider) => provider.read(object, object));
      if (found && "action" in found) return { kind: "provider-deferred", detail: found.reason };
      const provider = await instance.started();
      const isSet = (path: PropertyPath): boolean => provider.isSet?.(object.type, path) === true;
      await this.#observe(found ? this.#observationOf(object, found, { isSet }) : this.#absenceOf(object, instance));
      return undefined;
    });
  }

  #once(key: number, read: () => Reading): Reading {
    const started = this.#reads.get(key);
    if (started) return started;
    const reading = read().then((deferral) => {
      if (deferral) this.#reads.delete(key);
      return deferral;
    });
    this.#reads.set(key, reading);
    return reading;
  }

  /**
   * An object that is not found under other settings may well be where it was.
   * @throws `protected`
   */
  #absenceOf(record: ResourceState, instance: Instance): Observation {
    const settings = this.#spec.providers.changedSettings(instance, record).map(({ path, before, after }) => {
      return { name: formatPath(path), before: mask(before ?? null), after: mask(after ?? null) };
    });
    const reason: Reason = settings.length > 0 ? { kind: "gone-elsewhere", settings } : { kind: "gone" };
    if (settings.length > 0) refuseIfProtected(record, `would be forgotten: ${describeReason(reason)}`);
    this.#noteDrift({ ...about(record, record), action: "delete", reason });
    return { key: record.key, object: null };
  }

  #noteDrift(change: Drift): void {
    this.#drift.push(change);
    if (change.action === "delete" && change.reason) this.#absences.set(change.key ?? -1, change.reason);
  }

  #observationOf(record: ResourceState, found: ProviderObject, comparison: Comparison): Observation {
    const { key } = record;
    const inputs = keepSecrecy(record.inputs, found.inputs);
    const outputs = keepSecrecy(record.outputs, found.outputs);
    const current = { ...found, inputs, outputs, health: record.health };
    const object = markSecrets(this.#spec.env.secrets, current, record.additionalSecretOutputs);
    if (identical(objectOf(record) as unknown as PropertyMap, object as unknown as PropertyMap)) return { key };
    const diff = diffProperties(record.outputs, object.outputs, comparison);
    if (diff.length > 0) this.#drift.push({ ...about(record, record), action: "update", diff });
    return { key, object };
  }

  async #observe(observation: Observation): Promise<void> {
    this.#observations.push(observation);
    const entries = entriesOf(this.#spec.ledger, observation);
    if (entries.length > 0) await this.#spec.record(entries);
  }
}

export function interruptedCreates(ledger: Ledger): Intent[] {
  return ledger.intents().filter(({ operation }) => operation === "create");
}

/** The state with what was read of it. */
export function refreshedState(state: StackState, observations: Observation[]): StackState {
  if (state.intents.length === 0 && observations.every(({ object }) => object === undefined)) return state;
  const ledger = new Ledger(state);
  for (const observation of observations) for (const entry of entriesOf(ledger, observation)) ledger.apply(entry);
  return ledger.state();
}

/** The edits that record an observation, and end the intent that it answers. */
export function entriesOf(ledger: Ledger, { key, object }: Observation): Entry[] {
  const intent = ledger.intent(key);
  const end: Entry[] = intent ? [{ op: "end", key }] : [];
  const record = ledger.get(key);
  if (object === undefined) return end;
  if (record && !object) return [{ op: "put", resource: { ...record, absent: "vanished" } }, ...end];
  if (record && object) {
    const found = withObject(record, object);
    const resource =
      intent?.operation === "update" ? inTransition(found, ledger.withoutDangling(intent.resource)) : found;
    return [{ op: "put", resource }, ...end];
  }
  if (!intent || !object) return end;
  return [...succeed(ledger, withObject(ledger.withoutDangling(intent.resource), object)), ...end];
}
