import { afterAll, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { filesIn } from "../state/support.ts";
import { CLOUD_FILES, cloudObjects } from "../support/cloud.ts";
import { startMinio } from "../support/minio.ts";
import { startPostgres } from "../support/postgres.ts";
import { command, projects } from "../support/project.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { until } from "../support/until.ts";

setDefaultTimeout(180_000);
const makeProject = projects();

const FILES = {
  "index.ts": `
    import * as cairn from "cairn";
    import { File, Password } from "cairn/builtin";
    const config = new cairn.Config();
    for (const name of (config.get("files") ?? "a").split(",")) new File(name, { path: cairn.getStack() + "/" + name, content: name });
    export const text = "it's $(two)\\nlines";
    export const list = [1, { a: null }];
    export const password = config.getBoolean("secret") ? new Password("password", {}).result : undefined;`,
};

const errorOf = (project, line) => project.error(line.split(" "));
const names = async (project, ...args) => (await project.json(args)).map(({ name }) => name);

test("a stack is made by name, listed, and removed only once it is empty", async () => {
  const project = makeProject(FILES);
  await project.ok(["plan"]);
  expect(project.exists(".cairn/state")).toBe(false);
  await project.ok(["stack", "new", "prod"]);
  expect(await errorOf(project, "stack new prod")).toMatchObject({ code: "stack_exists" });
  expect(await errorOf(project, "stack new ../up")).toMatchObject({ code: "invalid_stack_name" });
  expect(await errorOf(project, "up --yes -s prd")).toMatchObject({
    code: "no_stack",
    hint: expect.stringContaining('"prod"'),
  });
  project.write({ "cairn.test.yaml": "" });
  for (const CAIRN_STACK of ["prod", "test"]) await project.ok(["up", "--yes"], { env: { CAIRN_STACK } });
  expect(await project.json(["stack", "ls"])).toMatchObject([{ name: "prod", resources: 1 }, { name: "test" }]);
  expect(await errorOf(project, "stack rm prod")).toMatchObject({ code: "stack_not_empty" });
  await project.ok(["destroy", "--yes", "-s", "prod"]);
  await project.ok(["stack", "rm", "prod"]);
  await project.ok(["stack", "rm", "test", "--force"]);
  expect([await names(project, "stack", "ls"), project.exists("test/a")]).toEqual([[], true]);
});

test("outputs and resources are read with no key, and a script never gets the mask for a value", async () => {
  const project = makeProject(FILES);
  const withKey = { env: { CAIRN_PASSPHRASE: "key" } };
  await project.ok(["up", "--yes", "-c", "secret=true"], withKey);
  const text = "it's $(two)\nlines";
  expect(await project.json(["output"])).toEqual({ text, list: [1, { a: null }], password: "[secret]" });
  expect((await project.ok(["output", "text"])).stdout).toBe(`${text}\n`);
  expect(JSON.parse((await project.ok(["output", "list"])).stdout)).toEqual([1, { a: null }]);
  expect(await errorOf(project, "output txet")).toMatchObject({ code: "no_output", hint: 'Did you mean "text"?' });
  for (const argument of ["password", "--shell"])
    expect((await project.ok(["output", argument], { code: 1 })).stdout).toBe("");
  const { stdout } = await project.ok(["output", "--shell", "--show-secrets"], withKey);
  const { outputs } = await project.json(["state", "show", "password", "--show-secrets"], withKey);
  expect(execFileSync("sh", ["-c", 'eval "$0"; printf %s "$text$password"', stdout]).toString()).toBe(
    text + outputs.result,
  );
  expect(await project.json(["state", "ls", "a"])).toEqual([
    { urn: expect.any(String), type: "builtin:index:File", name: "a", id: "dev/a" },
  ]);
  expect((await project.json(["state", "show", "builtin.Password::password"])).outputs.result).toBe("[secret]");
  expect(await errorOf(project, "state show b")).toMatchObject({ code: "address_not_found" });
});

test("the history has each change and no idle run, an edit is undone, and an old copy is refused", async () => {
  const project = makeProject(FILES);
  await project.ok(["up", "--yes"]);
  cpSync(project.path(".cairn/state"), project.path("backup"), { recursive: true });
  for (const _ of ["a change", "no change"]) await project.ok(["up", "--yes", "-c", "files=a,b"]);
  await project.ok(["state", "rm", "b", "--yes"]);
  const history = await project.json(["stack", "history"]);
  expect(history.map(({ serial, command }) => `${serial} ${command}`)).toEqual([
    "3 state rm",
    "2 up",
    "1 up",
    "0 stack new",
  ]);
  expect(history[1]).toMatchObject({
    who: expect.stringContaining("@"),
    counts: { create: 1 },
    stamp: { program: expect.any(String) },
  });
  expect(await project.json(["stack", "restore"])).toMatchObject({
    from: 2,
    serial: 4,
    added: [expect.stringMatching(/::b$/)],
  });
  expect(await names(project, "state", "ls")).toEqual(["a", "b"]);
  expect(await errorOf(project, "stack restore 9")).toMatchObject({ code: "no_version" });

  expect(await errorOf(project, "up --yes --backend backup")).toMatchObject({ code: "state_rolled_back" });
  await project.ok(["stack", "accept", "--backend", "backup"]);
  await project.ok(["up", "--yes", "--backend", "backup"]);
  expect((await project.ok(["plan"])).stderr).not.toContain("older copy");
});

test("a saved plan is refused by a copy of the stack that has reached the same serial another way", async () => {
  const [project, twin] = [makeProject(FILES), makeProject(FILES)];
  await project.ok(["up", "--yes"]);
  cpSync(project.dir, twin.dir, { recursive: true });
  await Promise.all([project.ok(["up", "--yes", "-c", "files=a,b"]), twin.ok(["up", "--yes", "-c", "files=a,c"])]);
  await project.ok(["plan", "--out", twin.path("saved")]);
  expect((await errorOf(twin, "up --plan saved")).code).toMatch(/stale/);
});

test("an imported state that is out of order and refers to what is gone is repaired, and can be destroyed", async () => {
  const project = makeProject(FILES);
  await project.ok(["up", "--yes", "-c", "files=a,b"]);
  const exported = JSON.parse((await project.ok(["stack", "export"])).stdout);
  const [a, b] = exported.deployment.resources.reverse().filter(({ type }) => type === "builtin:index:File");
  a.dependencies = [b.urn.replace(/::\w$/, "::gone")];
  b.parent = b.urn.replace(/::\w$/, "::lost");
  project.write({ "broken.json": JSON.stringify(exported), ".cairn": null });
  await project.ok(["stack", "import", "broken.json"]);
  const { stdout } = await project.ok(["state", "repair", "--yes"]);
  for (const name of ["::gone", "::lost"]) expect(stdout).toContain(name);
  expect((await project.json(["destroy", "--yes"])).summary.delete).toBe(2);
  expect([project.exists("dev/a"), project.exists("dev/b")]).toEqual([false, false]);
});

test("a damaged snapshot stops every command, is left as it is, and is rebuilt by a restore", async () => {
  const project = makeProject(FILES);
  await project.ok(["up", "--yes"]);
  const path = ".cairn/state/test/dev/snapshot.jsonl";
  const damaged = project.read(path).replace('"dev/a"', '"dev/c"');
  project.write({ [path]: damaged });
  for (const line of ["up --yes", "output", "stack rm dev"])
    expect((await errorOf(project, line)).code).toBe("state_damaged");
  expect(project.read(path)).toBe(damaged);
  await project.ok(["stack", "restore"]);
  await project.ok(["plan", "--detailed-exitcode"]);
});

function sharedBackend(start, passwordOf) {
  let server = null;
  beforeAll(async () => {
    server = await start();
  });
  afterAll(() => server?.stop());

  test("a stack moves there, asks for a key before any change, and its password is never shown or stored", async () => {
    const project = makeProject(FILES, server.env);
    const printed = [];
    const run = async (line, options) => {
      const { stdout, stderr } = await project.ok(line.split(" "), options);
      printed.push(stdout, stderr);
      return stdout + stderr;
    };
    await run("up --yes");
    await run(`stack copy --to ${server.url}`);
    project.env.CAIRN_BACKEND = server.url;
    expect(await run("up --yes -c files=a,b -c secret=true", { code: 1 })).toContain("CAIRN_PASSPHRASE");
    expect(project.exists("dev/b")).toBe(false);
    project.env.CAIRN_PASSPHRASE = "shared";
    expect(await run("up --yes -c files=a,b -c secret=true --json")).toContain('"same": 1');
    expect((await project.json(["stack", "history"])).map(({ serial }) => serial)).toEqual([2, 1, 0]);
    await run("stack ls -s missing");
    await run("state ls -s missing", { code: 1 });
    const password = passwordOf(server);
    const wrong = { CAIRN_BACKEND: server.url.replace("@127", "x@127"), AWS_SECRET_ACCESS_KEY: `${password}x` };
    expect(await run("plan --json", { code: 1, env: wrong })).toContain("backend_refused");
    await run("stack copy --to returned");
    await run("destroy --yes --backend returned");
    const all = [...printed, ...Object.values({ ...filesIn(project.dir), ...filesIn(project.home) })].join();
    expect([password, encodeURIComponent(password)].filter((form) => all.includes(form))).toEqual([]);
  });

  test("additionalSecretOutputs asks for a key before any change, and a secret made in a callback waits for one", async () => {
    const program = (text) => ({
      "index.ts": `import * as cairn from "cairn"; import { Thing } from "cairn/providers/cloud"; ${text}`,
    });
    const project = makeProject(
      { ...CLOUD_FILES, ...program('new Thing("a", { name: "a" }, { additionalSecretOutputs: ["id"] });') },
      { ...server.env, CAIRN_BACKEND: server.url, CAIRN_STACK: "late" },
    );
    await project.ok(["stack", "new", "late"]);
    expect([(await errorOf(project, "up --yes")).code, cloudObjects(project)]).toEqual(["key_required", []]);
    project.write(
      program('export const late = new Thing("a", { name: "a" }).id.apply((id) => cairn.secret("s" + id));'),
    );
    expect((await errorOf(project, "up --yes")).code).toBe("key_required");
    project.env.CAIRN_PASSPHRASE = "shared";
    expect((await project.json(["up", "--yes"])).summary).toMatchObject({ same: 1, create: 0 });
    expect((await project.ok(["output", "late", "--show-secrets"])).stdout).toBe(`s${cloudObjects(project)[0].id}\n`);
  });

  test("a run keeps its lease and finishes while nobody reads its output", async () => {
    const project = makeProject(
      {
        ...CLOUD_FILES,
        "index.ts": `
          import { Thing } from "cairn/providers/cloud";
          const first = new Thing("first", { name: "first" });
          const value = first.id.apply(() => { for (let n = 0; n < 20_000; n++) console.log("line", n, "of many"); return 1; });
          new Thing("slow", { name: "slow", gate: "go", value });`,
      },
      {
        ...server.env,
        CAIRN_BACKEND: `${server.url}${server.url.includes("?") ? "&" : "?"}lease=5`,
        CAIRN_STACK: "paged",
      },
    );
    await project.ok(["stack", "new", "paged"]);
    const pager = '"$@" 2>&1 | { until [ -e read ]; do sleep 0.1; done; cat; }';
    const { result } = project.start(["up", "--yes"], {
      command: ["bash", "-o", "pipefail", "-c", pager, "bash", ...command],
    });
    try {
      await until(() => project.exists("slow.waiting"));
      expect((await project.json(["refresh", "--yes", "--lock-timeout", "6s"], { code: 75 })).ok).toBe(false);
      project.write({ go: "" });
      await project.ok(["stack", "copy", "--to", "copy", "--lock-timeout", "1m"]);
      expect(await names(project, "state", "ls")).toEqual(["first", "slow"]);
    } finally {
      project.write({ go: "", read: "" });
    }
    const { code, stdout } = await result;
    expect([code, stdout.match(/^line \d+ of many$/gm).length]).toEqual([0, 20_000]);
  });

  test("runs that race for a stack take turns, and each one's change is in its history", async () => {
    const project = makeProject({ ...FILES, "cairn.yaml": `name: race\nbackend: "${server.url}"\n` }, server.env);
    const files = ["a", "b", "c", "d"];
    await Promise.all(files.map((name) => project.ok(["up", "--yes", "--lock-timeout", "2m", "-c", `files=${name}`])));
    expect((await project.json(["stack", "history"])).map(({ counts }) => counts.create)).toEqual([
      1,
      1,
      1,
      1,
      undefined,
    ]);
    expect(files.filter((name) => project.exists(`dev/${name}`))).toEqual(await names(project, "state", "ls"));
  });

  return () => server;
}

suiteNeeding([tool("postgres"), tool("openssl")], "on PostgreSQL", () => {
  sharedBackend(
    () => startPostgres({ tls: true }),
    (server) => server.password,
  );
});

suiteNeeding([tool("minio")], "on S3", () => {
  const server = sharedBackend(startMinio, ({ env }) => env.AWS_SECRET_ACCESS_KEY);

  test("credentials come from a profile too, and a missing bucket is named", async () => {
    const { env, url } = server();
    const keys = `aws_access_key_id = ${env.AWS_ACCESS_KEY_ID}\naws_secret_access_key = ${env.AWS_SECRET_ACCESS_KEY}`;
    const project = makeProject({ "cairn.yaml": "name: profile\n", "../home/.aws/credentials": `[team]\n${keys}\n` });
    expect(await errorOf(project, `stack ls --backend ${url}`)).toMatchObject({
      message: expect.stringContaining("no AWS credentials"),
    });
    project.env.AWS_PROFILE = "team";
    await project.ok(["stack", "new", "prod", "--backend", url]);
    const missing = await errorOf(project, `plan --backend ${url.replace("//state", "//other")}`);
    expect(missing.message).toContain("NoSuchBucket");
  });
});
