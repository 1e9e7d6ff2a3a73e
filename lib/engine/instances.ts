import { CairnError } from "../model/errors.ts";
import type { Goal, ProviderChoice } from "../model/goal.ts";
import type { Change } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn, isDefaultProvider, makeUrn, packageOf, parseUrn, providerType, type Urn } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";
import type { Declared, ProviderDecision } from "./decision.ts";
import { Instance, type InstanceSpec } from "./instance.ts";
import { planProvider } from "./plan-provider.ts";

/** The provider instances of one run, and which of them serves what. */
export class Instances {
  readonly #context: PlanContext;
  readonly #all: Instance[] = [];
  /** Explicit instances as the program declares them today, by their URN and by the one in the state. */
  readonly #declared = new Map<Urn, Instance>();
  readonly #defaults = new Map<Urn, Promise<ProviderDecision>>();
  /** Instances with a stored configuration, by their record's key. */
  readonly #stored = new Map<number, Promise<Instance>>();
  readonly #conflicts = new Map<string, Promise<string[]>>();

  constructor(context: PlanContext) {
    this.#context = context;
  }

  create(spec: InstanceSpec): Instance {
    const instance = new Instance(spec, this.#context.env.catalog, this.#context.tracker);
    this.#all.push(instance);
    return instance;
  }

  declare(declared: Declared, instance: Instance): void {
    this.#declared.set(declared.goal.urn, instance).set(declared.recordedAs, instance);
  }

  /** The instance that a goal or a call asks for; undefined if it is one that this run has left aside. */
  async chosen(pkg: string, choice: ProviderChoice): Promise<Instance | undefined> {
    if (choice.provider === undefined || this.#defaults.has(choice.provider)) {
      return (await this.defaultDecision(choice.provider ?? this.#defaultUrn(pkg, choice.version), choice)).instance;
    }
    if (!this.#context.declared.has(choice.provider) || packageOf(parseUrn(choice.provider).type) !== pkg) {
      throw new CairnError({
        code: "provider_mismatch",
        message: `${describeUrn(choice.provider)} is not an instance of the provider "${pkg}" in this program`,
        hint: `Pass one made with new ${pkg}.Provider(…), or leave the option out for the default instance.`,
      });
    }
    return this.#declared.get(choice.provider);
  }

  /** The plan for a default instance, which is configured from the stack config. */
  defaultDecision(urn: Urn, choice: ProviderChoice = {}): Promise<ProviderDecision> {
    return remember(this.#defaults, urn, () => {
      const { type } = parseUrn(urn);
      const inputs = this.#context.env.catalog.defaultConfig(packageOf(type)) ?? {};
      const { version, downloadUrl } = choice;
      const goal: Goal = { urn, kind: "provider", type, inputs, dependencies: [], version, downloadUrl };
      return planProvider(this.#context, { goal, standing: "pending", recordedAs: urn, aliases: [] });
    });
  }

  /**
   * The instance that reads and deletes a recorded object: today's, because stored credentials expire, unless its
   * provider is no longer declared or has been replaced. Its configuration may be unknown.
   */
  async serving(object: ResourceState): Promise<Instance> {
    const record = this.#recordOf(object);
    const pkg = packageOf(record.type);
    let today = this.#declared.get(record.urn);
    if (!today && isDefaultProvider(record.urn) && this.#context.env.catalog.defaultConfig(pkg)) {
      const version = parseUrn(record.urn).name === "default" ? undefined : record.origin?.version;
      today = (await this.defaultDecision(record.urn, { version })).instance;
    }
    if (today?.ref.id === record.id && (today.known || this.#context.steering.mode === "normal")) return today;
    return remember(this.#stored, record.key, async () => {
      const origin = await this.#context.env.catalog.origin(pkg, { version: record.origin?.version }, record.origin);
      return this.create({ ref: { urn: record.urn, id: record.id }, origin, config: record.inputs, needs: [] });
    });
  }

  /** The configuration keys that keep an instance from taking over an object that another one made. */
  async conflicts(instance: Instance, object: ResourceState): Promise<string[]> {
    if (object.provider?.id === instance.ref.id) return [];
    const record = this.#recordOf(object);
    return remember(this.#conflicts, `${record.key} ${instance.ref.id}`, async () => {
      // The catalog refuses a package that has come to mean another provider.
      await this.#context.env.catalog.origin(packageOf(record.type), instance.origin, record.origin);
      return (await instance.started()).diffConfig(instance.ref.urn, record.inputs, instance.config);
    });
  }

  /**
   * Starts the default instances that the changes will need, while the program is still loading. Never throws.
   * They are not configured yet: a configuration may name a file that an earlier step makes.
   */
  async startFor(changes: Change[]): Promise<void> {
    const urns = new Set(
      changes.flatMap((change) => (change.action !== "same" && "planned" in change && change.planned?.provider) || []),
    );
    const unversioned = [...urns].filter((urn) => parseUrn(urn).name === "default");
    await Promise.allSettled(unversioned.map(async (urn) => (await this.defaultDecision(urn)).instance.started()));
  }

  cancel(): void {
    for (const instance of this.#all) void instance.cancel();
  }

  #defaultUrn(pkg: string, version: string | undefined): Urn {
    const { project, stack } = this.#context.source;
    const name = version ? `default_${version.replace(/^v/, "").replace(/[^A-Za-z0-9]/g, "_")}` : "default";
    return makeUrn({ project, stack, type: providerType(pkg), name });
  }

  #recordOf(object: ResourceState): ResourceState {
    const { provider } = object;
    const record = provider && this.#context.ledger.all(provider.urn).find(({ id }) => id === provider.id);
    if (record) return record;
    throw new CairnError({
      code: "state_invalid",
      message: "the state has no record of its provider",
      urn: object.urn,
      hint: "Run `cairn state repair`.",
    });
  }
}

function remember<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}
