/**
 * The provider instances of one run: which of them serves what, how many calls they get at once, and when they close.
 * The pool needs no plan, so a single function call or a recovery uses it alone.
 */
import type { Ledger } from "../ledger/ledger.ts";
import { diffProperties } from "../model/diff.ts";
import { equal } from "../model/equality.ts";
import { CairnError } from "../model/errors.ts";
import type { Goal, ProviderChoice } from "../model/goal.ts";
import { Limiter } from "../model/limiter.ts";
import { parsePath, pathsOverlap } from "../model/path.ts";
import type { Change, PropertyDiff } from "../model/plan.ts";
import { choiceBehind, type ResourceState } from "../model/resource.ts";
import { seedFor } from "../model/seed.ts";
import { describeUrn, isDefaultProvider, makeUrn, packageOf, parseUrn, providerType, type Urn } from "../model/urn.ts";
import { containsUnknown, mapProperties, type PropertyMap, secret } from "../model/value.ts";
import { isLive } from "./decision.ts";
import { type Environment, onAbort } from "./environment.ts";
import { ignoreChanges } from "./ignore-changes.ts";
import { Instance, type InstanceSpec } from "./instance.ts";
import type { Provider } from "./provider.ts";
import { RunStatus } from "./run-status.ts";
import { joinSecrecy, markResult } from "./secrecy.ts";
import type { InvokeRequest, StackName } from "./source.ts";
import { type Closable, Tracker } from "./tracker.ts";

/** The settings of each instance when a run began, by its ID. */
export type RecordedSettings = ReadonlyMap<string, PropertyMap>;

interface PoolSpec {
  env: Environment;
  stack: StackName;
  ledger: Ledger;
  status?: RunStatus;
  seed?: string;
  /** Whether the program has declared a resource, even one that this run leaves out. */
  isDeclared?(urn: Urn): boolean;
  /** Whether an object waits while today's configuration is unknown. If not, the stored one serves it. */
  waitsForConfig?: boolean;
  /** Set when no program runs, so that a recorded instance serves a goal that names it. */
  partial?: boolean;
  recordedSettings?: RecordedSettings;
}

/** An instance for a provider's goal, and how it relates to the record of that provider. */
export interface ProviderSetup {
  goal: Goal;
  instance: Instance;
  /** The URN's current record, whatever it is of. */
  prior?: ResourceState;
  /** The settings whose change makes it a new instance. */
  forcedBy: string[];
}

/** The part of a configuration that comes from ephemeral resources. */
export interface EphemeralSettings {
  keys: string[];
  leases: Closable[];
}

export class ProviderPool implements AsyncDisposable {
  readonly recordedSettings: RecordedSettings;
  readonly #spec: PoolSpec;
  readonly #status: RunStatus;
  readonly #limiter: Limiter;
  readonly #packageLimiters = new Map<string, Limiter>();
  /** The default instances that the program has asked for, as against those that only serve a recorded object. */
  readonly #wanted = new Set<Urn>();
  readonly #tracker = new Tracker();
  readonly #stopListening: () => void;
  readonly #all: Instance[] = [];
  /** Explicit instances as the program declares them today, by their URN and by the one in the state. */
  readonly #declared = new Map<Urn, Instance>();
  readonly #defaults = new Map<Urn, Promise<ProviderSetup>>();
  /** For each recorded provider's URN, today's default instance of that URN if there is one. */
  readonly #defaultsOfRecords = new Map<Urn, Promise<ProviderSetup> | undefined>();
  readonly #plainDefaultUrns = new Map<string, Urn>();
  /** Instances with a stored configuration, by their record's key. */
  readonly #stored = new Map<number, Promise<Instance>>();
  readonly #conflicts = new Map<string, Promise<string[]>>();
  #starting?: Promise<unknown>;

  constructor(spec: PoolSpec) {
    const recorded = spec.ledger.objects().filter(({ kind }) => kind === "provider");
    this.recordedSettings = spec.recordedSettings ?? new Map(recorded.map(({ id, inputs }) => [id, inputs]));
    this.#spec = spec;
    this.#status = spec.status ?? new RunStatus();
    this.#limiter = new Limiter(spec.env.parallel);
    this.#stopListening = onAbort(spec.env.abort, () => this.cancel());
  }

  /** Says what is still needed, so that the rest can be closed early. */
  get tracker(): Pick<Tracker, "opened" | "hold" | "release" | "noMoreGoals"> {
    return this.#tracker;
  }

  /** Runs work that calls a provider, within the limits on calls at once: its package's, and the run's. */
  limited<T>(pkg: string, work: () => Promise<T>): Promise<T> {
    const limit = this.#spec.env.catalog.callLimit?.(pkg);
    if (limit === undefined) return this.#limiter.run(work);
    return remember(this.#packageLimiters, pkg, () => new Limiter(limit)).run(() => this.#limiter.run(work));
  }

  /** Whether a resource or a function of the program has asked for this default instance. */
  isWanted(urn: Urn): boolean {
    return this.#wanted.has(urn);
  }

  /** Calls a provider without changing anything. */
  async ask<T>(instance: Instance, call: (provider: Provider) => Promise<T>): Promise<T> {
    this.#status.refuseIfHalted();
    const provider = await instance.configured();
    return this.limited(instance.pkg, () => {
      this.#status.refuseIfHalted();
      return call(provider);
    });
  }

  /** A function's result; undefined if an argument or the configuration is not known. */
  async invoke(request: InvokeRequest): Promise<PropertyMap | undefined> {
    const { token, args, preview } = request;
    const { secrets } = this.#spec.env;
    secrets.learn(args);
    const instance = await this.chosen(packageOf(token), request);
    if (!instance?.known || containsUnknown(args)) return undefined;
    const result = await this.ask(instance, (provider) => provider.invoke(token, args, preview));
    return markResult(secrets, args, result);
  }

  /** Makes the instance for a provider's goal. It keeps its recorded ID unless its own diff of the settings objects. */
  async setUp(goal: Goal, prior: ResourceState | undefined, ephemeral: EphemeralSettings): Promise<ProviderSetup> {
    const { env, ledger, seed = "" } = this.#spec;
    const kept = isLive(prior) && prior.kind === "provider" ? prior : undefined;
    const inUse = kept && ledger.mentioning(kept.urn).some(({ provider }) => provider?.id === kept.id);
    const origin = await env.catalog.origin(packageOf(goal.type), goal, inUse ? kept.origin : undefined);
    const fresh = { urn: goal.urn, id: instanceId(seed, goal.urn) };
    const ref = kept ? { urn: goal.urn, id: kept.id } : fresh;
    const given = kept
      ? ignoreChanges(goal.inputs, kept.inputs, (goal.ignoreChanges ?? []).map(parsePath))
      : goal.inputs;
    const config = mapProperties(given, (value, key) =>
      goal.additionalSecretOutputs?.includes(key) ? secret(value) : value,
    );
    const instance = this.#create({ ref, origin, config, unstored: ephemeral.keys, needs: ephemeral.leases });

    if (kept && isSameVersion(kept, instance) && equal(kept.inputs, config)) {
      // It needs no second check, but only the first knew what the provider calls sensitive.
      instance.config = joinSecrecy(kept.inputs, config);
    } else instance.config = await (await instance.started()).checkConfig(goal.urn, config, kept?.inputs);
    env.secrets.learn(instance.config);
    const forcedBy = kept ? await forcingSettings(instance, kept, goal.replaceOnChanges) : [];
    if (forcedBy.length > 0) instance.ref = fresh;
    return { goal, instance, prior, forcedBy };
  }

  /** Lets an explicit instance serve what names it by one of these URNs. */
  declare(instance: Instance, ...urns: Urn[]): void {
    for (const urn of urns) this.#declared.set(urn, instance);
  }

  /** The instance that a goal or a call asks for; undefined if it is one that this run has left aside. */
  async chosen(ownPackage: string, choice: ProviderChoice): Promise<Instance | undefined> {
    const pkg = choice.package ?? ownPackage;
    if (choice.provider === undefined || this.#defaults.has(choice.provider)) {
      const urn = choice.provider ?? this.#defaultUrn(pkg, choice);
      this.#wanted.add(urn);
      return (await this.default(urn, choice)).instance;
    }
    const recorded = this.#spec.partial ? this.#spec.ledger.current(choice.provider) : undefined;
    if (recorded) return this.serving({ ...recorded, provider: recorded });
    if (!this.#spec.isDeclared?.(choice.provider) || packageOf(parseUrn(choice.provider).type) !== pkg) {
      throw new CairnError({
        code: "provider_mismatch",
        message: `${describeUrn(choice.provider)} is not an instance of the provider "${pkg}" in this program`,
        hint: `Pass one made with new ${pkg}.Provider(…), or leave the option out for the default instance.`,
      });
    }
    return this.#declared.get(choice.provider);
  }

  /** A default instance, which is configured from the stack config. */
  default(urn: Urn, { version, downloadUrl, parameterized }: ProviderChoice = {}): Promise<ProviderSetup> {
    return remember(this.#defaults, urn, () => {
      const { type } = parseUrn(urn);
      const inputs = this.#spec.env.catalog.defaultConfig(packageOf(type)) ?? {};
      const goal: Goal = { urn, kind: "provider", type, inputs, dependencies: [], version, downloadUrl, parameterized };
      return this.setUp(goal, this.#spec.ledger.current(urn), { keys: [], leases: [] });
    });
  }

  /**
   * The instance that reads and deletes a recorded object: today's, because stored credentials expire, unless its
   * provider is no longer declared or has been replaced. Its configuration may be unknown.
   * @throws `settings_not_stored` if the stored configuration is needed and lacks something.
   */
  async serving(object: ResourceState): Promise<Instance> {
    const { catalog } = this.#spec.env;
    const record = this.#recordOf(object);
    let today = this.#declared.get(record.urn);
    today ??= (await remember(this.#defaultsOfRecords, record.urn, () => this.#defaultFor(record)))?.instance;
    if (today?.ref.id === record.id && (today.known || this.#spec.waitsForConfig)) return today;
    return remember(this.#stored, record.key, async () => {
      const { unstored = [] } = record;
      const lender = unstored.length > 0 && today?.known ? today : undefined;
      const lent = Object.entries(lender?.config ?? {}).filter(([key]) => unstored.includes(key));
      if (lent.length < unstored.length) throw notStored(record);
      const origin = await catalog.origin(packageOf(record.type), choiceBehind(record.origin), record.origin);
      const config = { ...record.inputs, ...Object.fromEntries(lent) };
      return this.#create({
        ref: { urn: record.urn, id: record.id },
        origin,
        config,
        unstored,
        needs: lender?.needs ?? [],
      });
    });
  }

  /** How an instance's settings differ from those under which the object was recorded when the run began. */
  changedSettings(instance: Instance, object: ResourceState): PropertyDiff[] {
    const recorded = this.recordedSettings.get(object.provider?.id ?? "");
    return recorded ? diffProperties(recorded, instance.stored) : [];
  }

  /** The configuration keys that keep an instance from taking over an object that another one made. */
  async conflicts(instance: Instance, object: ResourceState): Promise<string[]> {
    if (object.provider?.id === instance.ref.id) return [];
    const record = this.#recordOf(object);
    return remember(this.#conflicts, `${record.key} ${instance.ref.id}`, async () => {
      // The catalog refuses a package that has come to mean another provider.
      if (packageOf(record.type) === instance.pkg)
        await this.#spec.env.catalog.origin(instance.pkg, choiceBehind(instance.origin), record.origin);
      return (await instance.started()).diffConfig(instance.ref.urn, record.inputs, instance.config, record.origin);
    });
  }

  /**
   * Starts the default instances that the changes will need, while the program is still loading.
   * They are not configured yet: a configuration may name a file that an earlier step makes.
   */
  startFor(changes: Change[]): void {
    const urns = new Set(
      changes.flatMap((change) => (change.action !== "same" && "planned" in change && change.planned?.provider) || []),
    );
    const unversioned = [...urns].filter((urn) => parseUrn(urn).name === "default");
    this.#starting = Promise.allSettled(unversioned.map(async (urn) => (await this.default(urn)).instance.started()));
  }

  /** Asks the calls in flight to end early. */
  cancel(): void {
    for (const instance of this.#all) void instance.cancel();
  }

  /** Closes every instance and ephemeral resource, each before what it needs. */
  async [Symbol.asyncDispose](): Promise<void> {
    await this.#starting;
    await this.#tracker.close();
    this.#stopListening();
  }

  #create(spec: InstanceSpec): Instance {
    const instance = new Instance(spec, this.#spec.env.catalog, this.#tracker);
    this.#all.push(instance);
    return instance;
  }

  #defaultFor({ urn, type, origin }: ResourceState): Promise<ProviderSetup> | undefined {
    if (!isDefaultProvider(urn) || !this.#spec.env.catalog.defaultConfig(packageOf(type))) return undefined;
    const choice = choiceBehind(origin);
    if (parseUrn(urn).name === "default") choice.version = undefined;
    return this.default(urn, choice);
  }

  /** Named as Pulumi names it, so that an imported state matches. A record whose name lacks the URL keeps its name. */
  #defaultUrn(pkg: string, { version, downloadUrl }: ProviderChoice): Urn {
    const { project, stack } = this.#spec.stack;
    const named = (name: string): Urn => makeUrn({ project, stack, type: providerType(pkg), name });
    if (!version) return remember(this.#plainDefaultUrns, pkg, () => named("default"));
    const urn = named(`default_${version.replace(/^v/, "").replace(/[^A-Za-z0-9]/g, "_")}`);
    if (!downloadUrl || this.#spec.ledger.current(urn)) return urn;
    const segments = downloadUrl.replace(/[^\w./-]/g, "_").split("/");
    return `${urn}_${segments.filter(Boolean).join("/")}`;
  }

  #recordOf(object: ResourceState): ResourceState {
    const { provider } = object;
    const record = provider && this.#spec.ledger.all(provider.urn).find(({ id }) => id === provider.id);
    if (record) return record;
    throw new CairnError({
      code: "state_invalid",
      message: "the state has no record of its provider",
      urn: object.urn,
      hint: "Run `cairn state repair`.",
    });
  }
}

/** The changed settings that make an instance a new one, by the provider's word or the program's. */
async function forcingSettings(
  instance: Instance,
  record: ResourceState,
  replaceOnChanges: string[] = [],
): Promise<string[]> {
  const changed = diffProperties(record.inputs, instance.stored).map(({ path }) => path);
  if (changed.length === 0 && isSameVersion(record, instance)) return [];
  const named = changed.filter((path) => replaceOnChanges.some((pattern) => pathsOverlap(parsePath(pattern), path)));
  const forced = await (await instance.started()).diffConfig(
    instance.ref.urn,
    record.inputs,
    instance.stored,
    record.origin,
  );
  return [...new Set([...forced, ...named.map(([key]) => String(key))])];
}

/** A record of the first release has no `packageVersion`. */
function isSameVersion({ origin }: ResourceState, { origin: today }: Instance): boolean {
  return origin?.version === today.version && (origin?.packageVersion ?? today.packageVersion) === today.packageVersion;
}

function notStored({ urn, unstored = [] }: ResourceState): CairnError {
  return new CairnError({
    code: "settings_not_stored",
    message: `its provider, ${describeUrn(urn)}, got ${unstored.join(", ")} from an ephemeral resource, so that was not stored, and this run does not have it`,
    hint: "Keep the provider in the program, and in the run, until its objects are deleted. To leave an object as it is, use `cairn state rm`.",
  });
}

/** An ID in the form of a UUID, the same in a plan and its apply. */
function instanceId(seed: string, urn: string): string {
  return seedFor(seed, urn).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}

function remember<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as V;
}
