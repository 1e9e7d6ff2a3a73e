/** The order of deletes and creates on real providers: nothing that the program declares is lost. */
import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { actions, builtinProgram, projects } from "../support/project.ts";
import { storeProgram, storeProject, takeCalls } from "../support/store-provider.ts";
import { onTerminal } from "../support/terminal.ts";
import { projectFileWith, providerDir } from "../support/terraform.ts";
import { suiteNeeding } from "../support/tools.ts";
import { until } from "../support/until.ts";

const project = projects();

/** Writes the files, and applies them. */
function up(site, files, ...flags) {
  site.write(files);
  return site.json(["up", "--yes", ...flags]);
}
const unchanged = (site) => site.ok(["plan", "--detailed-exitcode"]);

suiteNeeding([providerDir("local"), providerDir("random")], "with Terraform's providers", () => {
  const site = () => project({ "cairn.yaml": projectFileWith("local", "random") });
  const program = (body) => ({
    "index.ts": `import * as cairn from "cairn"; import * as local from "cairn/providers/local";
      import * as random from "cairn/providers/random"; import { Command } from "cairn/builtin";\n${body}`,
  });

  test("a dependent whose inputs stay the same is kept while its dependency is replaced", async () => {
    const withContent = (content) =>
      program(`const file = new local.File("file", { filename: "a.txt", content: "${content}" });
        export const id = new random.Id("id", { byteLength: 8, keepers: { where: file.filename } }).hex;`);
    const app = site();
    const { outputs } = await up(app, withContent("one"));
    const changed = await up(app, withContent("two"));
    expect([actions(changed), changed.outputs, app.read("a.txt")]).toEqual([{ file: "replace" }, outputs, "two"]);
  });

  test("a file is still there after its resource is renamed, with or without an edit", async () => {
    const named = (name, content) =>
      program(`new local.File("${name}-same", { filename: "same.txt", content: "same" });
        new local.File("${name}-edited", { filename: "edited.txt", content: "${content}" });
        new local.File("${name}-twin", { filename: "${name}.txt", content: "twin" });`);
    const app = site();
    await up(app, named("old", "one"));
    await up(app, named("new", "two"));
    expect(["same.txt", "edited.txt", "new.txt"].map((name) => app.read(name))).toEqual(["same", "two", "twin"]);
    // Its ID, a hash of the content, is that of the new twin, but it is another object.
    expect(app.exists("old.txt")).toBe(false);
    await unchanged(app);
  });

  test("files that are named by index all exist after the first is taken off the list", async () => {
    const listed = (names) =>
      program(`${JSON.stringify(names)}.forEach((name, index) =>
        new local.File("item" + index, { filename: "out/" + name, content: name }));`);
    const app = site();
    await up(app, listed(["a", "b", "c", "d"]));
    await up(app, listed(["b", "c", "d"]));
    expect(readdirSync(app.path("out")).sort()).toEqual(["b", "c", "d"]);
    await unchanged(app);
  });

  test("create-first spreads to the random suffix that a resource is named from", async () => {
    const rotated = (keeper) =>
      program(`const suffix = new random.Id("suffix", { byteLength: 4, keepers: { keeper: "${keeper}" } });
        new Command("named", {
          create: "echo create >> log", delete: "echo delete >> log", triggers: [suffix.hex],
        }, { deleteBeforeReplace: false });`);
    const app = site();
    await up(app, rotated("one"));
    const { changes } = await up(app, rotated("two"));
    expect(changes.map(({ order }) => order)).toEqual(["create-first", "create-first"]);
    expect(app.read("log")).toBe("create\ncreate\ndelete\n");
  });
});

const shelf = (edition) =>
  `const shelf = new Command("shelf", { create: "mkdir shelf && printf shelf", delete: "rmdir shelf", triggers: [${edition}] }, { deleteBeforeReplace: true });`;
const book = (name, edition, options = "{}") =>
  `new Command("${name}", { create: "touch shelf/${name}", delete: "sleep 0.3; rm shelf/${name}", triggers: [${edition}] }, ${options})`;

test("what is removed or replaced goes before the delete-first replacement of what it depended on", async () => {
  const replaced = (edition) => book("replaced", edition, "{ dependsOn: shelf, deleteBeforeReplace: true }");
  const app = project();
  const removed = [book("removed", 1, "{ dependsOn: shelf }"), book("child", 1, "{ parent: shelf }")];
  await up(app, builtinProgram([shelf(1), replaced(1), ...removed].join("\n")));
  // The SDK's own handling of an unknown value casts no doubt on the deletes.
  const label = `export const label = cairn.jsonStringify([cairn.concat(shelf.stdout, "/"), shelf.stdout.length]);`;
  const report = await up(app, builtinProgram([shelf(2), replaced(2), label].join("\n")));
  expect(actions(report)).toEqual({ shelf: "replace", replaced: "replace", removed: "delete", child: "delete" });
  expect(readdirSync(app.path("shelf"))).toEqual(["replaced"]);
});

test.each([
  ["a destroy", {}, ["destroy", "--yes"]],
  ["an up that removes both", builtinProgram(""), ["up", "--yes"]],
])("in %s, what a callback declared goes before what the callback waited on", async (_, files, command) => {
  const app = project();
  await up(app, builtinProgram(`${shelf(1)}\nshelf.stdout.apply(async () => { await null; ${book("book", 1)}; });`));
  app.write(files);
  expect((await app.json(command)).summary.delete).toBe(2);
  expect(app.exists("shelf")).toBe(false);
});

test.each([false, true])(
  "what is deleted with a replaced container is made again (deleteBeforeReplace: %p)",
  async (first) => {
    const boxed = (edition, more = "") =>
      storeProgram(`const outer = new store.Box("outer", { edition: ${edition} }, { deleteBeforeReplace: ${first} });
        new store.Content("inner", { name: "inner" }, { deletedWith: outer, dependsOn: outer, ${more} });`);
    const app = project(storeProject(""));
    await up(app, boxed(1));
    expect(actions(await up(app, boxed(2, "protect: false")))).toEqual({ outer: "replace", inner: "replace" });
    expect([readdirSync(app.path("here")), app.exists("here/box2/inner")]).toEqual([["box2"], true]);

    await up(app, boxed(2, "protect: true"));
    takeCalls(app);
    app.write(boxed(3, "protect: true"));
    expect((await app.error(["up", "--yes"])).code).toBe("protected");
    expect(takeCalls(app)).toEqual([]);
  },
);

test("the printed alias of a move to another component serves every stack", async () => {
  const under = (parent, options = "") =>
    storeProgram(`const [left, right] = ["left", "right"].map((name) => new cairn.ComponentResource("my:index:" + name, name));
      new store.Item("item", { name: cairn.getStack() }, { parent: ${parent}, ${options} });`);
  const app = project(storeProject(""));
  await app.ok(["stack", "new", "prod"]);
  for (const stack of ["dev", "prod"]) await up(app, under("left"), "-s", stack);
  takeCalls(app);
  app.write(under("right"));
  const [{ aliases }] = (await app.json(["plan", "-s", "dev"])).renames;
  for (const stack of ["prod", "dev"]) await up(app, under("right", aliases), "-s", stack);
  expect(takeCalls(app)).toEqual([]);
});

test("a target is refused if the interrupted delete of its dependency had succeeded", async () => {
  const base = `const a = new store.Item("a", { name: "a" });`;
  const app = project(storeProject(base));
  await up(app, { "deletes-hang": "" });
  const { child, result } = app.start(["destroy", "--yes"]);
  await until(() => !app.exists("here/a"), 60_000);
  child.kill("SIGKILL");
  await result;
  app.write(storeProgram(`${base}\nnew store.Item("b", { name: "b" }, { dependsOn: a });`));
  const error = await app.error(["up", "--yes", "--target", "b", "--lock-timeout", "30"]);
  expect([error.message, app.exists("here/b")]).toEqual([expect.stringContaining('"a"'), false]);
});

test("a name that holds a star is the address of that resource alone", async () => {
  const hosts = (value) =>
    storeProgram(
      `for (const name of ["*.example.com", "www.example.com"]) new store.Item(name, { name, value: ${value} });`,
    );
  const app = project(storeProject(""));
  await up(app, hosts(1));
  takeCalls(app);
  await up(app, hosts(2), "--target", "*.example.com");
  await app.ok(["destroy", "--yes", "--target", "urn:pulumi:dev::test::store:index:Item::*.example.com"]);
  expect(takeCalls(app)).toEqual(["update *.example.com", "delete *.example.com"]);
  await up(app, hosts(1), "--target", "\\*.example.com");
  await app.ok(["state", "rm", "*.example.com", "--yes"]);
  expect(actions(await app.json(["plan"]))).toEqual({ "*.example.com": "create" });
});

test("with ignoreChanges, an item of a list never gets another item's value", async () => {
  const ruled = (...rules) =>
    storeProgram(
      `new store.Item("wall", { name: "wall", rules: ${JSON.stringify(rules)} }, { ignoreChanges: ["rules[*].from"] });`,
    );
  const app = project(storeProject(""));
  await up(app, ruled({ port: 443, from: "world" }, { port: 22, from: "office" }));
  app.write(ruled({ port: 3306, from: "app" }, { port: 22, from: "office" }));
  expect((await app.error(["up", "--yes"])).code).toBe("invalid_path");
  await up(app, ruled({ port: 22, from: "ignored" }));
  expect(JSON.parse(app.read("here/wall")).rules).toEqual([{ port: 22, from: "office" }]);
});

test("a command's delete does not undo what the same command made under a new name or number", async () => {
  const commands = (prefix, files) =>
    builtinProgram(`${JSON.stringify(files)}.forEach((file, index) =>
      new Command("${prefix}" + index, { create: "touch " + file, delete: "rm " + file }));`);
  const site = project({});
  await up(site, commands("old", ["a", "b"]));
  await up(site, commands("new", ["a", "b"]));
  expect([site.exists("a"), site.exists("b")]).toEqual([true, true]);
  await up(site, commands("new", ["b"]));
  expect(site.exists("b")).toBe(true);
  await site.ok(["destroy", "--yes"]);
  expect(site.exists("b")).toBe(false);
});

test("a command that is renamed and edited is deleted before its successor is made", async () => {
  const named = (name) =>
    builtinProgram(`new Command("${name}", { create: "echo ${name} >> made", delete: "rm made" });`);
  const site = project({});
  await up(site, named("old"));
  expect(actions(await up(site, named("new")))).toEqual({ old: "delete", new: "create" });
  expect(site.read("made")).toBe("new\n");
});

test("such a command that is still in use keeps what its successor has made, or is warned of", async () => {
  const named = (name, create) =>
    builtinProgram(`const made = new Command("${name}", { create: "${create}", delete: "rm made" });
      new File("user", { path: "user", content: made.id });`);
  const site = project({});
  await up(site, named("old", "echo 1 > made"));
  expect(actions(await up(site, named("new", "echo 2 > made")))).toMatchObject({ old: "forget", new: "create" });
  expect(site.read("made")).toBe("2\n");
  site.write(named("loud", "echo 3 | tee made"));
  expect((await site.ok(["up", "--yes"])).stderr).toMatch(/"loud".*"new" has the same delete command/s);
});

test("a replaced command is deleted although a new one has the same delete", async () => {
  const command = (name, version) =>
    `new Command("${name}", { create: ": ${name} ${version}", delete: "echo deleted >> log", triggers: [${version}] });`;
  const site = project({});
  await up(site, builtinProgram(command("kept", 1)));
  await up(site, builtinProgram(`${command("kept", 2).replace("echo", "echo not")} ${command("added", 1)}`));
  expect(site.read("log")).toBe("deleted\n");
});

const chain = (version, more = "", options = "{}") =>
  builtinProgram(`const link = (name, after, options) =>
      new Command(name, { create: "touch " + name, delete: "sleep 0.2; rm " + name, triggers: [after] }, { deleteBeforeReplace: true, ...options });
    link("c", link("b", link("a", ${version}).id).id, ${options});
    ${more}`);

test("an error in an unrelated callback does not keep deleted dependents from being made again", async () => {
  const site = project({});
  await up(site, chain(1));
  site.write(chain(2, 'new Command("x", { create: "sleep 0.1" }).stdout.apply(JSON.parse);'));
  const { errors, changes } = await site.json(["up", "--yes"], { code: 1 });
  expect(errors).toMatchObject([{ message: expect.stringContaining("JSON") }]);
  expect([["a", "b", "c"].filter((name) => !site.exists(name)), changes.filter(({ missing }) => missing)]).toEqual([
    [],
    [],
  ]);
});

test("a failed run names each object that it has left missing", async () => {
  const site = project({});
  await up(site, chain(1));
  site.write({ "index.ts": chain(2)["index.ts"].replace('"touch "', '"exit 1; "') });
  const { stdout } = await site.ok(["up", "--yes"], { code: 1 });
  expect(stdout.split("missing until")[1].match(/"\w"/g)).toEqual(expect.arrayContaining(['"a"', '"b"', '"c"']));
  const { changes } = await site.json(["up", "--yes"], { code: 1 });
  expect(changes.map(({ missing }) => missing)).toEqual([true, true, true]);
});

test.each([
  ["protected", chain(2, "", "{ protect: true }")],
  ["removed", { "index.ts": chain(2)["index.ts"].replace('link("c", link("b", link("a", 2).id).id', 'link("a", 2') }],
])("a dependent that is %s while a person is asked is not deleted", async (_name, edited) => {
  const site = project({});
  await up(site, chain(1));
  site.write(chain(2));
  await using run = onTerminal(site, ["up"]);
  await run.until("[y/N] ");
  site.write(edited);
  run.type("y\r");
  expect(await run.child.exited).toBe(1);
  expect(site.exists("c")).toBe(true);
  expect((await site.json(["state", "show", "a"])).inputs.triggers).toEqual([1]);
});

test("equal commands that printed different results are deleted each by itself", async () => {
  const named = (name) =>
    builtinProgram(`new Command("${name}", { create: "mktemp made.XXXXXX", delete: "rm $CAIRN_COMMAND_STDOUT" });`);
  const site = project({});
  await up(site, named("old"));
  site.write(named("new"));
  expect((await site.ok(["up", "--yes"])).stderr).not.toContain("warning");
  expect(readdirSync(site.path(".")).filter((name) => name.startsWith("made."))).toHaveLength(1);
});
