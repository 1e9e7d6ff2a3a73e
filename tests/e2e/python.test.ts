import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { venv } from "../support/packages.ts";
import { actions, projects } from "../support/project.ts";
import { pluginPath, suiteNeeding, tools } from "../support/tools.ts";

const project = projects();
const PRELUDE = `import os, sys, signal, pulumi
def file(name, content, **options):
    props = {"path": name, "content": content, "sha256": None}
    return pulumi.CustomResource("builtin:index:File", name, props, pulumi.ResourceOptions(**options))
`;

function python(program, files = {}) {
  const app = project({ "cairn.yaml": "name: test\nruntime: python\n", "__main__.py": PRELUDE + program, ...files });
  symlinkSync(venv, app.path("venv"));
  return app;
}

suiteNeeding([join(venv, "packages.txt"), pluginPath], "a Python program", () => {
  test("deploys a secret, a component and a Terraform resource, plans no change, and is destroyed", async () => {
    const app = python(
      `
from site_parts import Site
pet = pulumi.CustomResource("random:index/pet:Pet", "pet", {"length": 2})
word = pulumi.Config().require_secret("word")
site = Site("site", pulumi.Output.concat(pet.id, " ", word), file)
pulumi.export("pet", pet.id)
pulumi.export("word", word)
open("runs", "a").write("x")
`,
      {
        "cairn.yaml": "name: test\nruntime: python\nproviders:\n  random: hashicorp/random\n",
        "site_parts.py": `import pulumi
class Site(pulumi.ComponentResource):
    def __init__(self, name, content, file):
        super().__init__("test:index:Site", name)
        self.register_outputs({"digest": file("page", content, parent=self).sha256})
`,
      },
    );
    await app.ok(["config", "set", "word", "hunter2-hunter2", "--secret"]);
    const { outputs } = await app.json(["up", "--yes"]);
    expect(outputs).toEqual({ pet: expect.stringMatching(/^\w+-\w+$/), word: "[secret]" });
    expect(app.read("page")).toBe(`${outputs.pet} hunter2-hunter2`);
    const state = (await app.ok(["stack", "export"])).stdout;
    expect(state).toContain("test:index:Site$builtin:index:File::page");
    expect(state).not.toContain("hunter2");
    await app.ok(["plan", "--detailed-exitcode"]);
    const runs = app.read("runs");
    expect(actions(await app.json(["destroy", "--yes"]))).toMatchObject({ page: "delete", pet: "delete" });
    expect([app.exists("page"), app.read("runs")]).toEqual([false, runs]);
  });

  test("plans no change for an output that is absent", async () => {
    const app = python(`
first = pulumi.CustomResource("builtin:index:File", "a", {"path": "a", "content": "a", "mode": None})
file("b", first.mode.apply(str))
`);
    await app.ok(["up", "--yes"]);
    expect(app.read("b")).toBe("None");
    await app.ok(["plan", "--detailed-exitcode"]);
  });

  test("that exits early, is killed or throws deletes nothing, and keeps the stack's outputs", async () => {
    // The fault comes only in the real run, once a plan that deletes the file has been approved.
    const app = python(`
fault = os.environ.get("FAULT")
if fault and not pulumi.runtime.is_dry_run(): exec(fault)
if not fault: pulumi.export("digest", file("kept", "text").sha256)
`);
    const { outputs } = await app.json(["up", "--yes"]);
    const faults = {
      "sys.exit(0)": /exited with code 0 before/,
      "os.kill(os.getpid(), signal.SIGKILL)": /SIGKILL/,
      "1 / 0": /__main__.py", line 7[\s\S]*ZeroDivisionError/,
    };
    for (const [FAULT, message] of Object.entries(faults)) {
      expect((await app.error(["up", "--yes"], { env: { FAULT } })).message).toMatch(message);
      expect(app.read("kept")).toBe("text");
      expect((await app.ok(["output", "digest"])).stdout.trim()).toBe(outputs.digest);
    }
  });

  test("of a Pulumi project runs pulumi.dynamic and hooks, in the directory of main", async () => {
    const app = python("", {
      "cairn.yaml": null,
      "Pulumi.yaml": "name: test\nmain: infra\nruntime:\n  name: python\n  options:\n    virtualenv: venv\n",
      "infra/__main__.py": `import pulumi
from pulumi.dynamic import CreateResult, Resource, ResourceProvider
class Notes(ResourceProvider):
    def create(self, props):
        open("note", "w").write(props["text"])
        return CreateResult("note", {})
made = pulumi.ResourceHook("made", lambda args: open("hooked", "w").write(args.id) and None)
class Note(Resource): pass
Note(Notes(), "note", {"text": "hello"}, pulumi.ResourceOptions(hooks=pulumi.ResourceHookBinding(after_create=[made])))
`,
    });
    await app.ok(["stack", "new", "dev"]);
    await app.ok(["up", "--yes"]);
    expect([app.read("infra/note"), app.read("infra/hooked")]).toEqual(["hello", "note"]);
  });

  test("names what is missing: the environment, or the package in it", async () => {
    const app = python("", { "cairn.yaml": "name: test\nruntime: { name: python, options: { virtualenv: gone } }\n" });
    expect(await app.error(["plan"])).toMatchObject({
      code: "runtime_missing",
      message: expect.stringContaining("gone"),
    });
    app.write({ "cairn.yaml": "name: test\nruntime: python\n" });
    const env = { PULUMI_PYTHON_CMD: join(tools, "conda/bin/python") };
    expect(await app.error(["plan"], { env })).toMatchObject({
      code: "sdk_missing",
      hint: expect.stringContaining("pip"),
    });
    expect((await app.error(["plan", "--sdk", "embedded"])).code).toBe("usage");
  });
});
