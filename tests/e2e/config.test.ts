import { expect, setDefaultTimeout, test } from "bun:test";
import { builtinProgram, projects } from "../support/project.ts";
import { pulumiFiles, withPulumi } from "../support/pulumi.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

setDefaultTimeout(120_000);
const project = projects();

test("init gives a project that deploys with its config, and overwrites nothing when run again", async () => {
  const p = project({ "cairn.yaml": null, "my café/.gitignore": "mine\n" });
  expect(await p.json(["init", "my café"])).toMatchObject({ name: "my-café", created: true });
  const options = { cwd: p.path("my café") };
  await p.ok(["config", "set", "who", "007"], options);
  await p.ok(["up", "--yes"], options);
  expect(p.read("my café/out/hello.txt")).toBe("Hello, 007!\n");
  expect((await p.json(["plan", "-c", "who=Ada"], options)).summary.update).toBe(1);
  expect(p.exists("my café/tsconfig.json")).toBe(true);

  p.write({ "my café/index.ts": "// edited\n" });
  expect((await p.json(["init"], options)).created).toBe(false);
  expect([p.read("my café/index.ts"), p.read("my café/.gitignore")]).toEqual(["// edited\n", "mine\n"]);
});

test("a secret from standard input is encrypted, stays secret when set again, and is shown only when asked for", async () => {
  const p = project();
  await p.ok(["config", "set", "--secret", "pw"], { stdin: "first\n" });
  await p.ok(["config", "set", "pw"], { stdin: "line one\nline two\n" });
  expect(p.read("cairn.dev.yaml")).not.toContain("line one");
  expect((await p.ok(["config", "get", "pw"], { code: 1 })).stderr).toContain("--show-secrets");
  expect((await p.ok(["config", "get", "pw", "--show-secrets"])).stdout).toBe("line one\nline two\n");

  const keyless = { env: { CAIRN_HOME: p.path("elsewhere") } };
  await p.ok(["config", "set", "--path", "db.ports[0]", "5432"], keyless);
  expect((await p.json(["config", "ls"], keyless)).config).toEqual([
    { key: "test:pw", value: "[secret]", secret: true },
    { key: "test:db", value: { ports: [5432] }, secret: false },
  ]);
  await p.ok(["config", "rm", "pw"], keyless);
  expect((await p.error(["config", "get", "pw"])).code).toBe("config_missing");
});

test("a project in a very deep directory with spaces and accents takes config and deploys", async () => {
  const dir = Array(12).fill("à very deep directory ".repeat(3).trim()).join("/");
  const p = project({ "cairn.yaml": null });
  await p.ok(["init", dir]);
  const options = { cwd: p.path(dir), env: { CAIRN_HOME: p.path(`${dir}/home`) } };
  await p.ok(["config", "set", "--secret", "who", "Zoë"], options);
  await p.ok(["up", "--yes"], options);
  expect(p.read(`${dir}/out/hello.txt`)).toBe("Hello, Zoë!\n");
});

test("a mistyped stack and a missing value write nothing", async () => {
  const p = project();
  expect((await p.error(["config", "set", "a", "b", "-s", "prdo"])).code).toBe("no_stack");
  expect((await p.error(["config", "set", "a"])).code).toBe("input_required");
  expect([p.exists("cairn.prdo.yaml"), p.exists("cairn.dev.yaml")]).toEqual([false, false]);
});

test("edits that run at once are all kept", async () => {
  const p = project();
  const keys = ["a", "b", "c", "d", "e", "f"];
  await Promise.all(keys.map((key) => p.ok(["config", "set", "--secret", key, `value ${key}`])));
  const { config } = await p.json(["config", "ls", "--show-secrets"]);
  expect(config.map(({ value }) => value).sort()).toEqual(keys.map((key) => `value ${key}`));
});

suiteNeeding([tool("pulumi")], "a Pulumi project's config", () => {
  test("Cairn reads the secrets that Pulumi set, and Pulumi those that Cairn set", async () => {
    const p = project(pulumiFiles());
    const { pulumi } = withPulumi(p);
    p.env.PULUMI_CONFIG_PASSPHRASE = "";
    await pulumi(["stack", "init", "dev"]);
    await pulumi(["config", "set", "--secret", "--path", "db.password", "sésame"]);
    const get = ["config", "get", "db", "--show-secrets"];
    expect((await p.ok(get)).stdout).toBe('{"password":"sésame"}\n');
    expect((await p.error(get, { env: { PULUMI_CONFIG_PASSPHRASE: "x" } })).code).toBe("key_wrong");

    await p.ok(["config", "set", "--secret", "token", "007"]);
    expect((await pulumi(["config", "get", "token"])).stdout).toBe("007\n");
  });
});

test("every required key that is missing is named before the program starts", async () => {
  const source = project({
    "cairn.yaml": "name: test\nrequiredConfig: [domain, aws:region]\nrequiredSecrets: [token]\n",
    ...builtinProgram('new File("a", { path: "a", content: "" });'),
  });
  const { errors } = await source.json(["up", "--yes", "-c", "aws:region=here"], { code: 1 });
  expect(errors.map(({ code, message }) => `${code} ${message.split(" ").at(-1)}`)).toEqual([
    "config_missing test:domain",
    "config_missing test:token",
  ]);
  expect(source.exists("a")).toBe(false);
});

test("the project's config lies under each stack's, which may be a .yml file and hold numbers as text", async () => {
  const site = project({
    ...builtinProgram(
      'const c = new cairn.Config(); export const seen = [c.get("size"), c.get("zone"), c.getObject("tags")];',
    ),
    "cairn.yaml": "name: test\nconfig:\n  size: 010\n  zone: north\n  tags: { team: ops }\n",
    "cairn.prod.yml": "config:\n  zone: south\n",
  });
  const seen = async (stack) => (await site.json(["up", "--yes", "-s", stack])).outputs.seen;
  expect(await seen("dev")).toEqual(["010", "north", { team: "ops" }]);
  await site.ok(["config", "set", "--path", "tags.cost", "100", "--type", "string", "-s", "prod"]);
  await site.ok(["config", "set", "--path", "tags.count", "100", "-s", "prod"]);
  expect(await seen("prod")).toEqual(["010", "south", { cost: "100", count: 100 }]);
  site.write({ "cairn.prod.yaml": "" });
  expect((await site.error(["plan", "-s", "prod"])).message).toStartWith("cairn.prod.yml would be ignored");
});
