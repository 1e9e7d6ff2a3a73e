/** Resources, data sources and ephemeral resources, and the arguments that they share with module calls. */
import { fail, type Range } from "../hcl/source.ts";
import type { Block, Expression } from "../hcl/syntax.ts";
import { chainOf, instanceKey } from "./address.ts";
import type { Bodies, IgnoredPath, Mode, ProviderUse, Provisioner, Repetition, Resource } from "./blocks.ts";
import { Arguments, referenceIn, unquoted } from "./content.ts";

const META_ATTRIBUTES = ["count", "for_each", "provider", "depends_on"];
const META_BLOCKS = { lifecycle: 0, provisioner: 1, connection: 0 };
const CONDITIONS = { precondition: 0, postcondition: 0 };
const MANAGED_LIFECYCLE = [
  "create_before_destroy",
  "prevent_destroy",
  "destroy",
  "ignore_changes",
  "replace_triggered_by",
];

/** The arguments and blocks of a resource that belong to the language, and not to its provider. */
export function metaNames(mode: Mode): string[] {
  return [...META_ATTRIBUTES, ...(mode === "managed" ? Object.keys(META_BLOCKS) : ["lifecycle"])];
}

export function decodeResource(
  mode: Mode,
  [type = "", name = ""]: readonly string[],
  bodies: Bodies,
  range: Range,
): Resource {
  const blocks = mode === "managed" ? META_BLOCKS : { lifecycle: 0 };
  const own = new Arguments(bodies, range, { attributes: META_ATTRIBUTES, blocks, open: "all" });
  const [connection] = mode === "managed" ? own.blocks("connection") : [];
  if (connection) refuseRemote(connection, 'the block "connection"');
  const lifecycle = lifecycleOf(own, bodies, range, mode === "managed" ? MANAGED_LIFECYCLE : [], CONDITIONS);
  const provider = own.expression("provider");
  const all = lifecycle && isAll(lifecycle.expression("ignore_changes"));
  return {
    mode,
    type,
    name,
    key: `${mode === "managed" ? "" : `${mode}.`}${type}.${name}`,
    range,
    bodies,
    repetition: repetitionOf(own, lifecycle),
    provider: provider ? providerUse(provider) : { name: impliedProvider(type), range },
    dependsOn: own.items("depends_on").map(referenceIn),
    createBeforeDestroy: lifecycle?.flag("create_before_destroy") ?? false,
    preventDestroy: lifecycle?.flag("prevent_destroy") ?? false,
    retained: lifecycle?.flag("destroy") === false,
    ignoreChanges: all ? "all" : (lifecycle?.items("ignore_changes") ?? []).map(ignoredPath),
    replaceTriggeredBy: (lifecycle?.items("replace_triggered_by") ?? []).map(unquoted),
    preconditions: lifecycle?.conditions("precondition") ?? [],
    postconditions: lifecycle?.conditions("postcondition") ?? [],
    provisioners: mode === "managed" ? own.blocks("provisioner").map(decodeProvisioner) : [],
  };
}

export function impliedProvider(type: string): string {
  return type.split("_", 1)[0] ?? type;
}

export function lifecycleOf(
  own: Arguments,
  bodies: Bodies,
  range: Range,
  attributes: string[],
  blocks?: Record<string, number>,
): Arguments | undefined {
  const found = own.blocks("lifecycle");
  const extra = found[bodies.length];
  if (extra) fail(extra.range, "there can be only one lifecycle block");
  const inner = found.map(({ body }) => body);
  return inner.length > 0 ? new Arguments(inner, range, { attributes: ["enabled", ...attributes], blocks }) : undefined;
}

export function repetitionOf(own: Arguments, lifecycle?: Arguments): Repetition | undefined {
  const [first, second] = (["count", "for_each", "enabled"] as const).flatMap((kind) => {
    const expression = (kind === "enabled" ? lifecycle : own)?.expression(kind);
    return expression ? [{ kind, expression }] : [];
  });
  if (first && second) fail(second.expression.range, `${first.kind} and ${second.kind} can't be used together`);
  return first;
}

export function providerUse(expression: Expression): ProviderUse {
  const [name, alias, key, extra] = chainOf(unquoted(expression)) ?? [];
  if (typeof name !== "string" || typeof alias === "object" || typeof key === "string" || extra)
    fail(expression.range, "a provider configuration is required here, such as aws or aws.west");
  return { name, alias, key, range: expression.range };
}

function isAll(expression: Expression | undefined): boolean {
  if (!expression || expression.kind === "tuple") return false;
  const syntax = unquoted(expression);
  return syntax.kind === "reference" && syntax.root === "all" && syntax.steps.length === 0;
}

function ignoredPath(expression: Expression): IgnoredPath {
  const { root, steps } = referenceIn(expression);
  const inner = steps.map((step) => (step.kind === "attribute" ? step.name : instanceKey(step.key, step.range)));
  return { steps: [root, ...inner], range: expression.range };
}

export function decodeProvisioner(block: Block): Provisioner {
  if (block.labels[0] !== "local-exec") refuseRemote(block, `the provisioner "${block.labels[0]}"`);
  const attributes = ["command", "interpreter", "working_dir", "environment", "quiet", "when", "on_failure"];
  const own = Arguments.of(block, { attributes, blocks: { connection: 0 } });
  const [connection] = own.blocks("connection");
  if (connection) refuseRemote(connection, 'the block "connection"');
  own.required("command");
  return {
    range: block.range,
    when: own.keyword("when", ["create", "destroy"]) ?? "create",
    continues: own.keyword("on_failure", ["continue", "fail"]) === "continue",
    attributes: new Map([...own.attributes].filter(([name]) => name !== "when" && name !== "on_failure")),
  };
}

function refuseRemote({ range }: Block, what: string): never {
  fail(range, `Cairn does not support ${what}`, 'The only provisioner is "local-exec", which can run ssh or scp.');
}
