/** What all the instances under one top module share: a root directory, or a module that TypeScript declares. */

import { type Address, addressText, isModuleStep, MODULE_TYPE, nameAt } from "../blocks/address.ts";
import type { ProviderUse, Variable } from "../blocks/blocks.ts";
import { builtinFunctions } from "../hcl/builtins.ts";
import type { HclFunction } from "../hcl/scope.ts";
import { HclError, placeOf, type Range } from "../hcl/source.ts";
import type { Value } from "../hcl/value.ts";
import { CairnError, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import { MOST_RESOURCES } from "../model/limits.ts";
import { makeUrn, type Urn } from "../model/urn.ts";
import type { UrnList } from "../model/urn-lists.ts";
import type { PropertyMap } from "../model/value.ts";
import type { HclSetup } from "../rpc/hcl-setup.ts";
import type { Callback, Monitor, ProviderReference } from "../rpc/messages.ts";
import { monitorOf } from "../sdk/connection.ts";
import type { Store } from "../sdk/store.ts";
import { ModuleFiles } from "./files.ts";
import type { Linked } from "./link.ts";
import type { Schemas } from "./schemas.ts";

const MOST_REPORTED = 30;

/** What a node gives those that refer to it. */
export interface Result {
  readonly value: Value;
  /** The resources that whatever uses it depends on. */
  readonly needs: UrnList;
}

/** What the top module gets from outside. */
export interface Outside {
  /** The stack, or the component that TypeScript has declared. */
  urn: Urn;
  /** What the names of its resources start with. */
  prefix: string;
  /** Undefined if the variable is not set. */
  variable(variable: Variable): Promise<Result | undefined>;
  /** Undefined for the package's default instance. */
  provider(pkg: string, use: ProviderUse): Promise<ProviderReference | undefined>;
  transforms?: Callback[];
}

export interface RunSpec {
  store: Store;
  setup: HclSetup;
  schemas: Schemas;
  top: Linked;
  outside: Outside;
}

/** Fails a node and its dependents after {@link Run.abandon} has recorded the fault, so that it is reported once. */
class Abandoned extends Error {}

export class Run {
  readonly store: Store;
  readonly setup: HclSetup;
  readonly schemas: Schemas;
  readonly top: Linked;
  readonly outside: Outside;
  readonly monitor: Monitor;
  readonly files: ModuleFiles;
  readonly functions: ReadonlyMap<string, HclFunction>;
  /** The managed resources so far. */
  readonly declared: Urn[] = [];
  readonly ephemerals: Set<Urn> = new Set();
  /** What to run once each resource is made. */
  readonly provisioners: Map<Urn, (self: PropertyMap) => Promise<void>> = new Map();
  readonly #problems = new Map<string, Problem>();
  #instances = 0;

  constructor({ store, setup, schemas, top, outside }: RunSpec) {
    this.store = store;
    this.setup = setup;
    this.schemas = schemas;
    this.top = top;
    this.outside = outside;
    this.monitor = monitorOf(store);
    this.files = new ModuleFiles(store, new Date(setup.planTime));
    this.functions = builtinFunctions(this.files);
  }

  nameOf(address: Address): string {
    return this.outside.prefix + nameAt(address);
  }

  /** A URN holds the types of a resource's parents and not their names, so it follows from the address alone. */
  urnOf(address: Address, token: string = MODULE_TYPE): Urn {
    const modules = address.filter(isModuleStep).length - (token === MODULE_TYPE ? 1 : 0);
    const type = `${MODULE_TYPE}$`.repeat(modules) + token;
    return makeUrn({ ...this.store.options, type, name: this.nameOf(address), parent: this.outside.urn });
  }

  /** @throws `hcl_limit` */
  countInstances(count: number, range: Range): void {
    this.#instances += count;
    if (this.#instances <= MOST_RESOURCES) return;
    const message = `there would be more than ${MOST_RESOURCES} instances of resources and modules in all`;
    throw new HclError({ message, range, code: "hcl_limit" });
  }

  warn(message: string, range: Range): void {
    void this.monitor.log({ severity: "warning", message, at: placeOf(range) });
  }

  /** Notes a fault, once for each place in the source, and throws {@link Abandoned}. */
  abandon(error: unknown, within: Address, range: Range): never {
    if (error instanceof Abandoned) throw error;
    const module = this.outside.prefix.slice(0, -1);
    const where = [...(module ? [`module ${JSON.stringify(module)}`] : []), addressText(within)]
      .filter(Boolean)
      .join(", ");
    const own = "problem" in Object(error) ? [(error as { problem: Problem }).problem] : undefined;
    for (const problem of own ?? problemsOf(error, { at: placeOf(range) })) {
      const key = `${problem.at} ${problem.message}`;
      const message = where && !problem.urn ? `in ${where}: ${problem.message}` : problem.message;
      if (!this.#problems.has(key) && this.#problems.size < MOST_REPORTED)
        this.#problems.set(key, { ...problem, message });
    }
    throw new Abandoned();
  }

  /** @throws the faults so far, if there are any. */
  throwFaults(): void {
    throwProblems([...this.#problems.values()]);
  }

  /** Throws the recorded faults in place of an {@link Abandoned}. */
  failure(error: unknown): never {
    this.throwFaults();
    throw error instanceof Abandoned ? new CairnError({ code: "internal", message: "a module failed" }) : error;
  }
}

/** Like `Promise.all`, but it fails only once all have ended, so that nothing is still declaring afterwards. */
export async function allEnded<T>(promises: Promise<T>[]): Promise<T[]> {
  const outcomes = await Promise.allSettled(promises);
  return outcomes.map((outcome) => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
}
