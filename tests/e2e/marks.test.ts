/**
 * A value is marked secret when it flows from a secret. A value that only contains a secret's text is masked in what
 * is printed and encrypted in what is stored, but a shared word alone must not mark it.
 */
import { expect, setDefaultTimeout, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { filesIn } from "../state/support.ts";
import { leaksIn, storedText } from "../support/leaks.ts";
import { actions, builtinProgram, directories, projects } from "../support/project.ts";
import { projectFileWith } from "../support/terraform.ts";
import { pluginPath, root, suiteNeeding } from "../support/tools.ts";

setDefaultTimeout(240_000);
const project = projects();
const directory = directories();
const SEED = Number(process.env.CAIRN_SECRETS_SEED ?? 1);

/** Passwords with letters and digits at both ends, by which they are recognised under any escaping, and marks between. */
function passwords(count) {
  const from = (characters, length) =>
    fc.string({ unit: fc.constantFrom(...characters), minLength: length, maxLength: length });
  const plain = from("abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789", 10);
  const whole = fc.tuple(plain, from("!\"#$%&'()*+,/:;<=>?@[\\]^`{|}~é ", 5), plain);
  return fc.sample(fc.noBias(whole), { seed: SEED, numRuns: count }).map((parts) => parts.join(""));
}
const endsOf = (password) => [password.slice(0, 10), password.slice(-10)];

const ECHO = `import { defineProvider } from "cairn/provider";
  let password;
  const forms = () => ({
    url: Object.assign(new URL("db://ann@host"), { password }).href,
    query: "?" + new URLSearchParams({ password }),
    json: JSON.stringify({ password }),
    header: "Basic " + Buffer.from("ann:" + password).toString("base64"),
  });
  export default defineProvider({
    configure: (config) => void (password = config.password),
    resources: {
      Login: {
        async create({ fail }) {
          console.log("sending", forms());
          if (fail) throw new Error("refused " + Object.values(forms()).join(" "));
          return { id: forms().url, outs: forms() };
        },
        async delete() {},
      },
    },
  });`;

test("generated passwords, planted by every route, are in nothing that is stored or printed", async () => {
  const [given, applied, field, credential, pasted, imported, ...more] = passwords(14);
  const key = fc.sample(fc.noBias(fc.base64String({ minLength: 64, maxLength: 64 })), { seed: SEED, numRuns: 26 });
  const out = directory();
  const site = project(
    {
      "cairn.yaml": "name: test\nproviders: { echo: ./echo.ts }\n",
      "echo.ts": ECHO,
      ...builtinProgram(`import * as echo from "cairn/providers/echo";
        const config = new cairn.Config();
        const file = (name, content) => new File(name, { path: process.env.OUT + "/" + name, content });
        file("given", config.requireSecret("given"));
        config.requireSecret("applied").apply((text) => void file("applied", "is " + text));
        file("field", config.requireObject("database").password);
        file("pasted", "nothing yet");
        const login = new echo.Login("default", {});
        export const url = login.url;
        for (const [n, password] of config.requireObject("more").entries())
          new echo.Login("more" + n, {}, { provider: new echo.Provider("p" + n, { password }) });
        config.requireSecret("given").apply((text) => console.log(encodeURIComponent(text), JSON.stringify(text)));
        const step = config.get("step");
        if (step === "provider") new echo.Login("failing", { fail: true });
        if (step === "command") new Command("failing", { create: 'cat "$OUT/key" >&2; exit 1' });`),
    },
    { OUT: out, CAIRN_PASSPHRASE: "p" },
  );
  const secrets = { given, applied, pasted, imported, "echo:password": credential, key: key.join("\n") };
  secrets.database = JSON.stringify({ name: "orders", password: field });
  secrets.more = JSON.stringify(more);
  const seen = [];
  const run = async (args, options) => {
    const { stdout, stderr } = await site.ok([...args, "--events", "events.jsonl"], options);
    seen.push([args.join(" "), stdout + stderr], ...Object.entries(filesIn(site.dir)));
    return stdout;
  };
  for (const [name, stdin] of Object.entries(secrets)) await run(["config", "set", name, "--secret"], { stdin });
  await run(["plan", "--out", "saved"]);
  await run(["up", "--plan", "saved"]);
  await run(["plan", "--detailed-exitcode"]);
  expect(readFileSync(join(out, "applied"), "utf8")).toBe(`is ${applied}`);

  await Promise.all(
    Object.entries({ pasted: `see ${pasted}`, imported, key: secrets.key }).map(([name, text]) =>
      Bun.write(join(out, name), text),
    ),
  );
  await run(["refresh", "--yes"]);
  const code = await run(["import", "builtin.File", "imported", join(out, "imported")]);
  site.write({ "more.ts": code, "index.ts": `${site.read("index.ts")}\nawait import("./more.ts");` });
  expect(actions(JSON.parse(await run(["up", "--yes", "--json"])))).toEqual({ pasted: "update" });
  expect(readFileSync(join(out, "imported"), "utf8")).toBe(imported);
  for (const step of ["provider", "command"]) await run(["up", "--yes", "-c", `step=${step}`], { code: 1 });
  for (const line of [
    "output",
    "state ls",
    "state show *",
    "stack export",
    "stack log --json",
    "plan --destroy --json",
    "destroy --yes",
  ])
    await run(line.split(" "));
  seen.push(["the history", storedText(site.path(".cairn/state"))]);
  const planted = [given, applied, field, credential, pasted, imported, ...more].flatMap(endsOf);
  expect(leaksIn(seen, [...planted, ...key])).toEqual([]);
});

test("plain values that share a word with a secret stay readable, and change nothing", async () => {
  const site = project(
    builtinProgram(`const config = new cairn.Config();
      const database = config.getSecretObject("database");
      if (database) new Password("holder", { keepers: database });
      const tag = config.get("tag") ?? "1.0";
      export const image = new File("image", { path: "image", content: "registry/checkout:" + tag }).content;
      export const path = new Directory("data", { path: "data-warehouse" }).path;`),
  );
  await site.ok(["up", "--yes"]);
  await site.ok(["config", "set", "unread", "warehouse", "--secret"]);
  await site.ok(["plan", "--detailed-exitcode"]);
  await site.ok(["config", "set", "database", '{"name":"checkout"}', "--secret"]);
  expect(actions(await site.json(["up", "--yes"]))).toEqual({ holder: "create" });
  expect((await site.ok(["plan", "-c", "tag=1.1"])).stdout).toMatch(
    /content: "registry\/.*:1\.0" → "registry\/.*:1\.1"/,
  );
  const keyless = { env: { CAIRN_HOME: directory() } };
  expect(await site.json(["output"], keyless)).toEqual({ image: "registry/checkout:1.0", path: "data-warehouse" });
});

test("a failing command's reason is shown from either stream, unless that stream is secret", async () => {
  const failing = (options) =>
    builtinProgram(
      `new Command("c", { create: "echo on-$((1+1))-out; echo on-$((1+1))-err >&2; false" }, ${options});`,
    );
  const site = project(failing("{}"));
  expect((await site.error(["up", "--yes"])).message).toEndWith("on-2-out\non-2-err");
  site.write(failing('{ additionalSecretOutputs: ["stderr"] }'));
  expect((await site.error(["up", "--yes"])).message).toEndWith(":\non-2-out");
});

test("a secret number that is copied to an output is hidden, and so is a short password in a URL", async () => {
  const site = project(
    builtinProgram(`const config = new cairn.Config();
      export const pin = config.requireNumber("pin");
      export const url = "db://u:" + config.require("word") + "@h";`),
  );
  await site.ok(["config", "set", "pin", "48151623", "--secret"]);
  await site.ok(["config", "set", "word", "hunter2", "--secret"]);
  expect((await site.json(["up", "--yes"])).outputs).toEqual({ pin: "[secret]", url: "[secret]" });
  expect(storedText(site.path(".cairn/state"))).not.toMatch(/48151623|hunter2/);
});

test("an output that only gains its mark is a change in the plan", async () => {
  const site = project(builtinProgram('export const a = "some text";'));
  await site.ok(["up", "--yes"]);
  site.write(builtinProgram('export const a = cairn.secret("some text");'));
  expect((await site.json(["plan", "--detailed-exitcode"], { code: 2 })).outputDiff).toMatchObject([
    { path: ["a"], before: "[secret]" },
  ]);
});

test("a stack reference needs the other stack's key only for a secret output that it uses", async () => {
  const site = project(
    builtinProgram(`const other = cairn.getStack() === "dev" ? undefined : new cairn.StackReference("dev");
      export const plain = other?.getOutput(new cairn.Config().require("read")) ?? "visible";
      export const hidden = other ? "none" : cairn.secret("correct horse");`),
  );
  await site.ok(["up", "--yes"], { env: { CAIRN_PASSPHRASE: "of dev" } });
  await site.ok(["stack", "new", "app"]);
  expect((await site.json(["up", "--yes", "-s", "app", "-c", "read=plain"])).outputs.plain).toBe("visible");
  expect((await site.error(["up", "--yes", "-s", "app", "-c", "read=hidden"])).code).toBe("key_missing");
});

suiteNeeding([pluginPath], "with Terraform's providers", () => {
  test("of a data source, only the sensitive attribute is secret", async () => {
    const site = project({
      "cairn.yaml": projectFileWith("local"),
      "note.txt": "Jd5s9Ht3Lq6wYe2m",
      "index.ts": `import * as local from "cairn/providers/local";
        const found = local.getSensitiveFileOutput({ filename: "note.txt" });
        export const [name, content] = [found.filename, found.content];`,
    });
    expect((await site.json(["up", "--yes"])).outputs).toEqual({ name: "note.txt", content: "[secret]" });
  });

  test("a mark that the first release gave for a matching word is dropped in a plan, and no object changes", async () => {
    const fixture = (name) => readFileSync(join(root, "tests/fixtures/marks-2", name));
    const site = project(
      {
        "cairn.yaml": projectFileWith("random"),
        "cairn.dev.yaml": fixture("cairn.dev.yaml"),
        ".cairn/state/test/dev/snapshot.jsonl": fixture("snapshot.jsonl"),
        settings: "plain",
        ...builtinProgram(`import * as random from "cairn/providers/random";
          new File("settings", { path: "settings", content: "plain" });
          new random.Pet("database", { keepers: new cairn.Config().requireSecretObject("database") });
          export const image = new random.Id("deploy", { byteLength: 4, keepers: { image: "registry/checkout:1.0" } }).keepers.image;`),
      },
      { CAIRN_PASSPHRASE: "fixture" },
    );
    const { changes } = await site.json(["up", "--yes", "--events", "events"]);
    expect(changes).toMatchObject([{ name: "deploy", action: "update", reasonKind: "secrecy", diff: [] }]);
    expect(site.read("events")).not.toContain("step-started");
    expect((await site.ok(["output", "image"])).stdout).toBe("registry/checkout:1.0\n");
    await site.ok(["plan", "--detailed-exitcode"]);
  });
});

test("a map is secret if the program uses a secret as one of its keys", async () => {
  const token = "Tr0ub4dorXyz";
  const site = project(builtinProgram(`export const users = { [new cairn.Config().require("token")]: "ann" };`));
  await site.ok(["config", "set", "token", token, "--secret"]);
  await site.ok(["up", "--yes"]);
  expect(await site.json(["output"])).toEqual({ users: "[secret]" });
  expect(storedText(site.path(".cairn/state"))).not.toContain(token);
  expect((await site.ok(["plan", "--terraform-json"])).stdout).not.toContain(token);
});

test("another stack's secret that the program takes as a plain value is marked again, with its digest", async () => {
  const site = project(builtinProgram('export const hidden = cairn.secret("correct horse");'));
  await site.ok(["up", "--yes"]);
  await site.ok(["stack", "new", "app"]);
  site.write(
    builtinProgram(`const { secretValue } = await new cairn.StackReference("dev").getOutputDetails("hidden");
      export const copy = secretValue;
      export const digest = new File("f", { path: "f", content: secretValue }).sha256;`),
  );
  await site.ok(["up", "--yes", "-s", "app"]);
  expect(await site.json(["output", "-s", "app"])).toEqual({ copy: "[secret]", digest: "[secret]" });
});

test("a plan warns of a secret in a new resource's name, which is stored readable", async () => {
  const site = project(builtinProgram('new Password("for-" + new cairn.Config().require("token"), {});'));
  await site.ok(["config", "set", "token", "q7Wd3xK9pLm2", "--secret"]);
  const { stderr } = await site.ok(["plan"]);
  expect(stderr).toContain("its name holds a secret");
  expect(stderr).not.toContain("q7Wd3xK9pLm2");
  await site.ok(["config", "set", "token", "warehouse"]);
  expect((await site.ok(["plan"])).stderr).toBe("");
});

test("an import ID and a replacement trigger that are secret are not shown or stored readable", async () => {
  const app = project({
    "cairn.yaml": "name: test\n",
    "planted-name": "text",
    "index.ts": `import * as cairn from "cairn";
      import { File } from "cairn/builtin";
      const options = { import: "planted-name", replacementTrigger: cairn.secret("planted-trigger") };
      new File("a", { path: cairn.secret("planted-name"), content: "text" }, options);`,
  });
  for (const setting of ["", "encrypt: all\n"]) {
    app.write({ "cairn.yaml": `name: test\n${setting}` });
    await app.ok(["up", "--yes"]);
    for (const command of ["state show a --json", "state show a", "stack export"])
      expect((await app.ok(command.split(" "))).stdout).not.toContain("planted");
    const stored = storedText(app.path(".cairn/state"));
    expect([stored.includes("builtin:index:File"), stored.includes("planted")]).toEqual([true, false]);
  }
  const { resources } = (await app.json(["stack", "export", "--show-secrets"])).deployment;
  expect(resources.at(-1).importID).toBe("planted-name");
});
