/**
 * Checks a tree of modules against the providers' schemas, and finds what each node refers to. A node is a variable,
 * a local, a resource, an output or the like. A module is many nodes, so two modules may use each other's outputs.
 */
import { isModuleStep, labelOf } from "../blocks/address.ts";
import {
  type Condition,
  type ModuleCall,
  type Notice,
  type ProviderUse,
  providerKey,
  type Resource,
} from "../blocks/blocks.ts";
import { Faults } from "../blocks/content.ts";
import { metaNames } from "../blocks/decode-resource.ts";
import { PROVIDER_META } from "../blocks/decode-settings.ts";
import type { ModuleTree } from "../blocks/tree.ts";
import { callsIn, referencesIn } from "../hcl/references.ts";
import { fail, type Range } from "../hcl/source.ts";
import type { Expression } from "../hcl/syntax.ts";
import { formatPath } from "../model/path.ts";
import { didYouMean } from "../model/suggest.ts";
import { toProgramPath } from "../terraform/paths.ts";
import { type CheckedBody, checkBody, expressionsIn } from "./body.ts";
import { providerFunctionName } from "./provider-functions.ts";
import type { Kind, Schemas } from "./schemas.ts";
import { targetOf } from "./targets.ts";

export interface Node {
  range: Range;
  /** The keys of the nodes of the same module that it refers to. */
  uses: string[];
  /** The provider configurations that it needs. */
  providers: ProviderUse[];
}

export interface LinkedResource {
  resource: Resource;
  kind: Kind;
  body: CheckedBody;
  /** `ignore_changes`, in a program's names. */
  ignored: string[] | undefined;
  /** The keys of the nodes in its `depends_on`. */
  after: string[];
}

/**
 * One place in the tree of calls. Beside the keys that references give, its nodes are `given.x` (a variable before
 * its validation), `call.x` (a call's instances), `input.x.y`, `output.x`, `provider.x`, `check.x` and `import.N`.
 */
export interface Linked {
  tree: ModuleTree;
  caller?: { linked: Linked; call: ModuleCall };
  children: Map<string, Linked>;
  nodes: Map<string, Node>;
  resources: Map<string, LinkedResource>;
  providers: Map<string, CheckedBody>;
  /** The keys of the nodes in each call's `depends_on`. */
  after: Map<string, string[]>;
  /** The keys that something refers to. */
  used: Set<string>;
  notices: Notice[];
}

/** The calls that lead to a module, such as `module.net.module.subnets.`. */
export function prefixOf({ caller }: Linked): string {
  return caller ? `${prefixOf(caller.linked)}module.${caller.call.name}.` : "";
}

export function topOf(linked: Linked): Linked {
  return linked.caller ? topOf(linked.caller.linked) : linked;
}

/** @throws an `HclError` with the faults of all the modules. */
export function link(tree: ModuleTree, schemas: Schemas, isRoot: boolean): Linked {
  const faults = new Faults();
  const linked = new Linker(tree, undefined, schemas, faults).link(isRoot);
  faults.throwAll();
  return linked;
}

const partsOf = (conditions: Condition[]): Expression[] => conditions.flatMap((each) => [each.condition, each.message]);

class Linker {
  readonly #linked: Linked;
  readonly #schemas: Schemas;
  readonly #faults: Faults;

  constructor(tree: ModuleTree, caller: Linked["caller"], schemas: Schemas, faults: Faults) {
    const maps = {
      children: new Map(),
      nodes: new Map(),
      resources: new Map(),
      providers: new Map(),
      after: new Map(),
    };
    this.#linked = { tree, caller, ...maps, used: new Set(), notices: [...tree.module.notices] };
    this.#schemas = schemas;
    this.#faults = faults;
  }

  link(isRoot: boolean): Linked {
    const { module } = this.#linked.tree;
    for (const { name, range, validations } of module.variables.values()) {
      this.#add(`given.${name}`, range, []);
      const node = this.#add(`var.${name}`, range, partsOf(validations));
      node.uses = [...new Set([`var.${name}`, ...node.uses])].map((key) => key.replace(/^var\./, "given."));
    }
    for (const { name, range, expression } of module.locals.values()) this.#add(`local.${name}`, range, [expression]);
    for (const { name, range, value, dependsOn, preconditions } of module.outputs.values())
      this.#add(`output.${name}`, range, [value, ...dependsOn, ...partsOf(preconditions)]);
    for (const { name, range, assertions } of module.checks.values())
      this.#add(`check.${name}`, range, partsOf(assertions));
    for (const key of module.providers.keys()) this.#faults.attempt(() => this.#provider(key));
    for (const resource of module.resources.values()) this.#faults.attempt(() => this.#resource(resource));
    for (const call of module.calls.values()) this.#call(call);
    for (const [index, { to, id, repetition, range }] of module.imports.entries()) {
      this.#add(`import.${index}`, range, [id, repetition?.expression, ...to.map(({ key }) => key)]);
      if (!isRoot) this.#faults.add(range, "an import block belongs in the root module");
      else if (!this.#declares(to) || to.every(isModuleStep) || to.at(-1)?.name.startsWith("data."))
        this.#faults.add(range, "the resource to import into is not declared", "Write its resource block.");
    }
    for (const { from, range } of module.removals)
      if (this.#declares(from)) this.#faults.add(range, "what this block removes is still declared");
    for (const { from, to, range } of module.moves) {
      const whole = [from, to].every((address) => address.every(({ key }) => key === undefined));
      if (whole && this.#declares(from))
        this.#faults.add(range, "what this block moves is still declared at its old address");
    }
    if (module.backend) {
      const message = "this block is not used: the state is in the backend that Cairn's project names";
      this.#linked.notices.push({ message, range: module.backend });
    }
    return this.#linked;
  }

  #declares(address: readonly { name: string }[]): boolean {
    let tree: ModuleTree | undefined = this.#linked.tree;
    for (const step of address) {
      if (!isModuleStep(step)) return tree?.module.resources.has(step.name) === true;
      tree = tree?.children.get(labelOf(step));
    }
    return tree !== undefined;
  }

  #add(key: string, range: Range, expressions: (Expression | undefined)[], body?: CheckedBody): Node {
    const node: Node = { range, uses: [], providers: [] };
    const uses = new Set<string>();
    const visit = (expression: Expression, bound: string[]): void => {
      for (const used of this.#keysIn(expression, bound)) uses.add(used);
      node.providers.push(...providersCalledIn(expression));
    };
    for (const expression of expressions) if (expression) this.#faults.attempt(() => visit(expression, []));
    for (const [expression, bound] of body ? expressionsIn(body) : [])
      this.#faults.attempt(() => visit(expression, bound));
    node.uses = [...uses];
    this.#linked.nodes.set(key, node);
    return node;
  }

  #keysIn(expression: Expression, bound: string[]): string[] {
    const { tree, used, notices } = this.#linked;
    return referencesIn(expression).flatMap((reference) => {
      const target = bound.includes(reference.root) ? undefined : this.#faults.attempt(() => targetOf(tree, reference));
      if (target?.kind !== "node") return [];
      const [call = "", output] = target.key.slice("module.".length).split("/");
      const deprecated = output && tree.children.get(call)?.module.outputs.get(output)?.deprecated;
      if (deprecated)
        notices.push({ message: `the output ${output} is deprecated: ${deprecated}`, range: reference.range });
      used.add(target.key);
      return [target.key];
    });
  }

  #sourceOf(name: string): string {
    return this.#linked.tree.module.requirements.get(name)?.source ?? name;
  }

  #provider(key: string): void {
    const block = this.#linked.tree.module.providers.get(key);
    if (!block || !isConfiguration(this.#linked, key)) return;
    const shape = this.#schemas.config(this.#sourceOf(block.name), block.range);
    const body = checkBody(block.bodies, block.range, shape, PROVIDER_META, true);
    this.#linked.providers.set(key, body);
    this.#add(`provider.${key}`, block.range, [block.repetition?.expression], body);
  }

  #resource(resource: Resource): void {
    const { key, mode, type, range, provider, provisioners, ignoreChanges } = resource;
    const kind = this.#schemas.kind(this.#sourceOf(provider.name), mode, type, range);
    const body = checkBody(resource.bodies, range, kind.shape, metaNames(mode));
    const commands = (when: string): Expression[] =>
      provisioners
        .flatMap((each) => (each.when === when ? [...each.attributes.values()] : []))
        .map((each) => each.expression);
    const [outside] = commands("destroy")
      .flatMap(referencesIn)
      .filter(({ root }) => !/^(self|count|each|path|terraform|tofu)$/.test(root));
    if (outside) fail(outside.range, "a destroy provisioner can refer only to self, count.index, each.key and path");
    const own = [resource.repetition?.expression, provider.key, ...resource.dependsOn, ...resource.replaceTriggeredBy];
    const conditions = partsOf([...resource.preconditions, ...resource.postconditions]);
    const node = this.#add(key, range, [...own, ...conditions], body);
    // A provisioner runs after its resource is made, so it may name that resource as well as `self`.
    const later = commands("create").flatMap((expression) => this.#keysIn(expression, []));
    node.uses = [...new Set([...node.uses, ...later.filter((used) => used !== key)])];
    node.providers.push(provider, ...commands("create").flatMap(providersCalledIn));
    const ignored =
      ignoreChanges === "all"
        ? ["*"]
        : ignoreChanges.map(({ steps, range: at }) => {
            const name = String(steps[0]);
            if (!kind.shape.byName.has(name))
              fail(at, `${type} has no "${name}"`, didYouMean(name, kind.shape.byName.keys()));
            return formatPath(toProgramPath(kind.shape, steps));
          });
    const after = resource.dependsOn.flatMap((reference) => this.#keysIn(reference, []));
    this.#linked.resources.set(key, { resource, kind, body, ignored: ignored.length > 0 ? ignored : undefined, after });
  }

  #call(call: ModuleCall): void {
    const { name, range, inputs, providers } = call;
    const tree = this.#linked.tree.children.get(name) as ModuleTree;
    const { variables, requirements, outputs } = tree.module;
    const keys = [...providers.values()].map(({ key }) => key);
    this.#add(`call.${name}`, range, [call.repetition?.expression, ...call.dependsOn, ...keys]);
    this.#add(`module.${name}`, range, []);
    this.#linked.after.set(
      name,
      call.dependsOn.flatMap((reference) => this.#keysIn(reference, [])),
    );
    for (const output of outputs.keys()) this.#add(`module.${name}/${output}`, range, []);
    for (const input of inputs.values()) {
      this.#add(`input.${name}.${input.name}`, input.range, [input.expression]);
      const variable = variables.get(input.name);
      const { range: at } = input;
      if (!variable)
        this.#faults.add(at, `the module has no variable "${input.name}"`, didYouMean(input.name, variables.keys()));
      else if (variable.deprecated)
        this.#linked.notices.push({ message: `${input.name} is deprecated: ${variable.deprecated}`, range: at });
    }
    for (const variable of variables.values())
      if (!variable.fallback && !inputs.has(variable.name))
        this.#faults.add(range, `module.${name} needs a value for "${variable.name}"`);
    for (const [local, { aliases }] of requirements)
      for (const alias of aliases.filter((each) => !providers.has(`${local}.${each}`)))
        this.#faults.add(
          range,
          `module.${name} needs the provider ${local}.${alias}`,
          `Pass it: providers = { ${local}.${alias} = … }.`,
        );
    const linker = new Linker(tree, { linked: this.#linked, call }, this.#schemas, this.#faults);
    this.#linked.children.set(name, linker.link(false));
  }
}

function providersCalledIn(expression: Expression): ProviderUse[] {
  return [...callsIn(expression)].flatMap(({ name, range }) => {
    const { provider } = providerFunctionName(name) ?? {};
    return provider && provider.name !== "terraform" ? [{ ...provider, range }] : [];
  });
}

/** Whether a provider block configures an instance. An empty one stands for what is inherited or passed. */
function isConfiguration({ tree, caller }: Linked, key: string): boolean {
  const block = tree.module.providers.get(key);
  return block !== undefined && (!block.empty || (block.alias !== undefined && !caller?.call.providers.has(key)));
}

/** One step in the search for a provider's configuration. */
type ProviderStep = { kind: "own"; key: string } | { kind: "caller"; use: ProviderUse } | { kind: "outside" };

/** Where a module gets a provider's configuration from. @throws an `HclError` for an alias that is not there. */
export function providerStep(linked: Linked, use: ProviderUse, source: string): ProviderStep {
  const { tree, caller } = linked;
  const names = [use.name, ...tree.module.requirements.keys()];
  const name = names.find((each) => tree.module.requirements.get(each)?.source === source) ?? use.name;
  const key = providerKey({ name, alias: use.alias });
  if (linked.providers.has(key) && tree.module.requirements.get(name)?.source === source) return { kind: "own", key };
  const passed = caller?.call.providers.get(key);
  if (passed) return { kind: "caller", use: passed };
  if (use.alias !== undefined && (caller || !tree.module.requirements.get(name)?.aliases.includes(use.alias)))
    fail(
      use.range,
      `there is no configuration for the provider ${key}`,
      "Write its provider block, or pass it to the module.",
    );
  return caller ? { kind: "caller", use: { name, range: use.range } } : { kind: "outside" };
}
