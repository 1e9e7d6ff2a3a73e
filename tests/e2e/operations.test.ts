import { expect, test } from "bun:test";
import { actions, builtinProgram, projects } from "../support/project.ts";
import { storeProgram, storeProject, takeCalls } from "../support/store-provider.ts";
import { until } from "../support/until.ts";

const project = projects();

test("--approve lets through the rounds that hold only its actions, and stops at the first other", async () => {
  const site = project(
    builtinProgram(`const config = new cairn.Config();
    const step = config.getNumber("step");
    new File("a", { path: "a", content: "v" + step }, { protect: step < 4 });
    const list = new Command("list", { create: "echo " + Math.min(step, 2) });
    list.stdout.apply((text) => new File("late", { path: "late" + text.trim(), content: "" }));`),
  );
  const up = (step, approved) => ["up", "-c", `step=${step}`, "--approve", approved];
  await site.ok(up(1, "create"));
  expect([site.read("a"), site.exists("late1")]).toEqual(["v1", true]);
  expect(await site.error(up(2, "create"))).toMatchObject({
    code: "approval_required",
    message: expect.stringContaining("would update"),
  });
  expect(site.read("a")).toBe("v1");
  expect((await site.json(up(2, "create,update"), { code: 1 })).errors).toMatchObject([{ code: "approval_required" }]);
  expect([site.read("a"), site.exists("late1"), site.exists("late2")]).toEqual(["v2", true, false]);
  await site.ok(up(2, "replace"));
  expect((await site.error(up(2, "create,updat"))).hint).toContain("update");
  expect((await site.ok(["stack", "log", "--json"])).stdout).toContain('"--approve"');
});

test("a tainted resource is replaced by the next up, unless it is untainted", async () => {
  const site = project(builtinProgram('new Password("a", {}); new Command("b", { create: "echo ran >> log" });'));
  await site.ok(["up", "--yes"]);
  await site.ok(["state", "taint", "*"]);
  await site.ok(["refresh", "--yes"]);
  expect(actions(await site.json(["plan"]))).toEqual({ a: "replace", b: "replace" });
  await site.ok(["state", "untaint", "a"]);
  expect(actions(await site.json(["up", "--yes"]))).toEqual({ b: "replace" });
  expect(site.read("log")).toBe("ran\nran\n");
  await site.ok(["plan", "--detailed-exitcode"]);
});

test("a destroy uses a corrected delete command, but not one that is meant for another object", async () => {
  const program = (name, command) =>
    builtinProgram(`new Command("c", { create: "touch ${name}", delete: "${command}" });`);
  const site = project({ ...program("made", "exit 1"), other: "" });
  await site.ok(["up", "--yes"]);
  await site.ok(["destroy", "--yes"], { code: 1 });
  site.write(program("other", "rm other"));
  expect((await site.ok(["destroy", "--yes"], { code: 1 })).stderr).toContain("its create changed too");
  site.write(program("made", "rm made"));
  expect((await site.ok(["plan", "--destroy"])).stderr).toContain("new delete command is used");
  await site.ok(["destroy", "--yes"]);
  expect([site.exists("made"), site.exists("other")]).toEqual([false, true]);
});

test.concurrent.each([
  ["setInterval(() => {}, 1000);", /has reached its end, but a timer/],
  [
    'new File("f", { path: "f", content: new Promise((end) => setTimeout(end, 1e9)) });',
    /File "f" waits on a promise.*index\.ts:3/,
  ],
  ['new Password("p", {}, { transforms: [() => new Promise(() => {})] });', /a transform of .*Password "p"/],
  [
    'new Password("p", {}, { hooks: { beforeCreate: [new cairn.ResourceHook("gate", () => new Promise(() => {}))] } });',
    /the hook "gate" of .*"p"/,
  ],
  ["Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);", /the program, which has been silent/],
  ['import { slow } from "cairn/providers/own"; slow({});', /the provider own to answer own:index:slow/],
])("a run that waits on %s says so", async (body, line) => {
  const own =
    'import { defineProvider } from "cairn/provider";\nexport default defineProvider({ functions: { slow: () => new Promise((end) => setTimeout(end, 1e9)) } });';
  const providers = body.includes("own")
    ? { "cairn.yaml": "name: test\nproviders: { own: ./own.ts }\n", "own.ts": own }
    : {};
  const site = project({ ...builtinProgram(body), ...providers, events: "" });
  const { child, result } = site.start(["up", "--yes", "--events", "events"]);
  const messages = () =>
    site
      .read("events")
      .split("\n")
      .slice(0, -1)
      .map((text) => JSON.parse(text).message ?? "");
  await until(() => child.exitCode !== null || messages().some((text) => line.test(text)), 100_000).finally(() =>
    child.kill("SIGKILL"),
  );
  expect(messages().join("\n") || (await result).stderr).toMatch(line);
});

const flaky = (step, failures) => `echo try >> ${step}; test $(wc -l < ${step}) -gt ${failures}`;

test("retry repeats a refused create and a refused delete, but not one whose outcome is unknown", async () => {
  const site = project(
    builtinProgram(`const parent = new cairn.ComponentResource("app:index:App", "app", {}, { retry: { attempts: 3, delay: "10ms" } });
    new Command("a", { create: "${flaky("create", 2)}", delete: "${flaky("delete", 1)}" }, { parent });`),
  );
  await site.ok(["up", "--yes"]);
  site.write(
    builtinProgram(`new Command("b", { create: "${flaky("hopeless", 9)}" }, { retry: { attempts: 2, delay: 0 } });`),
  );
  await site.ok(["up", "--yes"], { code: 1 });
  site.write(
    builtinProgram(
      `new Command("c", { create: "echo try >> slow; sleep 60" }, { retry: { attempts: 3 }, customTimeouts: { create: "500ms" } });`,
    ),
  );
  expect((await site.error(["up", "--yes"])).code).toBe("timeout");
  await site.ok(["destroy", "--yes", "--target", "a"]);
  const tries = ["create", "hopeless", "slow", "delete"].map((name) => site.read(name).split("\n").length - 1);
  expect(tries).toEqual([3, 2, 1, 2]);
});

test("createIfMissing adopts the object, or creates it if there is none", async () => {
  const site = project(
    storeProject(
      'for (const name of ["there", "missing"]) new store.Item(name, { name }, { import: name, createIfMissing: true });',
    ),
  );
  site.write({ "here/there": '{"name":"there"}' });
  expect(actions(await site.json(["up", "--yes"]))).toEqual({ there: "import", missing: "create" });
  expect(takeCalls(site)).toEqual(["create missing"]);
  await site.ok(["plan", "--detailed-exitcode"]);
});

test("a provider's parallel limits the calls to it alone", async () => {
  const counting = `import { defineProvider } from "cairn/provider";
    let running = 0;
    async function create() {
      const seen = ++running;
      await new Promise((wake) => setTimeout(wake, 300));
      running--;
      return { id: crypto.randomUUID(), outs: { seen } };
    }
    export default defineProvider({ resources: { Thing: { create, async delete() {} } } });`;
  const site = project({
    "cairn.yaml": "name: test\nproviders:\n  slow: { source: ./p.ts, parallel: 2 }\n  free: ./p.ts\n",
    "p.ts": counting,
    ...builtinProgram(`import * as slow from "cairn/providers/slow"; import * as free from "cairn/providers/free";
      export const most = [slow, free].map(({ Thing }) =>
        cairn.all([1, 2, 3, 4, 5].map((n) => new Thing("t" + n, {}).seen)).apply((seen) => Math.max(...seen)));`),
  });
  expect((await site.json(["up", "--yes"])).outputs.most).toEqual([2, 5]);
});

test("--target-dependents takes in what depends on a target, at any remove, declared or not", async () => {
  const chain = (v, more) => `const item = (name, dependsOn) => new store.Item(name, { name, v: ${v} }, { dependsOn });
    const a = item("a"); item("c", item("b", a)); item("apart"); ${more}`;
  const site = project(storeProject(chain(1, 'item("gone", a); item("unrelated");')));
  await site.ok(["up", "--yes"]);
  takeCalls(site);
  site.write(storeProgram(chain(2, "")));
  await site.ok(["up", "--yes", "--target", "a", "--target-dependents"]);
  expect(takeCalls(site).sort()).toEqual(["delete gone", "update a", "update b", "update c"]);
});

test("--exclude-protected destroys all but what is protected and what that uses", async () => {
  const site = project(
    storeProject(`const item = (name, opts) => new store.Item(name, { name }, opts);
    item("app", { dependsOn: item("data", { protect: true, dependsOn: item("disk") }) });`),
  );
  await site.ok(["up", "--yes"]);
  takeCalls(site);
  expect((await site.error(["destroy", "--yes"])).code).toBe("protected");
  await site.ok(["destroy", "--yes", "--exclude-protected"]);
  expect(takeCalls(site)).toEqual(["delete app"]);
});
