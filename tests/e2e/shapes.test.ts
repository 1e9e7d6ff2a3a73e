import { expect, test } from "bun:test";
import { filesIn } from "../state/support.ts";
import { projects } from "../support/project.ts";

const project = projects();
const SIZE = 60;

const PROVIDER = `import { appendFileSync } from "node:fs";
import { defineProvider } from "cairn/provider";

export default defineProvider({
  resources: {
    Thing: {
      async create({ side }) { return { id: crypto.randomUUID(), outs: { side } }; },
      async delete(_id, { side }) {
        if (process.env.STUCK === side) throw new Error("it is stuck");
        appendFileSync("deleted", side + "\\n");
      },
    },
  },
});`;

/** Many resources that depend on all the children of one component: by `dependsOn`, by a value, and from a callback. */
const program = (prefix) => `import * as cairn from "cairn";
import { Thing } from "cairn/providers/demo";

const many = (make) => Array.from({ length: ${SIZE} }, (_, n) => make(n));
const parent = new cairn.ComponentResource("test:index:Group", "group");
const used = many((n) => new Thing("${prefix}" + n, { side: "used" }, { parent, aliases: [{ name: "used" + n }] }));
const all = cairn.all(used.map(({ id }) => id));
const count = all.apply((ids) => ids.length);
const on = many((n) => new Thing("on" + n, { side: "dependent" }, { dependsOn: parent }));
many((n) => new Thing("from" + n, { side: "dependent", count }));
many((n) => new Thing("top" + n, { side: "top" }, { dependsOn: [parent, on[n]] }));
all.apply(() => void many((n) => new Thing("behind" + n, { side: "other" })));`;

async function deployed() {
  const site = project({
    "cairn.yaml": "name: test\nproviders:\n  demo: ./demo.ts\n",
    "demo.ts": PROVIDER,
    "index.ts": program("used"),
  });
  await site.ok(["up", "--yes"]);
  return site;
}

const snapshotOf = (site) =>
  Object.entries(filesIn(site.path(".cairn"))).find(([path]) => /snapshot.jsonl$/.test(path))[1];

test("dependencies that many resources share are stored once, and shown in full", async () => {
  const site = await deployed();
  expect(snapshotOf(site).split('::used7"')).toHaveLength(3);
  const { deployment } = JSON.parse((await site.ok(["stack", "export"])).stdout);
  const counts = deployment.resources
    .filter(({ urn }) => /::(on|from)\d/.test(urn))
    .map((one) => one.dependencies.length);
  expect(counts).toEqual(Array(2 * SIZE).fill(SIZE));
  const top = deployment.resources.find(({ urn }) => urn.endsWith("::top7")).dependencies;
  expect([top.length, top.filter((urn) => urn.endsWith("::on7")).length]).toEqual([SIZE + 1, 1]);
  await site.ok(["plan", "--detailed-exitcode"]);
});

test("shared dependencies follow a rename, and order a destroy", async () => {
  const site = await deployed();
  site.write({ "index.ts": program("renamed") });
  await site.ok(["up", "--yes"]);
  expect([snapshotOf(site).split('::renamed7"').length, snapshotOf(site).includes("::used")]).toEqual([3, false]);
  await site.ok(["destroy", "--yes"]);
  const sides = site
    .read("deleted")
    .trim()
    .split("\n")
    .filter((side) => side !== "other");
  expect([sides.length, sides.indexOf("used")]).toEqual([4 * SIZE, 3 * SIZE]);
});

test("excluding or targeting one shared dependency reaches all of its dependents", async () => {
  const site = await deployed();
  const { stdout } = await site.ok(["plan", "--full", "--exclude", "used7"]);
  expect(stdout.match(/it depends on demo.Thing "used7", which is excluded/g)).toHaveLength(3 * SIZE);
  await site.ok(["destroy", "--yes", "--target", "used7"]);
  expect(site.read("deleted").replace(/top|other/g, "dependent")).toBe(`${"dependent\n".repeat(4 * SIZE)}used\n`);
});

test("no shared dependency is deleted while one of its dependents remains", async () => {
  const site = await deployed();
  await site.ok(["destroy", "--yes", "--continue-on-error"], { env: { STUCK: "dependent" }, code: 1 });
  await site.ok(["destroy", "--yes", "--exclude", "on7"]);
  expect(site.read("deleted")).not.toContain("used");
  await site.ok(["destroy", "--yes"]);
  expect(site.read("deleted").match(/used/g)).toHaveLength(SIZE);
});

test("a resource's own dependencies count beside the shared ones", async () => {
  const site = await deployed();
  const destroyed = async (...args) =>
    (await site.json(["plan", "--destroy", ...args])).changes
      .filter(({ action }) => action === "delete")
      .map(({ name }) => name);
  expect((await destroyed("--target", "on7")).sort()).toEqual(["on7", "top7"]);
  const rest = await destroyed("--exclude", "top7");
  expect(["on7", "used1", "on8"].map((name) => rest.includes(name))).toEqual([false, false, true]);
});
