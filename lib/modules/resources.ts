/** Declares the instances of a resource, reads those of a data source, and opens those of an ephemeral resource. */
import { type Address, chainOf, type InstanceKey, instanceKey } from "../blocks/address.ts";
import { evaluate } from "../hcl/evaluate.ts";
import { attributeOf, equals, itemOf } from "../hcl/operators.ts";
import type { Scope } from "../hcl/scope.ts";
import { fail, placeOf, type Range, sourceText } from "../hcl/source.ts";
import type { Expression } from "../hcl/syntax.ts";
import { CONCEALED, EPHEMERAL, mark, NULL, SENSITIVE, UNKNOWN, unmarkDeep, type Value } from "../hcl/value.ts";
import { messageOf } from "../model/errors.ts";
import type { Urn } from "../model/urn.ts";
import { shared, type UrnList } from "../model/urn-lists.ts";
import { containsUnknown, type PropertyMap } from "../model/value.ts";
import type { ResourceResponse } from "../rpc/messages.ts";
import { EXACT } from "../terraform/exact-values.ts";
import type { ObjectShape } from "../terraform/shape.ts";
import { evaluateBody } from "./body.ts";
import { checkConditions, type Each, expand, gather } from "./expand.ts";
import { fromExact, fromProperties, markedLike } from "./from-provider.ts";
import { importIdAt, importsFor } from "./imports.ts";
import { type Inputs, joined, type ModuleInstance } from "./instance.ts";
import type { LinkedResource, Node } from "./link.ts";
import { aliasesOf, blockPattern } from "./moves.ts";
import { withCalls } from "./provider-functions.ts";
import { ephemeralInputs } from "./providers.ts";
import { hooksFor, provision } from "./provisioners.ts";
import { allEnded, type Result } from "./run.ts";
import { sensitivePaths } from "./sensitive-paths.ts";
import { toInputs } from "./to-provider.ts";

/** One instance. Most values are never referred to, so each is made when it is asked for. */
interface Made {
  value(): Value;
  response?: ResourceResponse;
}

interface Declared extends Result {
  shape?: ObjectShape;
  responses?: Map<InstanceKey | undefined, ResourceResponse | undefined>;
}

/** A resource block, with what all of its instances share. */
interface Block extends LinkedResource {
  module: ModuleInstance;
  inputs: Inputs;
  needs: UrnList;
  /** A data source is not read while any of these has a pending change. */
  waits: UrnList;
  /** The `import` blocks that name it: each an object of IDs by address, or unknown. */
  imports: Value[];
}

/** One instance, with its arguments evaluated. */
interface Wanted {
  address: Address;
  each: Each;
  scope: Scope;
  config: Value;
  object: PropertyMap;
  provider: string | undefined;
}

/** Tells the engine that a block's instances come in a later round, so that it keeps those which it has. */
export function deferBlock(
  { run, address }: ModuleInstance,
  { name, token, range }: { name: string; token: string; range: Range },
  waitedOn: Urn[],
): void {
  const block = [...address, { name }];
  const covers = blockPattern(run, block, token, range);
  run.store.deferredBlocks.push({
    at: placeOf(range),
    waitedOn,
    block: run.urnOf(block, token),
    covers,
  });
}

export async function computeResource(module: ModuleInstance, linked: LinkedResource, node: Node): Promise<Declared> {
  const { resource, kind } = linked;
  const { run, spec } = module;
  const { key, mode, range, repetition } = resource;
  const inputs = await module.inputs(node);
  const needs = joined([spec.needs, inputs.needs]);
  const all = await withCalls(() => expand(repetition, module.scope(inputs)));
  if (!all) {
    if (mode === "managed")
      deferBlock(module, { name: key, token: kind.token, range: repetition?.expression.range ?? range }, needs);
    return { value: UNKNOWN, needs };
  }
  run.countInstances(all.length, range);
  const imports = await importsFor(module, key, all);
  const block: Block = {
    ...linked,
    module,
    inputs,
    needs,
    imports,
    waits: mode === "data" ? waitsOf(module, linked, inputs, needs) : [],
  };
  const made = await allEnded(all.map((each) => makeInstance(block, each)));
  const urns = made.flatMap(({ response }) => response?.urn ?? []);
  let value: Value | undefined;
  return {
    get value() {
      value ??= gather(
        repetition,
        all,
        made.map((one) => one.value()),
      );
      return value;
    },
    // A data source or a block with no instances has no URN, so its dependents get its dependencies.
    needs: urns.length > 0 ? shared(urns) : needs,
    shape: kind.shape,
    responses: new Map(all.map((each, index) => [each.key, made[index]?.response])),
  };
}

/** What a data source waits for: its `depends_on` and the resources that it names. With conditions, all its dependencies. */
function waitsOf(module: ModuleInstance, { resource, after }: LinkedResource, inputs: Inputs, needs: UrnList): UrnList {
  if (resource.preconditions.length + resource.postconditions.length > 0) return needs;
  const direct = [...inputs.results].filter(
    ([key]) => after.includes(key) || module.linked.resources.get(key)?.resource.mode === "managed",
  );
  return joined([module.spec.after, ...direct.map(([, result]) => result.needs)]);
}

async function makeInstance(block: Block, each: Each): Promise<Made> {
  const { module, resource, kind, body, inputs } = block;
  const { mode, key, range, preconditions, postconditions } = resource;
  const address = [...module.address, { name: key, key: each.key }];
  try {
    const scope = module.scope(inputs, each);
    const config = await withCalls(() => {
      if (preconditions.length > 0) checkConditions(preconditions, scope, "a precondition fails");
      return evaluateBody(body, scope, mode !== "ephemeral");
    });
    const provider = await module.spec.provider(module, resource.provider, scope);
    const wanted = { address, each, scope, config, object: toInputs(kind.shape, config), provider };
    const made = await (mode === "data" ? read(block, wanted) : declare(block, wanted));
    if (postconditions.length > 0) {
      const after = module.scope(inputs, { ...each, self: made.value() });
      await withCalls(() => checkConditions(postconditions, after, "a postcondition fails"));
    }
    return made;
  } catch (error) {
    if (resource.check === undefined) return module.run.abandon(error, address, range);
    module.run.warn(`the check "${resource.check}" can't read ${key}: ${messageOf(error)}`, range);
    return { value: () => UNKNOWN };
  }
}

/** Marks an attribute `SENSITIVE` if its argument was, and `CONCEALED` if the engine reports it as secret. */
function withMarks(shape: ObjectShape, value: Value, config: Value, outputs: PropertyMap): Value {
  const sensitive = toInputs(shape, unmarkDeep(config, CONCEALED | EPHEMERAL));
  return markedLike(shape, markedLike(shape, value, sensitive, SENSITIVE), outputs, CONCEALED);
}

async function read(block: Block, { address, config, object, provider }: Wanted): Promise<Made> {
  const { module, resource, kind, waits } = block;
  const { token, shape } = kind;
  // A check is about the world after the apply, and a credential may have expired since the plan.
  const readsAgain = resource.check !== undefined || shape.members.some(({ field }) => field?.sensitive);
  const holdAs = readsAgain ? undefined : module.run.nameOf(address);
  const request = { tok: token, args: { ...object, [EXACT]: true }, provider, dependsOn: waits, holdAs };
  const found = containsUnknown(object) ? undefined : (await module.run.monitor.invoke(request)).return;
  const value = (): Value => fromExact(shape, found?.[EXACT]) ?? fromProperties(shape, found ?? object, !found);
  return { value: () => withMarks(shape, value(), config, found ?? object) };
}

async function declare(block: Block, wanted: Wanted): Promise<Made> {
  const { module, resource, kind, needs, inputs } = block;
  const { address, each, scope, config, object, provider } = wanted;
  const { run } = module;
  const { token, shape, schema } = kind;
  const { key, mode, range, provisioners } = resource;
  const managed = mode === "managed";
  const provisioned = provisioners.some(({ when }) => when === "create");
  if (provisioned) {
    run.provisioners.set(run.urnOf(address, token), (outputs) => {
      const self = withMarks(shape, fromProperties(shape, outputs), config, outputs);
      const results = new Map([...inputs.results, [key, { value: self, needs }]]);
      const own = module.scope(resource.repetition ? inputs : { results }, { ...each, self });
      return provision(run, run.urnOf(address, token), provisioners, "create", own);
    });
  }
  const response = await run.monitor.registerResource({
    type: token,
    name: run.nameOf(address),
    parent: module.spec.urn,
    custom: true,
    object: managed ? { ...object, ...sensitivePaths(shape, config) } : object,
    provider,
    dependencies: needs,
    propertyDependencies: ephemeralInputs(run, shape, config, needs),
    transforms: run.outside.transforms,
    at: placeOf(range),
    ...(managed
      ? {
          aliases: aliasesOf(run, address, token, range),
          ignoreChanges: block.ignored,
          deleteBeforeReplace: resource.createBeforeDestroy ? false : undefined,
          retainOnDelete: resource.retained || undefined,
          importId: importIdAt(block.imports, address),
          hooks: hooksFor(run, provisioners),
          hcl: {
            deleteFirst: true,
            sortsSets: true,
            wantsNative: module.linked.used.has(key) || resource.postconditions.length > 0 || undefined,
            preventDestroy: resource.preventDestroy || undefined,
            provisioned: provisioned || undefined,
            replaceBecause: replaceReason(block, scope),
          },
        }
      : { ephemeral: true }),
  });
  if (managed) run.declared.push(response.urn);
  else run.ephemerals.add(response.urn);
  const value = (): Value => {
    const known = response.status === "done";
    const outputs = known ? response.object : object;
    const plain =
      fromExact(shape, response.native, schema.version) ?? fromProperties(shape, outputs, !known || !response.complete);
    return managed ? withMarks(shape, plain, config, outputs) : mark(plain, EPHEMERAL);
  };
  return { value, response };
}

/** The first of `replace_triggered_by` that this run updates or replaces. */
function replaceReason({ resource, inputs }: Block, scope: Scope): string | undefined {
  const trigger = resource.replaceTriggeredBy.find((expression) => {
    const [type, name, ...steps] = chainOf(expression) ?? [];
    const target: Declared | undefined = inputs.results.get(`${type}.${name}`);
    if (!target || typeof name !== "string" || /^(var|local|module)$/.test(String(type)))
      fail(expression.range, "replace_triggered_by takes resources of this module, and their attributes");
    const { shape, responses } = target;
    if (!shape || !responses) return false;
    const [index] = steps;
    const key = typeof index === "object" ? instanceKey(evaluate(index, scope), index.range) : undefined;
    if (key !== undefined && !responses.has(key)) fail(expression.range, "there is no such instance");
    const path = key === undefined ? steps : steps.slice(1);
    return (key === undefined ? [...responses.values()] : [responses.get(key)]).some((response) => {
      if (!response?.previous || path.length === 0) return response?.previous !== undefined;
      const [was, is] = [response.previous, response.object].map((outputs) =>
        valueAt(fromProperties(shape, outputs), path, scope),
      );
      return equals(was as Value, is as Value) !== true;
    });
  });
  return trigger && `replace_triggered_by names ${sourceText(trigger.range)}, which changes`;
}

function valueAt(root: Value, path: (string | Expression)[], scope: Scope): Value {
  return path.reduce<Value>((value, step) => {
    const inner = typeof step === "string" ? attributeOf(value, step) : itemOf(value, evaluate(step, scope));
    return typeof inner === "string" ? NULL : inner;
  }, root);
}
