import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020";
import { COMMANDS } from "../../lib/cli/commands.ts";
import { route } from "../../lib/cli/route.ts";
import { compiled, projects } from "../support/project.ts";
import { pluginPath, root, suiteNeeding } from "../support/tools.ts";

const project = projects();

/** The published schema lets later releases add fields. Here it is closed, so that it must name all of today's. */
const schema = JSON.parse(readFileSync(join(root, "docs/cairn.schema.json"), "utf8"), (_, value) =>
  value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value,
);
const ajv = new Ajv({ allErrors: true, allowUnionTypes: true }).addSchema(schema, "cairn");

function expectToFit(name, document) {
  const fits = ajv.getSchema(`cairn#/$defs/${name}`);
  expect(fits, `the schema defines ${name}`).toBeDefined();
  fits(document);
  expect(fits.errors, `${name}: ${JSON.stringify(document).slice(0, 2000)}`).toBeNull();
}

const FILES = {
  "index.ts": `import * as cairn from "cairn";
    import { Command, File, Password } from "cairn/builtin";
    const edition = new cairn.Config().get("edition") ?? "1";
    const group = new cairn.ComponentResource("test:index:Group", "group");
    const password = new Password("password", { length: 20, keepers: { edition } }, { parent: group });
    new File("env", { path: "env", content: password.result }, { ignoreChanges: ["mode"] });
    new File("name" + edition, { path: "named", content: "x" });
    const list = new Command("list", { create: edition === "bad" ? "exit 3" : "echo a", triggers: [edition] });
    list.stdout.apply((name) => new File(name, { path: name, content: "" }));
    console.log("printed");
    cairn.log.warn("warned", password);
    export const result = password.result;`,
  "query.ts": "export const answer = 42;",
  "one.test.ts": 'import { expect, test } from "bun:test"; test("adds", () => expect(1 + 1).toBe(2));',
  found: "found",
  "own/main.tf": 'output "a" { value = 1 }',
};

const LINES = `
  config set token --secret long-enough-value
  config set edition 1
  config get edition
  config ls
  config rm token
  plan
  up --yes
  output
  graph
  plan -c edition=2
  state ls --all
  state show *
  state show env
  state mv env settings
  state protect settings
  state unprotect settings
  state taint settings
  state untaint settings
  state rm settings
  state repair
  stack restore
  import builtin:index:File found found
  refresh --yes
  recover
  stack new other
  stack ls
  state move found --to other
  stack rename another -s other
  state move found --to dev -s another
  stack rm another
  stack history
  stack log
  stack diff 2
  stack accept
  stack copy --to copy
  secrets add-key --key-file key
  secrets rotate
  secrets ls
  invoke builtin:index:readFile --args {"path":"found"}
  query query.ts
  provider add hashicorp/random
  module add ./own
  module ls
  provider install
  provider ls
  provider docs random
  provider docs random.Password
  provider mirror mirror
  licences
  cache prune
  doctor
  completion fish`;

suiteNeeding([pluginPath], "the published JSON Schema", () => {
  test("describes every command's document, and every event", async () => {
    const site = project(FILES);
    const seen = new Set();
    const events = new Set();
    async function check(line, options = {}) {
      const args = line.trim().split(" ");
      const { name } = route(args).entry;
      const document = await site.json([...args, "--events", site.path("events")], options);
      expectToFit(name === "diff" ? "bundle-diff" : name.replace(" ", "-"), document);
      seen.add(name);
      for (const text of site.read("events").split("\n").slice(0, -1)) {
        expectToFit("event", JSON.parse(text));
        events.add(JSON.parse(text).event);
      }
      return document;
    }

    for (const line of LINES.trim().split("\n")) await check(line);
    site.write({ named: null });
    expect((await check("up --yes -c edition=bad", { code: 1 })).drift).toHaveLength(1);
    await check("console", { stdin: "ls\nnonsense\n", code: 1 });
    await check("stack import - --backend imported", { stdin: JSON.stringify(await check("stack export")) });
    await check("provider serve missing.ts", { code: 1 });
    // These need the executable, also when the rest runs under Deno.
    await check("test", compiled);
    await check("bundle --out bundled --release 1", compiled);
    await check("manifest", { command: [site.path("bundled")] });
    await check("bundle --out update --base bundled --release 2", compiled);
    await check("upgrade update --base bundled --out upgraded");
    for (const line of ["verify update --base bundled", "diff bundled upgraded", "extract upgraded extracted"])
      await check(line);
    await check("destroy --yes");
    site.write({ "new/README": "" });
    await check("init -C new");

    expect([...seen].sort()).toEqual(COMMANDS.map(({ name }) => name).sort());
    expect([...events].sort()).toEqual([
      "log",
      "phase",
      "planned",
      "print",
      "step-failed",
      "step-finished",
      "step-started",
    ]);
    expectToFit("failure", await site.json(["nonsense"], { code: 1 }));
    expectToFit("help", await site.json(["plan", "--help"]));
    expectToFit("version", await site.json(["--version"]));
  }, 300_000);
});
