import { expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { filesIn, seeded } from "../state/support.ts";
import { leaksIn } from "../support/leaks.ts";
import { builtinProgram, directories, projects } from "../support/project.ts";
import { pluginPath, suiteNeeding } from "../support/tools.ts";
import { until } from "../support/until.ts";

setDefaultTimeout(180_000);
const makeProject = projects();
const directory = directories();

const PROVIDER = `
  import { existsSync, writeFileSync } from "node:fs";
  import { setTimeout as sleep } from "node:timers/promises";
  import { defineProvider } from "cairn/provider";
  let credential;
  export default defineProvider({
    async configure(config) { credential = config.credential; },
    resources: {
      Login: {
        async create({ token, fail, hang }) {
          console.log("logging in with", token, credential);
          if (fail) throw new Error("the token " + token + " was refused; sent " + btoa(token) + " and " + btoa("ann:" + token));
          if (hang) writeFileSync("hanging", ""), await sleep(600_000);
          return { id: "login/" + token, outs: { token, url: "https://ann:" + credential + "@db", issued: process.env.ISSUED } };
        },
        async delete() {},
      },
    },
  });`;

const PROGRAM = `
  import * as cairn from "cairn";
  import { Command, File, Password } from "cairn/builtin";
  import * as random from "cairn/providers/random";
  import * as local from "cairn/providers/local";
  import { Login } from "cairn/providers/auth";
  const config = new cairn.Config();
  const token = config.requireSecret("token");
  const login = new Login("login", { token }, { additionalSecretOutputs: ["issued"], replaceOnChanges: ["token"] });
  const builtin = new Password("builtin", { special: false });
  const generated = new random.Password("generated", { length: 24, special: false });
  const file = new File("file", { path: process.env.OUT + "/file", content: cairn.interpolate\`\${token}:\${builtin.result}\` });
  const copy = new local.File("copy", { filename: process.env.OUT + "/copy", content: generated.result });
  const echo = new Command("echo", { create: 'echo "$T"; printf %s "$T" | base64 >&2', env: { T: token } });
  token.apply((plain) => { console.log("printed", plain); cairn.log.warn("logged " + plain); });
  const step = config.get("step");
  if (step === "provider") new Login("failing", { token, fail: true });
  if (step === "command") new Command("failing", { create: 'echo "bad $T" >&2; exit 1', env: { T: token } });
  if (step === "program") token.apply((plain) => { throw new Error("thrown " + plain); });
  if (step === "hang") new Login("hanging", { token, hang: true });
  export const all = { id: login.id, url: login.url, issued: login.issued, stdout: echo.stdout, sha256: file.sha256, sha1: copy.id };
  export const passwords = [builtin.result, generated.result];`;

suiteNeeding([pluginPath], "secrets planted by every route", () => {
  test("are in no stored file and no printed text, plain or encoded", async () => {
    const [first, second, credential, issued, passphrase] = ["Qf3k", "Zr8m", "Wd5n", "Hy2c", "Lp7v"].map(
      (start) => `${start}9xT4bN6sJ1uE0aG`,
    );
    const providers =
      "{ auth: { source: ./auth.ts }, random: { source: hashicorp/random }, local: { source: hashicorp/local } }";
    const project = makeProject(
      { "cairn.yaml": `name: test\nproviders: ${providers}\n`, "auth.ts": PROVIDER, "index.ts": PROGRAM },
      { OUT: directory(), ISSUED: issued, CAIRN_PASSPHRASE: passphrase },
    );
    const seen = [];
    const keepFiles = () => seen.push(...Object.entries({ ...filesIn(project.dir), ...filesIn(project.home) }));
    const run = async (line, options) => {
      const { stdout, stderr } = await project.ok([...line.split(" "), "--events", "events.jsonl"], options);
      seen.push([line, stdout + stderr]);
      keepFiles();
    };
    await run("config set token --secret", { stdin: first });
    await run("config set auth:credential --secret", { stdin: credential });
    await run("plan --out first.plan");
    await run("plan --show first.plan --json");
    await run("up --plan first.plan");
    const before = await project.json(["output", "--show-secrets"]);
    expect(before.all).toMatchObject({ id: `login/${first}`, url: `https://ann:${credential}@db`, issued });
    await run("config set token --secret", { stdin: second });
    for (const line of ["plan --markdown", "plan --json --out second.plan", "up --yes"]) await run(line);
    for (const step of ["provider", "command", "program"]) await run(`up --yes -c step=${step}`, { code: 1 });
    for (const line of [
      "config ls",
      "output",
      "output --json",
      "state ls",
      "state show *",
      "state show * --json",
      "stack history",
    ])
      await run(line);
    await run("output all", { code: 1 });
    const { child, result } = project.start(["up", "--yes", "-c", "step=hang"]);
    await until(() => project.exists("hanging"));
    child.kill("SIGKILL");
    seen.push(["a killed run", (await result).stderr]);
    keepFiles();
    for (const line of ["plan", "recover --retry", "stack copy --to copy", "destroy --yes --json"]) await run(line);

    const planted = [
      first,
      second,
      credential,
      issued,
      passphrase,
      ...before.passwords,
      before.all.sha256,
      before.all.sha1,
    ];
    expect(leaksIn(seen, planted)).toEqual([]);
    const printed = seen.map(([, text]) => text).join();
    for (const text of [
      "printed [secret]",
      "logged [secret]",
      "the token [secret] was refused",
      "What it printed is secret",
      "thrown [secret]",
      "cairn-journal 2",
    ]) {
      expect(printed.includes(text) ? text : "missing").toBe(text);
    }
  });
});

async function deployed(env) {
  const project = makeProject(
    {
      "index.ts": `
        import * as cairn from "cairn";
        import { Password } from "cairn/builtin";
        export const token = new cairn.Config().requireSecret("token");
        export const password = new Password("password", {}).result;`,
    },
    env,
  );
  await project.ok(["config", "set", "token", "--secret", "a config secret"]);
  await project.ok(["up", "--yes"]);
  return { project, outputs: await project.json(["output", "--show-secrets"]) };
}

test("a key is added and another dropped, and the dropped one then opens neither state, config nor history", async () => {
  const { project, outputs } = await deployed({ CAIRN_PASSPHRASE: "old" });
  const as = (CAIRN_PASSPHRASE, more) => ({ env: { CAIRN_PASSPHRASE, ...more } });
  const keyFile = as("", { CAIRN_KEY_FILE: join(project.home, "ci.key") });
  const stored = filesIn(project.dir);
  for (const [who, code] of [
    [as("wrong"), "key_wrong"],
    [as(""), "key_missing"],
  ]) {
    expect((await project.error(["destroy", "--yes"], who)).code).toBe(code);
  }
  expect(filesIn(project.dir)).toEqual(stored);

  const [old] = (await project.json(["secrets", "add-key", "--key-file", keyFile.env.CAIRN_KEY_FILE])).keys;
  expect(statSync(keyFile.env.CAIRN_KEY_FILE).mode & 0o777).toBe(0o600);
  const before = await project.json(["secrets", "ls"]);
  const usesOldKey = () => Object.values(filesIn(project.dir)).join().includes(`cairn:v1:${before.dataKey}`);
  expect(usesOldKey()).toBe(true);
  await project.ok(["secrets", "rotate", "--passphrase", "--drop", old.id], { stdin: "new\n" });
  expect(usesOldKey()).toBe(false);
  for (const line of ["output --show-secrets", "config get token --show-secrets"]) {
    expect((await project.error(line.split(" "))).code).toBe("key_wrong");
  }
  await project.ok(["stack", "restore", "1"], as("new"));
  expect(await project.json(["output", "--show-secrets"], keyFile)).toEqual(outputs);
  await project.ok(["plan", "--detailed-exitcode"], keyFile);
});

test("a rotation that stopped after any of its writes, or was killed, leaves everything readable", async () => {
  const { project, outputs } = await deployed();
  const expectReadable = async () => {
    expect(await project.json(["output", "--show-secrets"])).toEqual(outputs);
    await project.ok(["plan", "--detailed-exitcode"]);
  };
  const history = project.path(".cairn/state/test/dev/history");
  const [config, oldHistory] = [project.read("cairn.dev.yaml"), directory()];
  cpSync(history, oldHistory, { recursive: true });
  await project.ok(["secrets", "rotate"]);
  cpSync(oldHistory, history, { recursive: true });
  project.write({ "cairn.dev.yaml": config });
  await expectReadable();

  const random = seeded(6);
  for (let kills = 0; kills < 4; kills++) {
    const versions = readdirSync(history).join();
    const { child, result } = project.start(["secrets", "rotate"]);
    while (child.exitCode === null && readdirSync(history).join() === versions) await Bun.sleep(1);
    await Bun.sleep(random() * 6);
    child.kill("SIGKILL");
    await result;
    await expectReadable();
  }
  await project.ok(["stack", "restore", "1"]);
  await expectReadable();
});

test("a secret that is set in a config file which a rotation has not reached gets a warning", async () => {
  const [site, clone] = [1, 2].map(() =>
    makeProject(builtinProgram('new Password("p", {});'), { CAIRN_PASSPHRASE: "ours" }),
  );
  await site.ok(["up", "--yes"]);
  await site.ok(["secrets", "rotate"]);
  await clone.ok(["config", "set", "a", "first secret", "--secret"]);
  site.write({ "cairn.dev.yaml": clone.read("cairn.dev.yaml") });
  const set = async () => (await site.ok(["config", "set", "b", "second secret", "--secret"])).stderr;
  expect(await set()).toContain("a dropped key may open this secret");
  await site.ok(["secrets", "rotate"]);
  expect(await set()).not.toContain("warning");
});
