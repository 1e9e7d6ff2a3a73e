import { expect, test } from "bun:test";
import { actions, projects } from "../support/project.ts";

const project = projects();

const withProvider = (components, program) =>
  project({
    "cairn.yaml": "name: test\nproviders:\n  lab: { source: ./lab.ts }\n",
    "lab.ts": `import * as cairn from "cairn"; import { defineProvider } from "cairn/provider";
      import * as lab from "cairn/providers/lab";
      const Box = { create: (inputs, { name }) => ({ id: name, outs: inputs }), update() {} };
      ${components}
      export default defineProvider({ resources: { Box }, components: { Shelf } });`,
    "index.ts": `import * as cairn from "cairn"; import * as lab from "cairn/providers/lab";\n${program}`,
  });

test("the example builds its sites in the provider, and calls a method there", async () => {
  const app = project("remote-component");
  expect((await app.json(["up", "--yes"])).outputs).toEqual({
    root: "out/docs",
    helpUrl: "https://docs.example.com/help.html",
  });
  expect(app.read("out/shop/start.html")).toContain("https://docs.example.com/help.html");
  await app.ok(["plan", "--detailed-exitcode"]);
  expect((await app.json(["destroy", "--yes"])).summary.delete).toBe(5);
});

test("constructions that overlap have an options store each, and values keep their secrecy and dependencies", async () => {
  const app = withProvider(
    `const both = Promise.withResolvers();
    let arrived = 0;
    class Shelf extends cairn.ComponentResource {
      constructor(name, args, opts) {
        super("lab:index:Shelf", name, args, opts);
        cairn.runtime.setConfig("test:mine", name);
        if (++arrived === 2) both.resolve();
        this.mine = cairn.output(both.promise.then(() => new cairn.Config().require("mine")));
        const transforms = [({ props, opts }) => ({ props: { ...props, tag: new cairn.Config().require("tag") }, opts })];
        const box = new lab.Box(name + "-box", { content: args.content }, { parent: this, transforms });
        this.content = box.content;
        this.registerOutputs({ tag: box.tag, plain: typeof args.size });
      }
      add(a, b) { return cairn.output(a).apply((value) => value + b); }
    }`,
    `const source = new lab.Box("source", { text: "made" });
    const a = new lab.Shelf("a", { content: { nested: source.text }, size: 1 });
    const b = new lab.Shelf("b", { content: cairn.secret("hunter2-hunter2") }, { protect: true });
    export const seen = [a.mine, b.mine, a.content, b.content, a.tag, a.plain, a.add(source.text, "!")];`,
  );
  const { outputs } = await app.json(["up", "--yes", "-c", "tag=red"]);
  expect(outputs.seen).toEqual(["a", "b", { nested: "made" }, "[secret]", "red", "number", "made!"]);
  const { resources } = (await app.json(["stack", "export"])).deployment;
  const named = (name) => resources.find((resource) => resource.urn.endsWith(`::${name}`));
  expect(named("a-box")).toMatchObject({ parent: named("a").urn, dependencies: [named("source").urn] });
  expect(named("b-box").protect).toBe(true);
});

test("what a skipped callback inside a component declares is deferred, not deleted", async () => {
  const app = withProvider(
    `class Shelf extends cairn.ComponentResource {
      constructor(name, args, opts) {
        super("lab:index:Shelf", name, args, opts);
        const outer = new lab.Box("outer", args, { parent: this });
        outer.size.apply(() => void new lab.Box("inner", {}, { parent: this }));
      }
    }`,
    'new lab.Shelf("a", { size: new cairn.Config().require("size") });',
  );
  expect((await app.json(["up", "--yes", "-c", "size=1"])).summary.create).toBe(2);
  expect(actions(await app.json(["plan", "-c", "size=2"]))).toEqual({ outer: "update", inner: "deferred" });
});

test("a component that fails, in any way, fails the run and deletes nothing", async () => {
  const app = withProvider(
    `class Shelf extends cairn.ComponentResource {
      constructor(name, { fault }, opts) {
        super("lab:index:Shelf", name, {}, opts);
        if (fault === "constructor") throw new Error("bad constructor");
        if (fault === "callback") this.urn.apply(() => { throw new Error("bad callback"); });
        if (fault === "log") cairn.log.error("bad log");
        if (fault === "promise") this.never = new Promise(() => {});
        if (!fault || fault === "method") new lab.Box("kept", {}, { parent: this });
      }
      check({ fault }) { if (fault === "method") throw new Error("bad method"); }
    }`,
    `const fault = new cairn.Config().get("fault");
    export const checked = new lab.Shelf("a", { fault }).check({ fault });`,
  );
  await app.ok(["up", "--yes"]);
  for (const fault of ["constructor", "callback", "log", "promise", "method"]) {
    const { errors } = await app.json(["up", "--yes", "-c", `fault=${fault}`], { code: 1 });
    expect(errors).toMatchObject([
      { message: expect.stringContaining(fault === "promise" ? "never settles" : `bad ${fault}`) },
    ]);
  }
  await app.ok(["plan", "--detailed-exitcode"]);
});
