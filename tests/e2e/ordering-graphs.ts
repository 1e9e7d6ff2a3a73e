/** Seeded random graphs of REST objects, each with an edit, as a Cairn program and as OpenTofu's configuration. */
import fc from "fast-check";

/**
 * How one object refers to another:
 * - `inside`: by a known value that changes when the other is replaced. It forces a replacement, and is a use.
 * - `label`: by a known value that never changes. It would force a replacement.
 * - `attached`: by the computed ID. It is updated in place, and is a use.
 * - `watch`: by the computed ID, and is no use.
 * - `after`: by `dependsOn` alone.
 */
const REFERENCES = ["inside", "inside", "inside", "label", "label", "attached", "watch", "after", "after"];

/** What the server does with a second object of one name: `generated` names change with each replacement. */
const NAMINGS = ["generated", "generated", "generated", "generated", "fixed", "fixed", "overwriting"];

const EDITS = {
  replace: ({ node }) => node.generation++,
  update: ({ node }) => node.note++,
  add: ({ nodes, fresh }) => nodes.push(fresh(nodes)),
  remove({ nodes, node, roll }) {
    const gone = new Set([node.name]);
    for (const other of nodes) if (other.refs.some(({ to }) => gone.has(to)) && roll(2)) gone.add(other.name);
    drop(nodes, gone);
  },
  rewire({ nodes, node, refsAmong }) {
    node.refs = refsAmong(nodes.slice(0, nodes.indexOf(node)));
  },
  reorder({ node }) {
    node.createFirst = !node.createFirst;
  },
  rename({ node }) {
    node.address += "_renamed";
  },
  move({ node, before }) {
    if (node.movedFrom || !before.some(({ address }) => address === node.address)) return;
    node.movedFrom = node.address;
    node.address += "_moved";
  },
  /** The first item of a list goes, so each of the others takes the address of the one before it. */
  renumber({ nodes }) {
    const items = nodes.filter(({ item }) => item);
    const addresses = items.map(({ address }) => address);
    for (const [index, item] of items.slice(1).entries()) item.address = addresses[index];
    drop(nodes, new Set(items.slice(0, 1).map(({ name }) => name)));
  },
};
const EDIT_NAMES = [...Object.keys(EDITS), "replace", "replace", "replace", "replace", "remove", "remove", "update"];

function drop(nodes, names) {
  nodes.splice(0, nodes.length, ...nodes.filter(({ name }) => !names.has(name)));
  for (const node of nodes) node.refs = node.refs.filter(({ to }) => !names.has(to));
}

/** A graph before and after its edits. A node's `name` is its name on the server, and `address` in the program. */
export function randomGraph(seed) {
  const rolls = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 400 });
  const roll = (sides) => rolls.pop() % sides;
  const pick = (items) => items[roll(items.length)];
  const id = `g${seed}`;
  const refsAmong = (earlier) =>
    earlier.filter(({ item }) => !item && roll(5) < 2).map(({ name }) => ({ to: name, how: pick(REFERENCES) }));
  let made = 0;
  const fresh = (earlier) => {
    const name = `${id}_n${made++}`;
    const options = { naming: pick(NAMINGS), createFirst: roll(6) === 0, refs: refsAmong(earlier) };
    return { name, address: name, generation: 0, note: 0, ...options };
  };
  const edits = Array.from({ length: 1 + roll(3) }, () => pick(EDIT_NAMES));
  const before = [];
  for (let count = 3 + roll(4); count > 0; count--) before.push(fresh(before));
  if (edits.includes("renumber")) {
    const first = fresh(before);
    const names = [0, 1, 2].map((index) => `${first.name}_${index}`);
    before.push(...names.map((name) => ({ ...structuredClone(first), name, address: name, item: true })));
  }
  const nodes = structuredClone(before);
  for (const edit of edits) {
    // The lesser of two rolls favours the nodes that others depend on.
    const plain = nodes.filter(({ item }) => !item);
    const node = plain[Math.min(roll(plain.length), roll(plain.length))];
    if (node) EDITS[edit]({ nodes, node, before, roll, fresh, refsAmong });
  }
  return { id, edits, before: withKeys(before), after: withKeys(nodes) };
}

/** Gives each node a `key`, which changes exactly when it must be replaced, and its references their addresses. */
function withKeys(nodes) {
  const done = new Map();
  for (const node of nodes) {
    const refs = node.refs.map((ref) => ({ ...ref, address: done.get(ref.to).address }));
    const forcing = refs.flatMap(({ to, how }) => (how === "inside" ? done.get(to).key : how === "label" ? to : []));
    done.set(node.name, { ...node, refs, key: `${node.name}-${Bun.hash.crc32(`${node.generation} ${forcing}`)}` });
  }
  return [...done.values()];
}

/** The graph that an address or a name belongs to. */
export const graphOf = (text) => /g\d+(?=_)/.exec(text)?.[0];

/** A Cairn program that declares the nodes in `nodes.json`. */
export const PROGRAM = `
  import * as cairn from "cairn";
  import * as restapi from "cairn/providers/restapi";
  import nodes from "./nodes.json";
  const made = new Map();
  for (const { address, name, key, naming, note, refs, createFirst, movedFrom } of nodes) {
    const by = (kind) => refs.filter(({ how }) => how === kind).map(({ address }) => made.get(address));
    const inside = by("inside").map(({ data }) => data.apply((text) => JSON.parse(text).key));
    const ids = ["attached", "watch"].flatMap((kind) => by(kind).map(({ id }) => cairn.interpolate\`&\${kind}=\${id}\`));
    const args = {
      path: "/" + name,
      data: cairn.jsonStringify({ inside, key, labels: by("label").map(({ path }) => path), name, naming, note }),
      queryString: cairn.concat("v=1", ...ids),
      forceNew: ["key", "inside", "labels"],
      ignoreChangesTo: ["id"],
    };
    made.set(address, new restapi.Object(address, args, {
      dependsOn: by("after"),
      ...(createFirst && { deleteBeforeReplace: false }),
      ...(movedFrom && { aliases: [{ name: movedFrom }] }),
    }));
  }
`;

/** The same declarations for OpenTofu. */
export function toHcl(nodes) {
  const blocks = nodes.map(({ address, name, key, naming, note, refs, createFirst, movedFrom }) => {
    const by = (kind) => refs.filter(({ how }) => how === kind).map((ref) => `restapi_object.${ref.address}`);
    const ids = ["attached", "watch"].flatMap((kind) => by(kind).map((other) => `&${kind}=\${${other}.id}`));
    return `resource "restapi_object" "${address}" {
      path = "/${name}"
      data = jsonencode({
        inside = [${by("inside").map((other) => `jsondecode(${other}.data).key`)}]
        labels = [${by("label").map((other) => `${other}.path`)}]
        key = "${key}", name = "${name}", naming = "${naming}", note = ${note}
      })
      query_string = "v=1${ids.join("")}"
      force_new = ["key", "inside", "labels"]
      ignore_changes_to = ["id"]
      depends_on = [${by("after")}]
      lifecycle { create_before_destroy = ${createFirst} }
    }
    ${movedFrom ? `moved {\n from = restapi_object.${movedFrom}\n to = restapi_object.${address}\n }` : ""}`;
  });
  return blocks.join("\n").replace(/lifecycle \{ create_before_destroy = false \}/g, "");
}
