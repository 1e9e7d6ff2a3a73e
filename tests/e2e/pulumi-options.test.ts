import { expect, test } from "bun:test";
import { storedText } from "../support/leaks.ts";
import { linkPackages, packages } from "../support/packages.ts";
import { actions, builtinProgram, projects } from "../support/project.ts";
import { projectFileWith } from "../support/terraform.ts";
import { pluginPath, suiteNeeding } from "../support/tools.ts";

const project = projects();

/** Its files are those of Terraform's `local` provider, to show that the options don't depend on a Pulumi plugin. */
const PRELUDE = `const pulumi = require("@pulumi/pulumi");
const fs = require("node:fs");
const { env } = process;
const file = (name, content, opts, filename = name) =>
  new pulumi.CustomResource("local:index/file:File", name, { filename, content }, opts);\n`;

for (const sdk of ["embedded", "installed"]) {
  const site = (body) => {
    const files = { "cairn.yaml": `${projectFileWith("local")}main: index.js\n`, "index.js": PRELUDE + body };
    const app = project({ ...files, "package.json": "{}" });
    return sdk === "installed" ? linkPackages(app, "pulumi-latest") : app;
  };
  const up = (app, env, code) => app.json(["up", "--yes", "--sdk", sdk], { env, code });
  const plan = (app, env, code) => app.json(["plan", "--sdk", sdk], { env, code });

  suiteNeeding([pluginPath, packages("pulumi-latest")], `on the ${sdk} SDK`, () => {
    test("a replacementTrigger that changes replaces its resource, and all that names it in replaceWith", async () => {
      const app = site(`const deleteBeforeReplace = true;
        const a = file("a", "", { replacementTrigger: pulumi.secret(env.TRIGGER), deleteBeforeReplace });
        file("b", "", { replaceWith: [a], deleteBeforeReplace });
        file("c", "", { dependsOn: [a] });`);
      await up(app, { TRIGGER: "first-trigger" });
      const { resources } = JSON.parse((await app.ok(["stack", "export"])).stdout).deployment;
      expect(resources.find(({ urn }) => urn.endsWith("::b")).dependencies).toEqual([expect.stringMatching(/::a$/)]);
      expect(storedText(app.path(".cairn"))).not.toContain("first-trigger");
      expect((await plan(app, { TRIGGER: "first-trigger" })).changes).toEqual([]);
      expect(actions(await up(app, { TRIGGER: "second-trigger" }))).toEqual({ a: "replace", b: "replace" });
      expect((await plan(app, { TRIGGER: "second-trigger" })).changes).toEqual([]);
    });

    test("an error hook hears each failure, and has the step tried again for as long as it asks", async () => {
      const app = site(`const mend = new pulumi.ErrorHook("mend", ({ name, failedOperation, errors }) => {
          fs.appendFileSync("heard", [name, failedOperation, errors.length] + ";");
          if (env.MEND && errors.length === 2) fs.rmSync("blocked");
          return Boolean(env.MEND);
        });
        file("a", "text", { hooks: { onError: [mend] } }, "blocked/a");`);
      app.write({ blocked: "a file in place of the directory" });
      expect(actions(await up(app, {}, 1)).a).toBe("failed");
      await up(app, { MEND: "1" });
      expect([app.read("heard"), app.read("blocked/a")]).toEqual(["a,create,1;a,create,1;a,create,2;", "text"]);
    });

    test("a hook that throws after a step fails the run unless it has ignoreErrors, and the step stays", async () => {
      const app = site(`const check = new pulumi.ResourceHook("check", () => { throw new Error("unhealthy"); },
          { ignoreErrors: env.NAME === "lenient" });
        file(env.NAME, "", { hooks: { afterCreate: [check] } });`);
      const { errors } = await up(app, { NAME: "strict" }, 1);
      expect(errors).toMatchObject([{ code: "hook_failed", message: expect.stringContaining("unhealthy") }]);
      expect(actions(await up(app, { NAME: "lenient" }))).toEqual({ strict: "delete", lenient: "create" });
    });

    test("a Stash keeps its first input until it is replaced", async () => {
      const app = site(`const { input, output } = new pulumi.Stash("s", { input: env.WORD });
        exports.both = [input, output];`);
      await up(app, { WORD: "one" });
      expect((await up(app, { WORD: "two" })).outputs.both).toEqual(["two", "one"]);
      const replaced = await app.json(["up", "--yes", "--sdk", sdk, "--replace", "s"], { env: { WORD: "three" } });
      expect(replaced.outputs.both).toEqual(["three", "three"]);
    });

    test("hideDiffs shows that a property changes, and not its values", async () => {
      const app = site(`file("a", env.TEXT, { hideDiffs: ["content"] });`);
      await up(app, { TEXT: "old-text" });
      const { stdout } = await app.ok(["plan", "--sdk", sdk], { env: { TEXT: "new-text" } });
      expect(stdout).toContain("content");
      expect(stdout).not.toMatch(/old-text|new-text/);
    });

    test("requirePulumiVersion passes a range that Cairn is in, and names one that it is not in", async () => {
      const app = site(`module.exports = async () => { await pulumi.requirePulumiVersion(env.RANGE); };`);
      await plan(app, { RANGE: ">=3.100.0 <4.0.0" });
      expect((await plan(app, { RANGE: "<3.0.0" }, 1)).errors[0].message).toContain('asks for Pulumi "<3.0.0"');
    });
  });
}

suiteNeeding([pluginPath], "recover", () => {
  test("stands in for an output of a resource that failed, and the run still fails", async () => {
    const body = `const { content } = file("a", "text", {}, "blocked/a");
      pulumi.recover(content, (error) => error.message).apply((text) => fs.writeFileSync("seen", text));`;
    const app = project({ "cairn.yaml": projectFileWith("local"), "index.ts": PRELUDE + body, blocked: "a file" });
    await app.ok(["up", "--yes", "--continue-on-error"], { code: 1 });
    expect(app.read("seen")).toBe('the resource "a" failed');
  });
});

test.each([
  ["recover", "pulumi.recover(refused.urn, (error) => error.message)", 0],
  ["a catch", "refused.urn.promise().catch((error) => error.message)", 0],
  ["nothing", "void refused.urn.promise()", 1],
])("a refused registration fails the run unless the program catches it: %s", async (_, caught, code) => {
  const body = `const refused = new pulumi.CustomResource("builtin:index:File", "a", {}, { customTimeouts: { create: "soon" } });
    exports.why = ${caught};`;
  const { outputs, errors } = await project({ "index.ts": PRELUDE + body }).json(["up", "--yes"], { code });
  expect(code === 0 ? outputs.why : errors[0].message).toContain("not a duration");
});

test("a transform may keep, add to or drop a long list of dependencies that others share", async () => {
  const site = project(
    builtinProgram(`const file = (name, options) => new File(name, { path: name, content: "" }, options);
      const [parent, extra] = [new cairn.ComponentResource("my:index:Group", "group"), file("extra")];
      for (let n = 0; n < 20; n++) file("member" + n, { parent });
      const edits = {
        untouched: () => undefined,
        kept: ({ props, opts }) => ({ props, opts: cairn.mergeOptions(opts, { protect: false }) }),
        added: ({ props, opts }) => (opts.dependsOn.push(extra), { props, opts }),
        swapped: ({ props, opts }) => ({ props, opts: { ...opts, dependsOn: opts.dependsOn.with(0, extra) } }),
        dropped: ({ props, opts }) => ({ props, opts: { ...opts, dependsOn: undefined } }),
      };
      for (const [name, edit] of Object.entries(edits)) file(name, { dependsOn: parent, transforms: [edit, edits.kept] });`),
  );
  await site.ok(["up", "--yes"]);
  const found = {};
  for (const name of ["untouched", "kept", "added", "swapped", "dropped"]) {
    const { dependencies } = await site.json(["state", "show", name]);
    found[name] = [dependencies.length, dependencies.some((urn) => urn.endsWith("::extra"))];
  }
  expect(found).toEqual({
    untouched: [20, false],
    kept: [20, false],
    added: [21, true],
    swapped: [20, true],
    dropped: [0, false],
  });
});
