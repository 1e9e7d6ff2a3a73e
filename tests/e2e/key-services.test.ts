import { afterAll, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn } from "../state/support.ts";
import { LOOPBACK_ONLY } from "../support/loopback-only.ts";
import { startMoto } from "../support/moto.ts";
import { directories, projects } from "../support/project.ts";
import { pulumiFiles, withPulumi } from "../support/pulumi.ts";
import { freePort } from "../support/server.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { startVault } from "../support/vault.ts";

setDefaultTimeout(240_000);
const makeProject = projects();
const directory = directories();

const FILES = {
  "index.ts": `
    import * as cairn from "cairn";
    import { Password } from "cairn/builtin";
    export const token = new cairn.Config().requireSecret("token");
    export const password = new Password("password", {}).result;`,
};

function ageIdentity() {
  const path = join(directory(), "identity.txt");
  Bun.spawnSync([tool("age-keygen"), "-o", path]);
  return {
    path,
    recipient: Bun.spawnSync([tool("age-keygen"), "-y", path])
      .stdout.toString()
      .trim(),
  };
}

const storedKey = (project) => JSON.parse(project.read(".cairn/state/test/dev/snapshot.jsonl").split("\n")[0]).key;

/** Stands before a service, and counts the calls. */
function counting(endpoint) {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      counter.calls++;
      const { method, headers, url } = request;
      return fetch(endpoint + new URL(url).pathname, { method, headers, body: await request.text() });
    },
  });
  const counter = { calls: 0, url: server.url.origin, [Symbol.dispose]: () => server.stop(true) };
  return counter;
}

/** A stack whose first key is the service's: it is deployed, rotated, and then given over to a passphrase. */
async function wholeLife(flags, env, counter) {
  const project = makeProject(FILES, env);
  await project.ok(["stack", "new", "dev", ...flags]);
  await project.ok(["config", "set", "token", "--secret", "a config secret"]);
  await project.ok(["plan", "--out", "saved.plan"]);
  const before = counter?.calls;
  await project.ok(["up", "--plan", "saved.plan"]);
  if (counter) expect(counter.calls - before).toBe(1);
  const outputs = await project.json(["output", "--show-secrets"]);
  expect(outputs.token).toBe("a config secret");

  const first = await project.json(["secrets", "ls"]);
  const rotated = await project.json(["secrets", "rotate"]);
  expect([rotated.keys.length, rotated.keys[0].id]).toEqual([1, first.keys[0].id]);
  expect(rotated.dataKey).not.toBe(first.dataKey);
  expect(await project.json(["output", "--show-secrets"])).toEqual(outputs);
  expect((await project.error(["secrets", "rotate", "--drop", first.keys[0].id])).code).toBe("last_key");

  const stored = () => Object.values(filesIn(project.path(".cairn"))).join();
  const wrap = `"kind":"${first.keys[0].kind}"`;
  expect(stored()).toContain(wrap);
  await project.ok(["secrets", "rotate", "--passphrase", "--drop", first.keys[0].id], { stdin: "next" });
  for (const line of ["output --show-secrets", "config get token --show-secrets"]) {
    expect((await project.error(line.split(" "))).code).toBe("key_missing");
  }
  expect(stored()).not.toContain(wrap);
  expect(await project.json(["output", "--show-secrets"], { env: { CAIRN_PASSPHRASE: "next" } })).toEqual(outputs);
  expect(Object.keys(filesIn(project.home)).join()).not.toContain("default.key");
}

/** The error of an `up` that must have changed no file. */
async function refusal(project, env) {
  const stored = filesIn(project.dir);
  const { code, message } = await project.error(["up", "--yes"], { env });
  expect(filesIn(project.dir)).toEqual(stored);
  return `${code}: ${message}`;
}

/** Has Pulumi encrypt a config secret and a stack with its secrets provider, and Cairn read both. */
async function readsPulumis(url, env) {
  const project = makeProject({ ...pulumiFiles(), "index.js": "" }, env);
  const { pulumi } = withPulumi(project);
  project.env.PULUMI_CONFIG_PASSPHRASE = undefined;
  await pulumi(["stack", "init", "dev", "--secrets-provider", url]);
  await pulumi(["config", "set", "--secret", "theirs", "from pulumi"]);
  await project.ok(["config", "set", "--secret", "ours", "from cairn"]);
  expect((await project.ok(["config", "get", "theirs", "--show-secrets"])).stdout).toBe("from pulumi\n");
  expect((await pulumi(["config", "get", "ours"])).stdout).toBe("from cairn\n");

  const encryptedkey = /encryptedkey: (.*)/.exec(project.read("Pulumi.dev.yaml"))[1];
  const document = { version: 3, deployment: { secrets_providers: { type: "cloud", state: { url, encryptedkey } } } };
  const password = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", plaintext: '"exported"' };
  const type = "pulumi:pulumi:Stack";
  document.deployment.resources = [{ urn: `urn:pulumi:dev::test::${type}::test-dev`, type, outputs: { password } }];
  await pulumi(["stack", "import"], { stdin: JSON.stringify(document) });
  const exported = (await pulumi(["stack", "export"])).stdout;
  expect(exported).toContain("ciphertext");
  await project.ok(["stack", "import", "-"], { stdin: exported });
  expect(await project.json(["output", "--show-secrets"])).toEqual({ password: "exported" });
}

suiteNeeding([tool("age")], "age", () => {
  test("opens a stack, survives a rotation, and no longer opens it once dropped", async () => {
    const { path, recipient } = ageIdentity();
    await wholeLife(["--age", recipient], { CAIRN_AGE_IDENTITY: path });
  });

  test("what is stored is an age file; a wrong identity is named, and none is printed", async () => {
    const [own, other] = [ageIdentity(), ageIdentity()];
    const project = makeProject(FILES);
    const identity = readFileSync(own.path, "utf8");
    const secretLine = identity.trim().split("\n").at(-1);
    const slip = await project.ok(["stack", "new", "dev", "--age", secretLine], { code: 1 });
    expect(slip.stderr).toContain("not a recipient");
    expect(slip.stderr).not.toContain(secretLine);
    await project.ok(["stack", "new", "dev", "--age", own.recipient]);
    const stdin = Buffer.from(storedKey(project).wraps[0].encrypted, "base64");
    expect(Bun.spawnSync([tool("age"), "-d", "-i", own.path], { stdin }).stdout.length).toBe(32);

    expect(await refusal(project, {})).toMatch(
      `key_missing: cannot open the stack's secrets: cannot use the age recipient ${own.recipient}`,
    );
    expect(await refusal(project, { CAIRN_AGE_IDENTITY: other.path })).toMatch(/^key_wrong.*no identity in/);
    expect(await refusal(project, { CAIRN_AGE_IDENTITY: secretLine })).toMatch(/must name a file$/);
    writeFileSync(other.path, `\uFEFF${readFileSync(other.path)}${identity}`.replaceAll("\n", "\r\n"));
    await project.ok(["secrets", "rotate"], { env: { CAIRN_AGE_IDENTITY: other.path } });
  });
});

suiteNeeding([tool("vault"), tool("pulumi")], "Vault's transit engine", () => {
  let vault = null;
  beforeAll(async () => {
    vault = await startVault();
  });
  afterAll(() => vault?.stop());

  test("opens a stack with one call, survives a rotation, and no longer opens it once dropped", async () => {
    using counter = counting(vault.env.VAULT_ADDR);
    await wholeLife(["--vault-transit", "transit/cairn"], { ...vault.env, VAULT_ADDR: counter.url }, counter);
  });

  test("a server that is down, slow or refuses stops a run before any change", async () => {
    const project = makeProject(FILES, vault.env);
    await project.ok(["stack", "new", "dev", "--vault-transit", "transit/cairn"]);
    using silent = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Promise(() => {}) });
    const [down, slow, refused] = [
      await refusal(project, { VAULT_ADDR: `http://127.0.0.1:${await freePort()}` }),
      await refusal(project, { VAULT_ADDR: silent.url.origin, CAIRN_KEY_TIMEOUT: "0.3" }),
      await refusal(project, { VAULT_TOKEN: "expired" }),
    ];
    expect(down).toMatch(/^key_service_failed.*transit\/cairn: http:\/\/127.0.0.1/);
    expect(slow).toMatch(/^key_service_failed.*transit\/cairn: it gave no answer in 0.3 s/);
    expect(refused).toMatch(/^key_wrong.*transit\/cairn.*403.*permission denied/);
  });

  test("a rotation renews the key pair that Vault encrypts, and a drop never leaves only a key that Vault refuses", async () => {
    const project = makeProject(FILES, { ...vault.env, CAIRN_PASSPHRASE: "first" });
    const { keys } = await project.json(["secrets", "add-key", "--vault-transit", "transit/cairn"]);
    const guarded = () => storedKey(project).wraps[1].publicKey;
    const before = guarded();
    const elsewhere = await project.ok(["secrets", "rotate"], { env: { VAULT_ADDR: "" } });
    expect([guarded(), elsewhere.stderr]).toEqual([before, expect.stringContaining("goes on working")]);
    await vault.call("transit/keys/cairn/rotate");
    await project.ok(["secrets", "rotate"]);
    expect(guarded()).not.toBe(before);
    const drop = ["secrets", "rotate", "--drop", keys[0].id];
    expect((await project.error(drop, { env: { VAULT_TOKEN: "expired" } })).code).toBe("last_key");

    await vault.call("sys/policy/one-way", { policy: 'path "transit/encrypt/*" { capabilities = ["update"] }' });
    const VAULT_TOKEN = (await vault.call("auth/token/create", { policies: ["one-way"] })).auth.client_token;
    const oneWay = ["secrets", "add-key", "--vault-transit", "transit/cairn"];
    expect((await project.error(oneWay, { env: { VAULT_TOKEN } })).code).toBe("key_wrong");
  });

  test("Pulumi's hashivault:// is read in a config file and in an export", () =>
    readsPulumis("hashivault://cairn", {
      VAULT_SERVER_URL: vault.env.VAULT_ADDR,
      VAULT_SERVER_TOKEN: vault.env.VAULT_TOKEN,
    }));
});

suiteNeeding([tool("moto_server"), tool("pulumi")], "AWS KMS", () => {
  let moto = null;
  let arn = "";
  const account = { AWS_REGION: "us-east-1", AWS_ACCESS_KEY_ID: "moto", AWS_SECRET_ACCESS_KEY: "moto-secret" };
  beforeAll(async () => {
    moto = await startMoto();
    const kms = (action, body) => {
      const headers = { "x-amz-target": `TrentService.${action}`, "content-type": "application/x-amz-json-1.1" };
      return moto.call("kms", "/", { method: "POST", headers, body: JSON.stringify(body) });
    };
    arn = (await (await kms("CreateKey", {})).json()).KeyMetadata.Arn;
    await kms("CreateAlias", { AliasName: "alias/cairn", TargetKeyId: arn });
  });
  afterAll(() => moto?.stop());

  test("opens a stack with one call, survives a rotation, and no longer opens it once dropped", async () => {
    using counter = counting(moto.endpoint);
    await wholeLife(
      ["--aws-kms", "alias/cairn"],
      { ...account, ...LOOPBACK_ONLY, AWS_ENDPOINT_URL: counter.url },
      counter,
    );
  });

  test("a job that has only a role opens the stack; a key that does not exist is named", async () => {
    const project = makeProject(
      { ...FILES, token: "a job's token" },
      { ...LOOPBACK_ONLY, AWS_ENDPOINT_URL: moto.endpoint },
    );
    const missing = await project.error(["stack", "new", "dev", "--aws-kms", "alias/none"], { env: account });
    expect(missing.message).toMatch(/AWS KMS key alias\/none.*NotFound/);
    await project.ok(["stack", "new", "dev", "--aws-kms", arn], { env: account });
    const env = {
      AWS_ROLE_ARN: "arn:aws:iam::123456789012:role/ci",
      AWS_WEB_IDENTITY_TOKEN_FILE: project.path("token"),
    };
    await project.ok(["up", "--yes", "-c", "token=given"], { env });
  });

  test("Pulumi's awskms:// is read in a config file and in an export", () =>
    readsPulumis(`awskms://alias/cairn?region=us-east-1&awssdk=v2&endpoint=${moto.endpoint}&context_team=a`, {
      ...account,
      ...moto.env,
    }));
});

test("a passphrase command runs once, and one that fails or prints nothing stops the run", async () => {
  const project = makeProject(FILES, { CAIRN_PASSPHRASE_COMMAND: 'echo ran >> "$HOME/runs"; echo "from a manager"' });
  await project.ok(["config", "set", "token", "--secret", "a config secret"]);
  await project.ok(["up", "--yes"]);
  expect(readFileSync(join(project.home, "runs"), "utf8")).toBe("ran\nran\n");
  const typed = { CAIRN_PASSPHRASE_COMMAND: "", CAIRN_PASSPHRASE: "from a manager" };
  expect((await project.json(["output", "--show-secrets"], { env: typed })).token).toBe("a config secret");
  for (const [command, expected] of [
    [
      "echo half; echo the vault is locked >&2; exit 3",
      /^key_unreadable.*COMMAND: it exited with.* 3: the vault is locked$/,
    ],
    ["true", /^key_unreadable.*COMMAND: it printed nothing$/],
    ["echo another", /^key_wrong.*tried CAIRN_PASSPHRASE_COMMAND/],
  ]) {
    expect(await refusal(project, { CAIRN_PASSPHRASE_COMMAND: command })).toMatch(expected);
  }
});

test("a config secret from a clone with a state of its own still opens after another is set", async () => {
  const env = { CAIRN_PASSPHRASE: "shared" };
  const [mine, theirs] = [makeProject(FILES, env), makeProject(FILES, env)];
  await mine.ok(["up", "--yes", "-c", "token=given"]);
  await theirs.ok(["config", "set", "token", "--secret", "first secret"]);
  mine.write({ "cairn.dev.yaml": theirs.read("cairn.dev.yaml") });
  await mine.ok(["config", "set", "other", "--secret", "second secret"]);
  theirs.write({ "cairn.dev.yaml": mine.read("cairn.dev.yaml") });
  for (const clone of [mine, theirs]) {
    expect((await clone.ok(["config", "ls", "--show-secrets"])).stdout).toMatch(/first secret.*second secret/s);
  }
});
