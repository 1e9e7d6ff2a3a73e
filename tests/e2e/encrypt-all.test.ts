import { afterAll, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { filesIn, seeded } from "../state/support.ts";
import { leaksIn } from "../support/leaks.ts";
import { startMinio } from "../support/minio.ts";
import { builtinProgram, directories, projects } from "../support/project.ts";
import { root, suiteNeeding, tool } from "../support/tools.ts";
import { until } from "../support/until.ts";

setDefaultTimeout(240_000);
const makeProject = projects();
const directory = directories();

const ON = { "cairn.yaml": "name: test\nencrypt: all\n" };
const PROGRAM = builtinProgram(`
  const config = new cairn.Config();
  const file = new File("file", { path: process.env.OUT + "/file", content: process.env.VALUE + (config.get("n") ?? "") });
  if (config.get("hang")) new Command("hang", { create: "touch hanging; sleep 600", env: { V: file.content } });
  export const greeting = "hello";`);
const VALUE = "a value that no match finds";
const newProject = (files, env) =>
  makeProject({ ...PROGRAM, ...files }, { OUT: directory(), VALUE, CAIRN_PASSPHRASE: "p", ...env });
const leaks = (project) => leaksIn(Object.entries({ ...filesIn(project.dir), ...filesIn(project.home) }), [VALUE]);
const keyless = { env: { CAIRN_PASSPHRASE: "" } };

test("no value is readable in the state, a journal or a saved plan, and plain outputs need no key", async () => {
  const project = newProject(ON);
  await project.ok(["plan", "--out", "saved.plan"]);
  await project.ok(["up", "--plan", "saved.plan"]);
  // A checkout that lacks the setting does not undo it.
  project.write({ "cairn.yaml": "name: test\n" });
  const { child, result } = project.start(["up", "--yes", "-c", "n=2", "-c", "hang=yes"]);
  await until(() => project.exists("hanging"));
  child.kill("SIGKILL");
  await result;
  expect([project.exists(".cairn/state/test/dev/journal"), leaks(project)]).toEqual([true, []]);
  expect(await project.json(["output"], keyless)).toEqual({ greeting: "hello" });
  expect((await project.json(["state", "show", "file"])).inputs.content).toBe(`${VALUE}2`);
  expect(await project.json(["state", "ls"], keyless)).toMatchObject([{ name: "file", id: "[secret]" }]);
  expect((await project.error(["plan"], keyless)).code).toBe("key_missing");

  await project.ok(["recover", "--retry"]);
  project.write({ "cairn.yaml": "name: test\nencrypt: secrets\n" });
  await project.ok(["up", "--yes"]);
  expect(project.read(".cairn/state/test/dev/snapshot.jsonl")).toContain(VALUE);
});

test("turning it on encrypts the history, makes no version, and is safe to kill", async () => {
  const project = newProject();
  for (const n of [1, 2, 3]) await project.ok(["up", "--yes", "-c", `n=${n}`]);
  const [state, before] = [project.path(".cairn/state"), directory()];
  cpSync(state, before, { recursive: true });
  const versions = await project.json(["stack", "history"]);
  project.write(ON);
  const random = seeded(13);
  for (let kills = 0; kills < 3; kills++) {
    cpSync(before, state, { recursive: true });
    const { child, result } = project.start(["up", "--yes", "-c", "n=3"]);
    while (child.exitCode === null && !project.read(".cairn/state/test/dev/snapshot.jsonl").includes('"encrypt"'))
      await Bun.sleep(1);
    await Bun.sleep(random() * 4);
    child.kill("SIGKILL");
    await result;
    expect((await project.json(["up", "--yes", "-c", "n=3"])).summary).toMatchObject({ same: 1, update: 0 });
    expect(leaks(project)).toEqual([]);
  }
  expect(await project.json(["stack", "history"])).toEqual(versions);
  await project.ok(["secrets", "rotate"]);
  await project.ok(["stack", "restore", "1"]);
  expect([(await project.json(["state", "show", "file"])).inputs.content, leaks(project)]).toEqual([`${VALUE}1`, []]);
});

test("the fixture of snapshot version 3 and wrapped key version 2 opens", async () => {
  const fixture = join(root, "tests/fixtures/state-3");
  const project = makeProject({}, { CAIRN_AGE_IDENTITY: join(fixture, "identity.txt") });
  cpSync(join(fixture, "snapshot.jsonl"), project.path(".cairn/state/test/dev/snapshot.jsonl"));
  cpSync(join(fixture, "cairn.dev.yaml"), project.path("cairn.dev.yaml"));
  expect((await project.json(["secrets", "ls"])).keys.map(({ kind }) => kind)).toEqual([
    "age",
    "vault-transit",
    "aws-kms",
  ]);
  expect((await project.json(["state", "show", "echo"])).outputs.stdout).toBe("token=[secret]");
  expect((await project.ok(["output", "copy"])).stdout).toBe("token=Qf3k9xT4bN6s\n");
  expect((await project.ok(["config", "get", "token", "--show-secrets"])).stdout).toBe("Qf3k9xT4bN6s\n");
});

const ISSUER = `
  import { appendFileSync } from "node:fs";
  import * as cairn from "cairn";
  import { defineProvider } from "cairn/provider";
  export default defineProvider({
    resources: {
      Token: {
        async create() {
          appendFileSync("issued", "one");
          return { id: "token", outs: { value: cairn.secret("Qf3k9xT4bN6s") } };
        },
      },
    },
  });`;

suiteNeeding([tool("minio")], "on a shared backend", () => {
  let server = null;
  beforeAll(async () => {
    server = await startMinio();
  });
  afterAll(() => server?.stop());
  const shared = (name) => ({
    ...server.env,
    CAIRN_BACKEND: `s3://state/${name}?endpoint=${server.endpoint}`,
    CAIRN_PASSPHRASE: "",
  });

  test("turning it on needs a key, and leaves no object readable", async () => {
    const project = newProject({}, shared("all"));
    for (const n of [1, 2]) await project.ok(["up", "--yes", "-c", `n=${n}`]);
    project.write(ON);
    expect((await project.error(["up", "--yes"])).code).toBe("key_required");
    await project.ok(["secrets", "add-key", "--passphrase"], { stdin: "p" });
    await project.ok(["up", "--yes", "-c", "n=2"], { env: { CAIRN_PASSPHRASE: "p" } });
    const listing = await (await server.request("state?list-type=2&prefix=all/")).text();
    const keys = [...listing.matchAll(/<Key>(.*?)<\/Key>/g)].map(([, key]) => key);
    const objects = await Promise.all(
      keys.map(async (key) => [key, await (await server.request(`state/${key}`)).text()]),
    );
    expect([keys.length > 3, leaksIn(objects, [VALUE])]).toEqual([true, []]);
  });

  test("a provider that may mark its result is not called without a key", async () => {
    const project = makeProject(
      {
        "cairn.yaml": "name: test\nproviders: { issuer: { source: ./issuer.ts } }\n",
        "issuer.ts": ISSUER,
        "index.ts": 'import { Token } from "cairn/providers/issuer"; new Token("token", {});',
      },
      shared("unforeseen"),
    );
    expect([(await project.error(["up", "--yes"])).code, project.exists("issued")]).toEqual(["key_required", false]);
  });

  test("a secret that a callback makes does not cost the result of a step under way", async () => {
    const project = makeProject(
      builtinProgram(`
        new Command("slow", { create: "until [ -e made ]; do sleep 0.05; done; sleep 0.5" });
        const part = new cairn.ComponentResource("test:index:Part", "part");
        const made = new Command("made", { create: "touch made" });
        part.registerOutputs({ late: made.stdout.apply(() => cairn.secret("Qf3k9xT4bN6s")) });`),
      shared("late"),
    );
    expect((await project.error(["up", "--yes"])).code).toBe("key_required");
    expect(readdirSync(project.env.CAIRN_HOME)).not.toContain("rescue");
    expect((await project.json(["state", "ls"])).map(({ name }) => name).sort()).toEqual(["made", "part", "slow"]);
  });
});
