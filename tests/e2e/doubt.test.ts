/** Where Cairn can't be sure of an object, of its provider's settings or of a saved plan, it changes nothing. */

import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { storedText } from "../support/leaks.ts";
import { actions, projects } from "../support/project.ts";
import { storeProgram, storeProject, takeCalls } from "../support/store-provider.ts";
import { strictServer } from "../support/strict-server.ts";
import { projectFileWith, providerDir } from "../support/terraform.ts";
import { suiteNeeding } from "../support/tools.ts";

const project = projects();

/** A project of the `store` provider, applied once. */
async function deployed(body, files = {}, flags = []) {
  const app = project({ ...storeProject(body), ...files });
  await app.ok(["up", "--yes", ...flags]);
  takeCalls(app);
  return app;
}

test.each([
  ["a promise", `make(await cairn.runtime.invoke("store:index:list", {}, { provider }));`],
  ["a promise whose error is caught", `make(await store.list({}, { provider }).catch(() => ({})));`],
  ["an Output", `cairn.runtime.invokeOutput("store:index:list", {}, { provider }).apply(make);`],
  ["a promise with an argument", `make(await cairn.runtime.invoke("store:index:list", { of: provider.id }));`],
])("what is declared from a function's result is not deleted when the call can't be made: %s", async (_, call) => {
  const app = await deployed(
    `const login = new Command("login", { create: "test ! -e logins-fail && printf word", triggers: [process.env.AGAIN] });
    const provider = new store.Provider("other", { password: login.stdout });
    const make = ({ names = [] }) => names.forEach((name) => new store.Item(name, { name }));
    ${call}`,
    { names: "a b" },
  );
  expect(readdirSync(app.path("here")).sort()).toEqual(["a", "b"]);
  app.write({ "logins-fail": "" });
  await app.ok(["up", "--yes", "--continue-on-error"], { code: 1, env: { AGAIN: "1" } });
  await app.ok(["up", "--yes", "--exclude", "login"], { env: { AGAIN: "1" } });
  expect(takeCalls(app)).toEqual([]);
});

test("an object that is not found under new provider settings is shown with the old and new ones, and stays protected", async () => {
  const app = await deployed(`new store.Item("a", { name: "a" }, { protect: true });`, {}, ["-c", "store:dir=east"]);
  const west = ["-c", "store:dir=west"];
  const { stdout, stderr } = await app.ok(["plan", ...west], { code: 1 });
  expect(stdout + stderr).toMatch(/east[\s\S]*west/);
  expect((await app.error(["destroy", "--yes", ...west])).code).toBe("protected");
  expect((await app.json(["state", "show", "a"])).id).toBe("a");
  await app.ok(["state", "unprotect", "a"]);
  const destroy = await app.ok(["plan", "--destroy", ...west]);
  expect(destroy.stdout + destroy.stderr).toMatch(/east[\s\S]*west/);
});

test("a saved plan whose data source has changed is refused before any change", async () => {
  const program = (edition) =>
    `const box = new store.Box("box", { edition: ${edition} }, { deleteBeforeReplace: true });
    await new Promise((wake) => setTimeout(wake, 300));
    new store.Item("item", { name: "item", value: readFileOutput({ path: "input" }).content });`;
  const app = await deployed(program(1), { input: "one" });
  app.write({ ...storeProgram(program(2)), input: "two" });
  await app.ok(["plan", "--out", "saved"]);
  app.write({ input: "three" });
  expect(await app.error(["up", "--plan", "saved"])).toMatchObject({ code: "plan_stale" });
  expect(takeCalls(app)).toEqual([]);
});

test("a provider's password that is new in each run is no change, and a saved plan applies", async () => {
  const program = (value) =>
    `const password = cairn.secret(cairn.runtime.invokeOutput("store:index:token", {}).token);
    new store.Item("item", { name: "item", value: ${value} }, { provider: new store.Provider("other", { password }) });`;
  const app = await deployed(program(1));
  app.write(storeProgram(program(2)));
  await app.ok(["plan", "--out", "saved"]);
  await app.ok(["up", "--plan", "saved"]);
  expect(takeCalls(app)).toEqual(["update item"]);
  await app.ok(["plan", "--detailed-exitcode"]);
});

test("resource options apply to an explicit provider too", async () => {
  const program = (name, settings, options) =>
    `new store.Item("item", { name: "item" }, { provider: new store.Provider("${name}", ${settings}, ${options}) });`;
  const app = await deployed(program("one", `{ zone: "a", note: "1" }`, "{}"));
  const plan = (...parts) => {
    app.write(storeProgram(program(...parts)));
    return app.json(["plan"]);
  };
  expect(actions(await plan("one", `{ zone: "b", note: "1" }`, "{}"))).toEqual({ item: "replace" });
  // Only the provider's own comparison of the settings replaces what is under it.
  expect(await plan("one", `{ zone: "a", note: "2" }`, `{ replaceOnChanges: ["note"] }`)).toMatchObject({
    records: [{ name: "one", action: "replace" }],
    changes: [],
  });
  expect((await plan("two", `{ zone: "a", note: "1" }`, `{ aliases: [{ name: "one" }] }`)).summary.same).toBe(1);
  await plan("one", `{ zone: "b", note: "1" }`, `{ ignoreChanges: ["zone"], protect: true }`);
  await app.ok(["up", "--yes"]);
  expect(takeCalls(app)).toEqual([]);
  app.write(storeProgram(program("one", `{ zone: "b", note: "1" }`, "{ protect: true }")));
  expect((await app.error(["up", "--yes"])).code).toBe("protected");
  expect(takeCalls(app)).toEqual([]);
});

test("a command that only reads changes no object, state or config, even with changes pending", async () => {
  const app = await deployed(`new store.Item("a", { name: "a" }); new store.Item("b", { name: "b" });`, { names: "x" });
  await app.ok(["config", "set", "word", "hunter2-hunter2", "--secret"]);
  app.write({
    ...storeProgram(`new store.Item("a", { name: "a", value: 2 }); new Command("c", { create: "echo run >> calls" });
      new store.Item("found", { name: "found" }, { import: "found" });`),
    "query.ts": `import * as store from "cairn/providers/store"; export const a = store.Item.get("a", "a").id;`,
    "here/a": JSON.stringify({ name: "a", value: "drifted" }),
    "here/found": JSON.stringify({ name: "found" }),
  });
  const everything = () => [
    storedText(app.path(".cairn/state")),
    storedText(app.path("here")),
    app.read("cairn.dev.yaml"),
  ];
  const before = everything();
  expect(before[0]).toContain("store:index:Item");
  const lines = `plan|plan --destroy|plan --refresh-only|plan --replace a|graph|graph --state|output|doctor|recover|query query.ts
    |invoke store:index:list|state ls|state show a|stack ls|stack history|stack export|config ls|config get word --show-secrets|secrets ls|provider ls`;
  await Promise.all(lines.split("|").map((line) => app.ok(line.trim().split(" "))));
  await app.ok(["console"], { stdin: "ls\nshow a\ncall store:index:list\n" });
  expect(everything()).toEqual(before);
  await app.ok(["refresh", "--yes"]);
  expect([takeCalls(app), everything()[1]]).toEqual([[], before[1]]);
});

suiteNeeding([providerDir("restapi"), providerDir("random")], "with a Terraform provider", () => {
  test("a delete is refused if a setting of its provider was ephemeral and is no longer given", async () => {
    using server = strictServer();
    using other = strictServer();
    const app = project({
      "cairn.yaml": projectFileWith("restapi", "random"),
      "index.ts": `import * as random from "cairn/providers/random"; import * as restapi from "cairn/providers/restapi";
        const uri = new random.ephemeral.Password("once", { length: 8 }).result.apply(() => "${server.uri}");
        const provider = new restapi.Provider("api", { uri, writeReturnsObject: true });
        new restapi.Object("a", { path: "/a", data: '{"name":"a","key":"a","inside":[]}' }, { provider });`,
    });
    await app.ok(["up", "--yes"]);
    for (const [id, object] of server.objects) other.objects.set(id, object);
    app.write({ "index.ts": "" });
    for (const command of [["up"], ["destroy", "--no-program"]]) {
      const { message } = await app.error([...command, "--yes"], { env: { REST_API_URI: other.uri } });
      expect(message).toContain("uri");
    }
    expect([server.objects.size, other.log]).toEqual([1, []]);
  });
});
