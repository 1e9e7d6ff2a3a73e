import { expect, test } from "bun:test";
import { File, readFileOutput, readFileSync } from "../../lib/sdk/builtin.ts";
import * as cairn from "../../lib/sdk/index.ts";
import { newStore, withStore } from "../../lib/sdk/store.ts";

const { runtime } = cairn;
const isolated = (body, settings) => withStore(newStore(settings), body);
const echo = {
  newResource: ({ name, inputs }) => ({ id: `${name}-id`, state: inputs }),
  call: ({ inputs }) => ({ content: inputs.path }),
};
const thing = (name, inputs, opts) => new cairn.CustomResource("demo:index:Thing", name, inputs, opts);

test("concurrent scopes share no options, config or mocks", async () => {
  const scope = (name, delay) =>
    isolated(async () => {
      await runtime.setMocks({ newResource: () => ({ id: name, state: {} }) }, name, "dev", name === "one");
      runtime.setConfig(`${name}:key`, name);
      await Bun.sleep(delay);
      const made = thing("a");
      return [await made.urn.promise(), await made.id.promise(), runtime.allConfig(), runtime.isDryRun()];
    });
  expect(await Promise.all([scope("one", 10), scope("two", 1)])).toEqual([
    ["urn:pulumi:dev::one::demo:index:Thing::a", "one", { "one:key": "one" }, true],
    ["urn:pulumi:dev::two::demo:index:Thing::a", "two", { "two:key": "two" }, false],
  ]);
  expect(runtime.getProject()).toBe("project");
});

test("resetOptions starts afresh", () =>
  isolated(async () => {
    await runtime.setMocks(echo, "p", "s", true, "org");
    runtime.resetOptions("q", "t", 1, "", "", false, "");
    const { getProject, getStack, getOrganization, isDryRun, serialize, hasMonitor } = runtime;
    expect([getProject, getStack, getOrganization, isDryRun, serialize, hasMonitor].map((get) => get())).toEqual([
      "q",
      "t",
      "organization",
      false,
      true,
      false,
    ]);
  }));

test("disconnect waits for the calls in flight, and for those that they lead to", () =>
  isolated(async () => {
    const made = [];
    const newResource = async ({ name }) => {
      await Bun.sleep(5);
      made.push(name);
      return { id: name, state: {} };
    };
    await runtime.setMocks({ newResource });
    thing("first").id.apply(() => void thing("second"));
    await runtime.disconnect();
    expect(made).toEqual(["first", "second"]);
  }));

test("in test mode with no mocks, outputs are the inputs and there is no ID", () =>
  isolated(async () => {
    const made = thing("a", { size: 2 });
    expect([runtime.isTestModeEnabled(), await made.size.promise(), await made.id.isKnown]).toEqual([true, 2, false]);
  }));

test("with no mocks, transforms still run and references come back as resources", () =>
  isolated(async () => {
    runtime.registerResourceTransform(({ props, opts }) => ({ props: { ...props, mode: "0600" }, opts }));
    const { target } = thing("holder", { target: new File("f", { path: "p", content: "c" }) });
    expect([await (await target.promise()).mode.promise(), runtime.hasMonitor()]).toEqual(["0600", false]);
  }));

test("outside test mode, declaring needs an engine", async () => {
  const { promise, resolve } = Promise.withResolvers();
  isolated(() => thing("a"), { testModeEnabled: false, fail: resolve });
  expect((await promise).problem.code).toBe("no_engine");
});

test.each([
  [false, false],
  [true, true],
])("with legacy apply %p, an input stands in for an output that a preview lacks: %p", (legacyApply, known) =>
  isolated(
    async () => {
      await runtime.setMocks({ newResource: () => ({ id: undefined, state: {} }) }, "p", "s", true);
      const { size } = thing("a", { size: 2 });
      expect([await size.isKnown, await size.promise()]).toEqual([known, known ? 2 : undefined]);
    },
    { legacyApply },
  ),
);

test("a package's class takes its arguments as they are at the call", () =>
  isolated(async () => {
    await runtime.setMocks(echo);
    const args = { path: "", content: "" };
    const files = ["a", "b"].map((path) => new File(path, Object.assign(args, { path })));
    expect(await cairn.all(files.map((file) => file.path)).promise()).toEqual(["a", "b"]);
  }));

test("mocks answer all three forms of a function", () =>
  isolated(async () => {
    await runtime.setMocks(echo);
    const hidden = readFileOutput({ path: cairn.secret("s") });
    expect([await hidden.content.promise(), await hidden.isSecret]).toEqual(["s", true]);
    expect(await runtime.invoke("builtin:index:readFile", { path: "p" })).toEqual({ content: "p" });
    expect(readFileSync({ path: "q" })).toEqual({ content: "q" });
  }));

test("mocks see transforms, reads and secrets, and references come back as resources", () =>
  isolated(async () => {
    const seen = [];
    await runtime.setMocks({ newResource: (args) => seen.push(args) && echo.newResource(args) });
    runtime.registerResourceTransform(({ props, opts }) => ({ props: { ...props, mode: "0600" }, opts }));
    const file = new File("f", { path: "p", content: cairn.secret("s") });
    const { target } = thing("holder", { target: file });
    const revived = await target.promise();
    expect([File.isInstance(revived), await revived.mode.promise(), await revived.content.isSecret]).toEqual([
      true,
      "0600",
      true,
    ]);
    expect(runtime.unwrapRpcSecret(seen[0].inputs.content)).toBe("s");
    expect(await File.get("g", "there").id.promise()).toBe("there");
    expect(() => File.get("h", undefined)).toThrow("needs the ID");
  }));

test("a feature that the monitor lacks is refused, or done without", () =>
  isolated(
    async () => {
      expect(() => runtime.registerResourceTransform(() => undefined)).toThrow("does not support transforms");
      expect(await runtime.serializeProperty("", cairn.secret("s"))).toBe("s");
    },
    { features: [] },
  ));

test("config errors suggest the near key, and never show a secret", () =>
  isolated(() => {
    runtime.setAllConfig({ "project:region": "eu", "project:pin": "hunter2" }, ["project:pin"]);
    const config = new cairn.Config();
    expect(() => config.require("regoin")).toThrow('Did you mean "region"?');
    expect(() => config.requireSecretNumber("pin")).toThrow("must be a number, and is [secret]");
  }));

test("what is left out throws by name", () => {
  expect(() => new cairn.dynamic.Resource()).toThrow(/pulumi.dynamic.Resource.*cairn\/provider/s);
  expect(() => cairn.automation.LocalWorkspace.createStack()).toThrow("pulumi.automation.LocalWorkspace");
  expect(() => runtime.serializeFunction(() => 1)).toThrow("runtime.serializeFunction");
});
