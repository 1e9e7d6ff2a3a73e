/**
 * One instance of a module. Each of its nodes is worked out once, as soon as those that it refers to are, so the
 * order of a run follows from the references alone.
 */
import type { Address } from "../blocks/address.ts";
import type { ProviderUse } from "../blocks/blocks.ts";
import type { HclFunction, Scope } from "../hcl/scope.ts";
import { fail, type Range } from "../hcl/source.ts";
import type { Reference } from "../hcl/syntax.ts";
import { boolValue, EPHEMERAL, mark, numberValue, stringValue, type Value } from "../hcl/value.ts";
import type { Urn } from "../model/urn.ts";
import { type UrnList, union } from "../model/urn-lists.ts";
import type { ProviderReference } from "../rpc/messages.ts";
import type { Each } from "./expand.ts";
import type { Linked, Node } from "./link.ts";
import { providerFunction, providerFunctionName } from "./provider-functions.ts";
import { allEnded, type Result, type Run } from "./run.ts";
import { type Target, targetOf } from "./targets.ts";

/** The results of the nodes that one node refers to. */
export interface Inputs {
  results: ReadonlyMap<string, Result>;
  needs: UrnList;
}

/** What `count`, `each` and `self` mean at one place. */
interface Local extends Each {
  self?: Value;
}

export interface InstanceSpec {
  run: Run;
  linked: Linked;
  address: Address;
  urn: Urn;
  /** The calling instance, with what its call refers to. */
  caller?: { instance: ModuleInstance; inputs: Inputs; each: Each };
  /** What all its resources depend on, through the calls above it. */
  needs: UrnList;
  /** The part of that which comes from `depends_on`, and so delays its data sources. */
  after: UrnList;
  compute(instance: ModuleInstance, key: string, node: Node): Promise<Result>;
  provider(instance: ModuleInstance, use: ProviderUse, scope: Scope): Promise<ProviderReference | undefined>;
}

const targets = new WeakMap<Reference, Target>();

export class ModuleInstance {
  readonly run: Run;
  readonly linked: Linked;
  readonly address: Address;
  readonly spec: InstanceSpec;
  readonly #results = new Map<string, Promise<Result>>();
  readonly #functions = new Map<string, HclFunction | undefined>();

  constructor(spec: InstanceSpec) {
    this.run = spec.run;
    this.linked = spec.linked;
    this.address = spec.address;
    this.spec = spec;
  }

  /** @throws `Abandoned` if the node, or one that it waits for, has a fault. */
  get(key: string): Promise<Result> {
    let result = this.#results.get(key);
    if (!result) {
      const node = this.linked.nodes.get(key) as Node;
      // Starting in a later turn keeps a long chain of references off the call stack.
      result = Promise.resolve()
        .then(() => this.spec.compute(this, key, node))
        .catch((error) => this.run.abandon(error, this.address, node.range));
      this.#results.set(key, result);
    }
    return result;
  }

  /** Works out every node, here and in the modules that it calls. Gives what the whole depends on. */
  async finish(): Promise<UrnList> {
    const keys = this.linked.nodes.keys().filter((key) => !/^(input|given)\.|\//.test(key));
    const results = await allEnded([...keys.map((key) => this.get(key))]);
    return joined(results.map(({ needs }) => needs));
  }

  async inputs({ uses }: Pick<Node, "uses">): Promise<Inputs> {
    const results = await Promise.all(uses.map((key) => this.get(key)));
    return {
      results: new Map(uses.map((key, index) => [key, results[index] as Result])),
      needs: joined(results.map(({ needs }) => needs)),
    };
  }

  scope(inputs: Pick<Inputs, "results">, local: Local = {}): Scope {
    const scope: Scope = {
      resolve: (reference) => {
        const target = targets.get(reference) ?? targetOf(this.linked.tree, reference);
        targets.set(reference, target);
        const { kind, key, used } = target;
        if (kind === "context") return { value: this.#context(key, local, reference.range), used };
        const result = inputs.results.get(key) ?? inputs.results.get(key.replace(/^var\./, "given."));
        return result ? { value: result.value, used } : fail(reference.range, `${key} can't be referred to here`);
      },
      function: (name) => this.run.functions.get(name) ?? this.#providerFunction(name, scope),
    };
    return scope;
  }

  #context(name: string, { key, value, self }: Local, range: Range): Value {
    const { files, setup, store } = this.run;
    switch (name) {
      case "path.module":
        return stringValue(files.pathOf(this.linked.tree));
      case "path.root":
        return stringValue(".");
      case "path.cwd":
        return stringValue(store.options.rootDirectory);
      case "terraform.workspace":
        return stringValue(setup.workspace);
      case "terraform.applying":
        return mark(boolValue(!store.options.dryRun), EPHEMERAL);
      case "count.index":
        return typeof key === "number" ? numberValue(key) : fail(range, "count.index needs a block that has count");
      case "each.key":
        return typeof key === "string" ? stringValue(key) : fail(range, "each.key needs a block that has for_each");
      case "each.value":
        return value ?? fail(range, "each.value needs a block that has for_each, and is gone when it is destroyed");
      default:
        return self ?? fail(range, "self can be used only in a provisioner or a postcondition");
    }
  }

  #providerFunction(text: string, scope: Scope): HclFunction | undefined {
    if (this.#functions.has(text)) return this.#functions.get(text);
    const named = providerFunctionName(text);
    const source = named && this.linked.tree.module.requirements.get(named.provider.name)?.source;
    if (!named || source === undefined || named.provider.name === "terraform") return undefined;
    const range = this.linked.nodes.values().next().value?.range as Range;
    const found = this.run.schemas.function(source, named.name, range);
    const made =
      found && providerFunction(this.run, found, () => this.spec.provider(this, { ...named.provider, range }, scope));
    this.#functions.set(text, made);
    return made;
  }
}

const NONE: UrnList = [];

/** The union of lists, which is one of them where the others are empty, so that it stays shared. */
export function joined(lists: UrnList[]): UrnList {
  const filled = [...new Set(lists.filter(({ length }) => length > 0))];
  return filled.length === 0 ? NONE : union(filled);
}
