import { expect, test } from "bun:test";
import { actions, projects } from "../support/project.ts";

const project = projects();

const withProvider = (provider, program) =>
  project({
    "cairn.yaml": "name: test\nproviders:\n  lab: { source: ./lab.ts }\n",
    "lab.ts": `import * as cairn from "cairn"; import { defineProvider } from "cairn/provider"; import * as fs from "node:fs";\n${provider}`,
    "index.ts": programOf(program),
  });
const programOf = (text) => `import * as cairn from "cairn"; import * as lab from "cairn/providers/lab";\n${text}`;
const ids = async (app) =>
  (await app.json(["state", "ls"])).filter((each) => each.type.startsWith("lab:")).map((each) => each.id);

test("the example creates, updates, repairs, imports and deletes a user", async () => {
  const app = project("typescript-provider");
  const account = (login) => JSON.parse(app.read(`out/users/${login}.json`));
  expect((await app.json(["up", "--yes"])).outputs).toEqual({ token: "[secret]", hasRoot: false });
  const { token } = account("ann");
  expect((await app.ok(["output", "token", "--show-secrets"])).stdout.trim()).toBe(token);

  app.write({ "out/users/ann.json": JSON.stringify({ login: "ann", email: "changed@example.com", token }) });
  const repaired = await app.json(["up", "--yes"]);
  expect([repaired.drift.length, actions(repaired)]).toEqual([1, { ann: "update" }]);
  expect(account("ann")).toEqual({ login: "ann", email: "ann@example.com", token });

  app.write({
    "out/users/bob.json": JSON.stringify({ login: "bob", email: "b@example.com", token: "bobs-own-token" }),
  });
  const imported = await app.ok(["import", "users:index:User", "bob", "bob", "--yes"]);
  expect(imported.stdout).toContain('email: "b@example.com"');
  expect(imported.stdout + imported.stderr).not.toContain("bobs-own-token");

  app.write({ "index.ts": 'import { User } from "cairn/providers/users";\nnew User("x", { login: "X", email: "" });' });
  expect((await app.json(["plan"], { code: 1 })).errors).toMatchObject([
    { code: "invalid_input", message: "login: must be lower-case letters", at: expect.stringMatching(/^index.ts:2/) },
  ]);

  app.write({ "index.ts": "" });
  expect((await app.json(["destroy", "--yes", "--no-program"])).summary.delete).toBe(2);
  expect(app.exists("out/users/ann.json") || app.exists("out/users/bob.json")).toBe(false);
});

test("each instance has its own configuration, secrets stay secret, and a resource without update is replaced", async () => {
  const program = (size) => `
    const east = new lab.Provider("east", { region: "east" });
    const key = cairn.secret("hunter2-hunter2");
    const a = new lab.Box("a", { size: ${size}, key });
    const b = new lab.Box("b", { size: 1 }, { provider: east });
    export const seen = [a.region, b.region, a.keyLength, lab.whereSync().region, (await lab.where({}, { provider: east })).region];
    export const hidden = { key: a.key, made: a.made };`;
  const app = withProvider(
    `let region;
    setInterval(() => {}, 1000);
    export default defineProvider({
      async configure(config) { await new Promise((wake) => setTimeout(wake, 20)); region = config.region; },
      resources: { Box: {
        check: (olds, news, { seed }) => ({ inputs: { label: olds.label ?? seed.slice(0, 6), ...news } }),
        create(inputs, { name }) {
          fs.appendFileSync("calls", "create " + name + "\\n");
          cairn.log.warn("made in " + region);
          return { id: name, outs: { ...inputs, region, keyLength: inputs.key?.length, made: cairn.secret("made-up-here") } };
        },
        delete: (id) => fs.appendFileSync("calls", "delete " + id + "\\n"),
      } },
      functions: { where: () => ({ region }) },
    });`,
    program(1),
  );
  await app.ok(["plan", "-c", "lab:region=west", "--out", "saved"]);
  const { stdout, stderr } = await app.ok(["up", "--plan", "saved", "--json"]);
  expect(JSON.parse(stdout).outputs).toEqual({
    seen: ["west", "east", 15, "west", "east"],
    hidden: { key: "[secret]", made: "[secret]" },
  });
  expect(stderr).toContain("made in east");

  app.write({ "index.ts": programOf(program(2)), calls: "" });
  expect(actions(await app.json(["up", "--yes", "-c", "lab:region=west"]))).toEqual({ a: "replace" });
  expect(app.read("calls")).toBe("delete a\ncreate a\n");

  app.write({
    "index.ts": programOf('new lab.Box("b", {}, { provider: new lab.Provider("east") }); new lab.Box("a");'),
  });
  const { errors } = await app.json(["plan", "-c", 'pulumi:disable-default-providers=["lab"]'], { code: 1 });
  expect(errors).toMatchObject([{ code: "default_provider_disabled", urn: expect.stringMatching(/::a$/) }]);
});

test("whatever goes wrong in create, an object that exists is recorded", async () => {
  const app = withProvider(
    `export default defineProvider({ resources: { Box: {
      create({ fault }) {
        if (fault === "throw") throw new Error("no room");
        if (fault === "half") throw Object.assign(new Error("not healthy"), { id: "half", properties: { up: false } });
        if (fault === "value") return { id: "value", outs: { sizes: [1n] } };
        if (fault === "exit") process.exit(7);
      },
      update: () => ({ outs: { up: true } }),
    } } });`,
    'for (const fault of ["throw", "half", "value"]) new lab.Box(fault, { fault });',
  );
  const { errors } = await app.json(["up", "--yes", "--continue-on-error"], { code: 1 });
  const errorOf = (name) => errors.find((error) => error.urn.endsWith(`::${name}`));
  expect(errorOf("throw")).toMatchObject({ message: "no room", at: expect.stringMatching(/^lab.ts:4/) });
  expect(errorOf("half").message).toBe("not healthy");
  expect(errorOf("value").message).toContain("sizes[0]");
  expect((await ids(app)).sort()).toEqual(["half", "value"]);

  app.write({ "index.ts": programOf('for (const fault of ["half", "value"]) new lab.Box(fault, { fault });') });
  expect(actions(await app.json(["up", "--yes"]))).toEqual({ half: "update", value: "update" });

  app.write({ "index.ts": programOf('new lab.Box("exit", { fault: "exit" });') });
  expect((await app.error(["up", "--yes"])).message).toContain("exited with code 7");
  expect(await app.json(["recover"])).toMatchObject([{ name: "exit" }]);
  expect(await ids(app)).toHaveLength(2);
});

test.each([
  ["does not parse", "const = 1;", { code: "syntax_error", at: expect.stringMatching(/^lab.ts:2/) }],
  ["throws", 'throw new Error("no settings");', { message: "no settings", at: expect.stringMatching(/^lab.ts:2/) }],
  ["exports no provider", "export const a = 1;", { message: "lab.ts: its default export is not a provider" }],
  ["misspells a section", "export default { resorces: {} };", { hint: 'Did you mean "resources"?' }],
  [
    "has no create",
    "export default { resources: { Box: {} } };",
    { message: expect.stringContaining("Box needs a function as its create") },
  ],
  ["exits", "process.exit(0);", { code: "provider_start_failed" }],
])("a module that %s is named before the program runs", async (_, provider, error) => {
  const app = withProvider(provider, 'require("node:fs").writeFileSync("ran", "");');
  expect((await app.json(["plan"], { code: 1 })).errors).toMatchObject([error]);
  expect(app.exists("ran")).toBe(false);
});
