import { afterAll, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { filesIn } from "../state/support.ts";
import { CLOUD_FILES, cloudObjects } from "../support/cloud.ts";
import { startMinio } from "../support/minio.ts";
import { startPostgres } from "../support/postgres.ts";
import { command, projects } from "../support/project.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { until } from "../support/until.ts";
import { errorOf, FILES, names } from "./stacks-program.ts";

setDefaultTimeout(180_000);
const makeProject = projects();

/** The tests that every shared backend passes. Gives a function that returns the running server. */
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
