/** Variables, outputs, module calls, and `moved`, `removed` and `import` blocks. */
import { applyConstraint, parseConstraint } from "../hcl/constraint.ts";
import { evaluateConstant } from "../hcl/evaluate.ts";
import { fail, located, type Range } from "../hcl/source.ts";
import type { Block, Expression } from "../hcl/syntax.ts";
import { type Address, isModuleStep, parseAddress, parseOpenAddress } from "./address.ts";
import {
  type Bodies,
  type Import,
  type ModuleCall,
  type Move,
  type Output,
  providerKey,
  type Removal,
  type Variable,
} from "./blocks.ts";
import { Arguments, referenceIn } from "./content.ts";
import { decodeProvisioner, lifecycleOf, providerUse, repetitionOf } from "./decode-resource.ts";

const CALL_META = ["source", "version", "count", "for_each", "providers", "depends_on"];

export function decodeVariable(name: string, bodies: Bodies, range: Range): Variable {
  if ([...CALL_META, "lifecycle", "locals"].includes(name))
    fail(range, `a variable can't be named "${name}", which has a meaning of its own in a module block`);
  const own = new Arguments(bodies, range, {
    attributes: ["type", "default", "description", "sensitive", "ephemeral", "nullable", "deprecated"],
    blocks: { validation: 0 },
  });
  const [type, written] = [own.expression("type"), own.expression("default")];
  const constraint = type && parseConstraint(type);
  const nullable = own.flag("nullable") ?? true;
  const fallback =
    written &&
    located(written.range, "the default does not fit the variable's type: ", () =>
      constraint ? applyConstraint(evaluateConstant(written), constraint) : evaluateConstant(written),
    );
  if (written && fallback?.kind === "null" && !nullable) fail(written.range, "the default is null, and nullable false");
  return { name, range, constraint, fallback, nullable, validations: own.conditions("validation"), ...traitsOf(own) };
}

export function decodeOutput(name: string, bodies: Bodies, range: Range): Output {
  const own = new Arguments(bodies, range, {
    attributes: ["value", "description", "sensitive", "ephemeral", "depends_on", "deprecated"],
    blocks: { precondition: 0 },
  });
  const dependsOn = own.items("depends_on").map(referenceIn);
  const preconditions = own.conditions("precondition");
  return { name, range, value: own.required("value"), dependsOn, preconditions, ...traitsOf(own) };
}

function traitsOf(own: Arguments): Pick<Output, "description" | "deprecated" | "sensitive" | "ephemeral"> {
  return {
    description: own.text("description"),
    deprecated: own.text("deprecated"),
    sensitive: own.flag("sensitive") ?? false,
    ephemeral: own.flag("ephemeral") ?? false,
  };
}

/** `textOf` evaluates the source and the version, which must be known before anything runs. */
export function decodeCall(
  name: string,
  bodies: Bodies,
  range: Range,
  textOf: (expression: Expression, what: string) => string | undefined,
): ModuleCall {
  const own = new Arguments(bodies, range, { attributes: CALL_META, blocks: { lifecycle: 0 }, open: "attributes" });
  const [source, version, passed] = [own.required("source"), own.expression("version"), own.expression("providers")];
  if (passed && passed.kind !== "object") fail(passed.range, "providers must be a map, such as { aws = aws.west }");
  return {
    name,
    range: source.range,
    source: textOf(source, "source") || fail(source.range, "the source is empty"),
    version: version && textOf(version, "version"),
    repetition: repetitionOf(own, lifecycleOf(own, bodies, range, [])),
    dependsOn: own.items("depends_on").map(referenceIn),
    providers: new Map(passed?.items.map(({ key, value }) => [providerKey(providerUse(key)), providerUse(value)])),
    inputs: new Map([...own.attributes].filter(([key]) => !CALL_META.includes(key))),
  };
}

const endsInModule = (address: Address): boolean => address.every(isModuleStep);

export function decodeMove(block: Block): Move {
  const own = Arguments.of(block, { attributes: ["from", "to"] });
  const [from, to] = [parseAddress(own.required("from")), parseAddress(own.required("to"))];
  if (endsInModule(from) !== endsInModule(to)) fail(block.range, "from and to must both be resources, or both modules");
  return { from, to, range: block.range };
}

/** With no `lifecycle` the objects are left, which is OpenTofu's reading and the safe one. */
export function decodeRemoval(block: Block): Removal {
  const own = Arguments.of(block, { attributes: ["from"], blocks: { lifecycle: 0, provisioner: 1 } });
  const from = parseAddress(own.required("from"));
  if (from.some(({ key }) => key !== undefined)) fail(own.required("from").range, "a removed address has no keys");
  const [lifecycle] = own.blocks("lifecycle");
  const destroy = (lifecycle && Arguments.of(lifecycle, { attributes: ["destroy"] }).flag("destroy")) ?? false;
  const provisioners = own.blocks("provisioner").map(decodeProvisioner);
  const misplaced = provisioners.find(({ when }) => when !== "destroy");
  if (misplaced) fail(misplaced.range, "a provisioner in a removed block needs when = destroy");
  return { from, destroy, provisioners, range: block.range };
}

/** The resource's own provider serves the import, so `provider` is only checked for its form. */
export function decodeImport(block: Block): Import {
  const own = Arguments.of(block, { attributes: ["to", "id", "for_each", "provider"] });
  const provider = own.expression("provider");
  if (provider) providerUse(provider);
  const to = parseOpenAddress(own.required("to"));
  return { to, id: own.required("id"), repetition: repetitionOf(own), range: block.range };
}
