import { expect, test } from "bun:test";
import { storedText } from "../support/leaks.ts";
import { actions, compiled, executable, projects } from "../support/project.ts";
import { pluginPath, suiteNeeding } from "../support/tools.ts";
import { tsc } from "../support/tsc.ts";

const project = projects();

const MODULE = `
  variable "first_input" { default = "default" }
  variable "second_input" { default = null }
  resource "terraform_data" "first" { input = var.first_input }
  resource "terraform_data" "second" { input = var.second_input }
  module "inner" { source = "./inner" }
  output "first_output" { value = terraform_data.first.output }
  output "inner_keys" { value = { snake_key = length(var.first_input) } }`;

const program = (body) => ({
  "index.ts": `import * as cairn from "cairn";\nimport { Command, Password } from "cairn/builtin";\nimport * as m from "cairn/modules/m";\n${body}`,
});

const withModule = (body, more = {}) =>
  project({
    "cairn.yaml": "name: test\nmodules:\n  m: ./m\n",
    "m/main.tf": MODULE,
    "m/inner/main.tf": 'resource "terraform_data" "deep" {}',
    ...program(body),
    ...more,
  });

suiteNeeding([executable, pluginPath], "a module in a TypeScript program", () => {
  test("a plan names the alias for a renamed Module, and a moved block for a resource renamed in it", async () => {
    const site = withModule('new m.Module("old", {});');
    await site.ok(["up", "--yes"]);
    site.write(program('new m.Module("new", {});'));
    const { renames } = await site.json(["plan"]);
    expect(renames.map(({ needs, aliases }) => `${needs} ${aliases}`)).toEqual(
      Array(3).fill('module-alias aliases: [{ name: "old" }]'),
    );
    site.write(program(`new m.Module("new", {}, { ${renames[0].aliases} });`));
    expect((await site.json(["up", "--yes"])).summary).toMatchObject({ create: 0, delete: 0 });
    site.write({ "m/inner/main.tf": 'resource "terraform_data" "deeper" {}' });
    expect((await site.ok(["plan"])).stdout).toContain("looks like a rename. To keep the object, add a moved block.");
  });

  test("the example deploys, and has editor types and help", async () => {
    const site = project("terraform-module");
    expect((await site.json(["up", "--yes"])).outputs).toEqual({ pages: ["public/index.html"] });
    expect(site.read("hosts")).toMatch(/^10\.0\.0\.5 \w+-\w+\n$/);
    expect((await site.json(["state", "show", 'docs.page["index"]'])).inputs.filePermission).toBe("0644");
    const { help } = await site.json(["provider", "docs", "site"]);
    expect(help.inputs[0]).toMatchObject({
      name: "outputDir",
      required: true,
      description: "Where the pages are written.",
    });

    await site.ok(["provider", "install"]);
    site.write({
      "wrong.ts": `import * as site from "cairn/modules/site";
        new site.Module("a", {});
        new site.Module("b", { outputDir: "x", pages: { p: { title: 1 } } });
        new site.Module("c", { outputDir: "x" }).page_paths;`,
    });
    expect((await tsc(site)).errors.map((line) => /^[\w.]+\(\d+/.exec(line)?.[0])).toEqual([
      "wrong.ts(2",
      "wrong.ts(3",
      "wrong.ts(4",
    ]);
  });

  test("a map of strings takes numbers and booleans, in the editor and in a run", async () => {
    const site = project({
      "cairn.yaml": "name: test\nmodules:\n  m: { source: ./m }\n",
      "m/main.tf": 'variable "rule" { type = map(string) }\noutput "rule" { value = var.rule }',
      "index.ts": `import * as m from "cairn/modules/m";
        export const { rule } = new m.Module("a", { rule: { port: 80, enabled: true } });`,
    });
    await site.ok(["provider", "install"]);
    expect((await tsc(site)).errors).toEqual([]);
    expect((await site.json(["plan"])).outputs).toEqual({ rule: { port: "80", enabled: "true" } });
  });

  test("two instances use each other's outputs, and a partly unknown input has a length", async () => {
    const site = withModule(`
      const [later, resolve] = cairn.deferredOutput();
      const a = new m.Module("a", { firstInput: ["x", new Command("c", { create: "echo y" }).stdout], secondInput: later });
      const b = new m.Module("b", { secondInput: a.firstOutput });
      resolve(b.firstOutput);
      export const [keys, first] = [a.innerKeys, a.firstOutput];`);
    expect((await site.json(["plan"])).outputs).toEqual({ keys: { snake_key: 2 }, first: "[unknown]" });
    expect(await site.json(["up", "--yes"])).toMatchObject({ round: 1, outputs: { first: ["x", "y"] } });
    const second = await site.json(["state", "show", "a.second"]);
    expect(second.outputs.output).toBe("default");
    expect(second.dependencies).toEqual([expect.stringMatching(/::b\.first$/)]);
  });

  test("protect, --target, ignoreChanges and aliases reach the resources inside", async () => {
    const site = withModule('new m.Module("a", {}, { protect: true });');
    await site.ok(["up", "--yes"]);
    const refused = await site.json(["destroy", "--yes"], { code: 1 });
    expect(refused.errors.map(({ code, urn }) => `${code} ${urn.split("::").at(-1)}`).sort()).toEqual(
      ["a", "a.first", "a.inner", "a.inner.deep", "a.second"].map((name) => `protected ${name}`),
    );

    site.write(program('new m.Module("a", { firstInput: "1", secondInput: "2" }, { protect: true });'));
    expect(actions(await site.json(["plan", "--target", "a.second"]))).toMatchObject({
      "a.first": "skipped",
      "a.second": "update",
    });

    for (const option of ["transforms", "transformations"]) {
      const ignoring = `({ name, props, opts }) => name.endsWith(".first") ? { props, opts: { ...opts, ignoreChanges: ["input"] } } : undefined`;
      site.write(
        program(
          `new m.Module("b", { firstInput: "1", secondInput: "2" }, { aliases: [{ name: "a" }], ${option}: [${ignoring}] });`,
        ),
      );
      expect(actions(await site.json(["plan"]))).toEqual({
        "b.first": "same",
        "b.second": "update",
        "b.inner.deep": "same",
      });
    }
  });

  test("dependsOn holds in both directions, and a secret stays one", async () => {
    const site = withModule(`
      const password = new Password("p", { length: 24 });
      const a = new m.Module("a", { firstInput: password.result }, { dependsOn: new Command("before", { create: "true" }) });
      new Command("after", { create: "true" }, { dependsOn: a });
      export const word = a.firstOutput;`);
    expect((await site.json(["up", "--yes"])).outputs).toEqual({ word: "[secret]" });
    expect(storedText(site.path(".cairn"))).not.toContain(
      (await site.ok(["output", "word", "--show-secrets"])).stdout.trim(),
    );
    const needs = async (name) =>
      (await site.json(["state", "show", name])).dependencies.map((urn) => urn.split("::").at(-1)).sort();
    expect(await needs("a.inner.deep")).toEqual(["before"]);
    expect(await needs("after")).toEqual(["a.first", "a.inner.deep", "a.second"]);
  });

  test("it uses the project's provider of the same source, and the instances that it is given", async () => {
    const site = withModule(
      `import * as nothing from "cairn/providers/nothing";
       const [one, two] = [new nothing.Provider("one"), new nothing.Provider("two")];
       new m.Module("a", {}, { providers: [one], providerAliases: { "null.peer": two } });`,
      {
        "cairn.yaml": "name: test\nproviders:\n  nothing: hashicorp/null\nmodules:\n  m: ./m\n",
        "m/main.tf": `terraform {
            required_providers {
              null = { source = "registry.terraform.io/hashicorp/null", configuration_aliases = [null.peer] }
            }
          }
          resource "null_resource" "own" {}
          resource "null_resource" "peer" { provider = null.peer }`,
      },
    );
    await site.ok(["up", "--yes"]);
    const { resources } = await site.json(["stack", "export", "--format", "tfstate"]);
    expect(resources.map(({ module, name, provider }) => [module, name, provider.split(".").at(-1)])).toEqual([
      ["module.a", "own", "one"],
      ["module.a", "peer", "two"],
    ]);
  });

  test("a fault names the program's line or the module's", async () => {
    const site = withModule('new m.Module("a", { first_input: 1 });');
    expect(await site.error(["plan"])).toMatchObject({
      at: expect.stringMatching(/^index.ts:4/),
      hint: 'Did you mean "firstInput"?',
    });
    site.write(program('new m.Module("a", { firstInput: true });'));
    expect(await site.error(["plan"])).toMatchObject({
      at: expect.stringMatching(/^m\/main.tf:8/),
      message: expect.stringMatching(/^in module "a": /),
    });
    site.write({ "m/more.tf": "locals {\n a = var.x\n b = local.y\n}" });
    expect((await site.json(["plan"], { code: 1 })).errors.map(({ at }) => at)).toEqual([
      "m/more.tf:2:6",
      "m/more.tf:3:6",
    ]);
  });

  test("a module that is removed from the program does not run its destroy provisioners", async () => {
    const provisioned =
      'resource "terraform_data" "a" {\n provisioner "local-exec" {\n when = destroy\n command = "touch ran"\n}\n}';
    const site = withModule('new m.Module("a");', { "m/main.tf": provisioned });
    await site.ok(["up", "--yes"]);
    site.write(program(""));
    expect((await site.json(["up", "--yes"])).summary.delete).toBe(1);
    expect(site.exists("ran")).toBe(false);
  });

  test("cairn test runs it against mocks", async () => {
    const site = withModule('export const a = new m.Module("a", { firstInput: "given" });', {
      "index.test.ts": `import { expect, test } from "bun:test";
        import * as cairn from "cairn";
        import { upper } from "cairn/hcl";
        test("output", async () => {
          await cairn.runtime.setMocks({ newResource: ({ inputs }) => ({ id: "id", state: { output: inputs.input } }), call: () => ({}) });
          const { a } = await import("./index.ts");
          expect(upper(await new Promise((resolve) => a.firstOutput.apply(resolve)))).toBe("GIVEN");
        });`,
    });
    await site.ok(["test"], compiled);
  });
});
