/** The edges between nodes, across modules, and the search for a cycle among them. */
import type { ProviderUse } from "../blocks/blocks.ts";
import { Faults } from "../blocks/content.ts";
import { fail, placeOf } from "../hcl/source.ts";
import { CairnError } from "../model/errors.ts";
import { importsOf } from "./imports.ts";
import { type Linked, type Node, prefixOf, providerStep, topOf } from "./link.ts";

type Place = readonly [linked: Linked, key: string];

const MOST_NAMED = 20;

function providerEdges(linked: Linked, use: ProviderUse, given?: string): Place[] {
  const source = given ?? linked.tree.module.requirements.get(use.name)?.source;
  if (source === undefined) fail(use.range, `the provider "${use.name}" must be in required_providers`);
  const step = providerStep(linked, use, source);
  if (step.kind === "own") return [[linked, `provider.${step.key}`]];
  return step.kind === "caller" && linked.caller ? providerEdges(linked.caller.linked, step.use, source) : [];
}

function edgesOf([linked, key]: Place, node: Node): Place[] {
  const { caller } = linked;
  const edges: Place[] = node.uses.map((used) => [linked, used]);
  for (const use of node.providers) edges.push(...providerEdges(linked, use));
  if (caller) edges.push([caller.linked, `call.${caller.call.name}`]);
  if (linked.resources.has(key)) for (const used of importsOf(linked, key)) edges.push([topOf(linked), used]);
  if (caller && key.startsWith("given."))
    edges.push([caller.linked, key.replace("given", `input.${caller.call.name}`)]);
  if (!key.startsWith("module.")) return edges;
  const [name = "", output] = key.slice("module.".length).split("/");
  const child = linked.children.get(name) as Linked;
  const inside = output === undefined ? [...child.nodes.keys()] : [`output.${output}`];
  return [...edges, [linked, `call.${name}`], ...inside.map((inner): Place => [child, inner])];
}

/**
 * Goes depth first with a stack of its own, since a chain of references can be longer than the call stack allows.
 * @throws `dependency_cycle`, or an `HclError` for a provider configuration that is not there.
 */
export function refuseCycles(top: Linked): void {
  const faults = new Faults();
  const states = new Map<Node, "open" | "done">();
  const trail: { place: Place; node: Node; edges: Place[] }[] = [];
  const enter = (place: Place): void => {
    const node = place[0].nodes.get(place[1]);
    if (!node || states.get(node) === "done") return;
    if (states.has(node)) throw cycleError(trail.slice(trail.findIndex((step) => step.node === node)));
    states.set(node, "open");
    trail.push({ place, node, edges: faults.attempt(() => edgesOf(place, node)) ?? [] });
  };
  for (const key of top.nodes.keys()) {
    enter([top, key]);
    for (let last = trail.at(-1); last; last = trail.at(-1)) {
      const next = last.edges.pop();
      if (next) enter(next);
      else states.set(trail.pop()?.node as Node, "done");
    }
  }
  faults.throwAll();
}

function cycleError(members: { place: Place; node: Node }[]): CairnError {
  const nameOf = ([linked, key]: Place): string =>
    prefixOf(linked) + key.replace(/^given\./, "var.").replace(/^call\./, "module.");
  const named = members.filter(({ place: [, key] }) => !/^input\.|\//.test(key));
  const names = [...new Set(named.map(({ place }) => nameOf(place)))];
  const shown =
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names;
  return new CairnError({
    code: "dependency_cycle",
    message: `there is a dependency cycle: ${[...shown, names[0]].join(" needs ")}`,
    at: named[0] && placeOf(named[0].node.range),
    hint: "A reference to a whole module, or to one instance by an expression, waits for all that is in it.",
  });
}
