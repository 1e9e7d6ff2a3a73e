/** A plan holds what differs. Reports and policies also want each object whole, as it was and as it will be. */
import type { Change, Plan } from "../model/plan.ts";
import type { ProviderObject, ResourceState, StackState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { isUnknown, type PropertyMap, secret, type Value } from "../model/value.ts";

export interface WholeChange {
  id?: Value;
  provider?: Urn;
  terraformType?: string;
  before: PropertyMap | null;
  after: PropertyMap | null;
}

export class WholeObjects {
  readonly #state: StackState;
  readonly #terraformType: (type: string) => string | undefined;
  /** What has been read of a record in place of what it holds; null if its object is gone. */
  readonly #observed = new Map<number, ProviderObject | null>();
  #records?: Map<number, ResourceState>;
  #providers?: Map<string, ResourceState>;
  #applied?: Map<Urn, ResourceState>;
  #missing = new Set<Urn>();

  constructor(state: StackState, terraformType: (type: string) => string | undefined) {
    this.#state = state;
    this.#terraformType = terraformType;
  }

  observe({ observations }: Pick<Plan, "observations">): void {
    for (const { key, object } of observations) if (object !== undefined) this.#observed.set(key, object);
  }

  /** From here on, `after` is what the run has recorded, and not what it planned. */
  applied({ resources }: StackState): void {
    this.#missing = new Set(resources.filter(({ absent }) => absent === "replacing").map(({ urn }) => urn));
    this.#applied = new Map(
      resources.filter(({ retired, absent }) => !retired && !absent).map((one) => [one.urn, one]),
    );
  }

  /** Whether the run has left the resource with its object deleted for a replacement. */
  isMissing(urn: Urn): boolean {
    return this.#missing.size > 0 && this.#missing.has(urn);
  }

  /** The record as its object was before the run's changes, if that existed. */
  recorded(key: number | undefined): ResourceState | undefined {
    const record = this.#record(key);
    const observed = this.#observed.get(key ?? -1);
    if (!record || record.absent || observed === null) return undefined;
    return observed ? { ...record, ...observed } : record;
  }

  providerOf(key: number | undefined): ResourceState | undefined {
    this.#providers ??= new Map(
      this.#state.resources.flatMap((one) => (one.kind === "provider" ? [[one.id, one]] : [])),
    );
    return this.#providers.get(this.#record(key)?.provider?.id ?? "");
  }

  of(change: Change): WholeChange {
    const terraformType = this.#terraformType(change.type);
    const whole = (object: Omit<ProviderObject, "id"> | undefined): PropertyMap | null =>
      object ? visible(terraformType ? object.outputs : { ...object.inputs, ...object.outputs }) : null;
    const prior = this.recorded(change.key);
    const planned = "planned" in change ? change.planned : undefined;
    const made = change.retired ? undefined : this.#applied?.get(change.urn);
    const before = whole(prior);
    const after = (): PropertyMap | null => {
      if (this.#applied) return whole(made);
      if (change.action === "same" || change.action === "skipped") return before;
      if (change.action === "deferred") return change.inputs ? visible(change.inputs) : before;
      return whole(planned && { inputs: planned.checked ?? planned.inputs, outputs: planned.outputs });
    };
    const known = prior ?? made;
    const id = change.action === "import" ? change.id : known?.secretId ? secret(known.id) : known?.id;
    const provider = planned?.provider ?? this.#record(change.key)?.provider?.urn;
    return { id: isUnknown(id) ? undefined : id, provider, terraformType, before, after: after() };
  }

  #record(key: number | undefined): ResourceState | undefined {
    if (key === undefined) return undefined;
    this.#records ??= new Map(this.#state.resources.map((resource) => [resource.key, resource]));
    return this.#records.get(key);
  }
}

/** Without the notes that Cairn and Pulumi's plugins keep among the properties. */
function visible(properties: PropertyMap): PropertyMap {
  const isNote = (key: string): boolean => key.startsWith("__");
  if (!Object.keys(properties).some(isNote)) return properties;
  return Object.fromEntries(Object.entries(properties).filter(([key]) => !isNote(key)));
}
