import { expect, test } from "bun:test";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { directories, projects } from "../support/project.ts";
import { attribute, fakes, ID, path } from "../terraform/fake-provider.ts";

const project = projects();
const directory = directories();
const fake = fakes();

test("an apply plans again, and makes no change if a known value or the action is not the approved one", async () => {
  const thing = await fake([ID, attribute("name", "string"), attribute("size", "number", { computed: true })]);
  await thing.provider.close();
  const mirror = directory();
  const folder = join(mirror, "registry.terraform.io/test/fake/1.0.0", THIS_PLATFORM);
  mkdirSync(folder, { recursive: true });
  symlinkSync(thing.binary, join(folder, "terraform-provider-fake_v1.0.0"));
  const program = `import * as cairn from "cairn";
    import * as fake from "cairn/providers/fake";
    new fake.Thing("thing", { name: new cairn.Config().get("name") ?? "a" });`;
  const projectFile = "name: test\nproviders:\n  fake: { source: test/fake }\n";
  const app = project({ "cairn.yaml": projectFile, "index.ts": program }, { CAIRN_PLUGIN_PATH: mirror });
  const planning = (size, requiresReplace = []) => {
    thing.on.plan = (_, { state }) => ({ state: { ...state, size }, requiresReplace });
  };
  const applies = () => thing.methods().filter((method) => method === "apply").length;

  planning(1);
  await app.ok(["plan", "--out", "create.plan"]);
  planning(2);
  expect((await app.json(["up", "--plan", "create.plan"], { code: 1 })).errors).toMatchObject([
    { code: "provider_inconsistent", message: expect.stringContaining("size") },
  ]);
  expect(applies()).toBe(0);

  await app.ok(["up", "--yes"]);
  expect((await app.json(["plan", "-c", "name=b", "--out", "update.plan"])).summary.update).toBe(1);
  planning(2, [path("name")]);
  expect((await app.ok(["up", "--plan", "update.plan"], { code: 1 })).stderr).toContain("now wants a replacement");
  expect(applies()).toBe(1);
});
