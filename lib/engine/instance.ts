import type { ProviderOrigin, ProviderRef } from "../model/resource.ts";
import { packageOf, parseUrn } from "../model/urn.ts";
import { containsUnknown, type PropertyMap } from "../model/value.ts";
import { withoutKeys } from "./ephemeral.ts";
import type { Provider, ProviderCatalog } from "./provider.ts";
import type { Closable, Tracker } from "./tracker.ts";

export interface InstanceSpec {
  ref: ProviderRef;
  origin: ProviderOrigin;
  config: PropertyMap;
  unstored: string[];
  /** The ephemeral resources that the configuration came from. */
  needs: Closable[];
}

/** A provider with one configuration. Its process starts when first needed, and the tracker closes it. */
export class Instance implements Closable {
  ref: ProviderRef;
  config: PropertyMap;
  /** The settings that come from ephemeral resources, and are therefore not recorded. */
  readonly unstored: string[];
  readonly pkg: string;
  readonly origin: ProviderOrigin;
  readonly needs: Closable[];
  /** An instance whose configuration is not known is never configured. */
  readonly known: boolean;
  readonly #catalog: ProviderCatalog;
  readonly #tracker: Tracker;
  readonly #earlier: Promise<Provider>[] = [];
  #started?: Promise<Provider>;
  #configured?: Promise<Provider>;

  constructor(spec: InstanceSpec, catalog: ProviderCatalog, tracker: Tracker) {
    this.ref = spec.ref;
    this.pkg = packageOf(parseUrn(spec.ref.urn).type);
    this.origin = spec.origin;
    this.config = spec.config;
    this.unstored = spec.unstored;
    this.needs = spec.needs;
    this.known = !containsUnknown(spec.config);
    this.#catalog = catalog;
    this.#tracker = tracker;
  }

  /** The configuration as it is recorded. */
  get stored(): PropertyMap {
    return withoutKeys(this.config, this.unstored);
  }

  started(): Promise<Provider> {
    if (!this.#started) {
      this.#started = this.#catalog.start(this.pkg, this.origin);
      this.#tracker.opened(this);
    }
    return this.#started;
  }

  configured(): Promise<Provider> {
    if (!this.known) throw new Error(`${this.ref.urn} was needed before its configuration was known`);
    this.#configured ??= this.started().then(async (provider) => {
      await provider.configure(this.ref.urn, this.config, this.ref.id);
      return provider;
    });
    return this.#configured;
  }

  /** Has a new process serve all later calls, since a provider may cache what exists. The old one ends with the instance. */
  renew(): void {
    if (this.#started) this.#earlier.push(this.#started);
    this.#started = undefined;
    this.#configured = undefined;
  }

  async cancel(): Promise<void> {
    await (await this.#started?.catch(() => undefined))?.cancel();
  }

  async close(): Promise<void> {
    this.renew();
    await Promise.all(this.#earlier.splice(0).map(async (started) => (await started.catch(() => undefined))?.close()));
  }
}
