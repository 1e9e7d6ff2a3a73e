import { expect, test } from "bun:test";
import { existsSync, readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { secret } from "../../lib/model/value.ts";
import { encodeValue } from "../../lib/terraform/msgpack-encode.ts";
import { startTerraformProvider } from "../../lib/terraform/provider.ts";
import { directories } from "../support/project.ts";
import { until } from "../support/until.ts";
import { failure } from "./driver.ts";
import { attribute, block, error, fakes, ID } from "./fake-provider.ts";

const fake = fakes();
const directory = directories();
const name = attribute("name", "string");

function startScript(script) {
  const binary = join(directory(), "terraform-provider-odd");
  writeFileSync(binary, `#!/bin/sh\n${script}`, { mode: 0o755 });
  return failure(startTerraformProvider({ pkg: "odd", binary, cwd: "/", emit() {} }));
}

test.each([
  ["speaks another protocol", 'echo "1|4|unix|/s|grpc"; sleep 60', "provider_incompatible", "it speaks protocol 4"],
  ["prints nonsense", "echo hello; sleep 60", "provider_incompatible", 'it printed "hello" in place of its address'],
  ["wants a network port", 'echo "1|5|tcp|127.0.0.1:1|grpc"; sleep 60', "provider_incompatible", "private directory"],
  [
    "exits at once",
    "echo no licence >&2; exit 3",
    "provider_crashed",
    "exited with code 3. Its last lines:\n  no licence",
  ],
])("a provider that %s is refused by name", async (_, script, code, message) => {
  expect(await startScript(script)).toMatchObject([{ code, message: expect.stringContaining(message) }]);
});

test("the socket is in a directory of mode 0700, which goes with the provider", async () => {
  const thing = await fake([ID]);
  const [, dir] = /^PLUGIN_UNIX_SOCKET_DIR=(.*)$/m.exec(thing.environment());
  expect(statSync(dir).mode & 0o777).toBe(0o700);
  await thing.provider.close();
  expect(existsSync(dir)).toBe(false);
});

test("an old provider, which listens in the temporary directory, is given a private one", async () => {
  const thing = await fake([ID], {
    socketDir: `$(case "$PLUGIN_UNIX_SOCKET_DIR" in "") echo $TMPDIR;; *) echo ${directory()};; esac)`,
  });
  expect(statSync(/^TMPDIR=(.*)$/m.exec(thing.environment())[1]).mode & 0o777).toBe(0o700);
  expect((await thing.create({})).id).toBe("id-1");
});

test("logs are off and the collector is tuned, unless the user says otherwise", async () => {
  const settings = async () =>
    (await fake([ID]))
      .environment()
      .match(/^(GOGC|TF_LOG).*/gm)
      .sort();
  expect(await settings()).toEqual([
    "GOGC=400",
    "TF_LOG_PROVIDER_FAKE=off",
    "TF_LOG_SDK=off",
    "TF_LOG_SDK_FRAMEWORK=off",
    "TF_LOG_SDK_HELPER_SCHEMA=off",
    "TF_LOG_SDK_MUX=off",
    "TF_LOG_SDK_PROTO=off",
  ]);
  Object.assign(process.env, { GOGC: "50", TF_LOG: "debug" });
  try {
    expect(await settings()).toEqual(["GOGC=50", "TF_LOG=debug"]);
  } finally {
    for (const variable of ["GOGC", "TF_LOG"]) delete process.env[variable];
  }
});

test("a panic in an apply leaves its outcome unknown and shows why, and a later change is known not to have begun", async () => {
  const thing = await fake([ID]);
  const plan = await thing.plan({});
  const noise = '{"@level":"debug","@message":"a request"}\n'.repeat(1000);
  thing.on.apply = () =>
    thing.panic(`${noise}panic: nil map\n\ngoroutine 1 [running]:\n${"main.apply()\n".repeat(5000)}the end\n`);
  const [problem] = await failure(thing.provider.apply({ ...thing.subject, plan }));
  expect(problem.code).toBe("provider_crashed");
  expect(problem.message).toStartWith(
    "the provider fake exited with code 2. Its last lines:\n  panic: nil map\n  goroutine 1",
  );
  expect(problem.message).toEndWith("main.apply()\n  the end");
  expect(problem.message.split("\n").length).toBeLessThan(30);
  expect(await thing.provider.apply({ ...thing.subject, plan })).toEqual({ problems: [problem] });
});

test.each([5, 6])(
  "cancel asks the provider to stop, and what it made by then is kept (protocol %d)",
  async (protocol) => {
    const stopped = Promise.withResolvers();
    const apply = () => stopped.promise.then(() => ({ diagnostics: [error("cancelled")] }));
    const thing = await fake([ID], { protocol, on: { stop: () => stopped.resolve(), apply } });
    const applying = thing.apply({});
    await until(() => thing.last("apply"));
    await thing.provider.cancel();
    expect(await applying).toMatchObject({ object: { id: "id-1" }, problems: [{ message: "cancelled" }] });
  },
);

test("a schema is fetched once for a binary, and again if the binary or the cache has changed", async () => {
  const thing = await fake([ID]);
  const fetches = async () => {
    thing.calls.length = 0;
    const load = `await (await import("./lib/terraform/schema-cache.ts")).loadSchema({ pkg: "fake", binary: "${thing.binary}" })`;
    expect(
      await Bun.spawn([process.execPath, "-e", load], { cwd: join(import.meta.dir, "../.."), env: process.env }).exited,
    ).toBe(0);
    return thing.methods();
  };
  expect(await fetches()).toEqual([]);
  utimesSync(thing.binary, 1, 1);
  expect(await fetches()).toEqual(["schema"]);
  const cache = join(process.env.CAIRN_HOME, "schemas");
  for (const file of readdirSync(cache)) truncateSync(join(cache, file), 200);
  expect(await fetches()).toEqual(["schema"]);
  expect(await fetches()).toEqual([]);
});

test("a schema is fetched again under a feature flag, which may change it, and not for other variables", async () => {
  const thing = await fake([ID]);
  const fetches = async (variables) => {
    thing.calls.length = 0;
    const load = `await (await import("./lib/terraform/schema-cache.ts")).loadSchema({ pkg: "fake", binary: "${thing.binary}" })`;
    const options = { cwd: join(import.meta.dir, "../.."), env: { ...process.env, ...variables } };
    expect(await Bun.spawn([process.execPath, "-e", load], options).exited).toBe(0);
    return thing.methods();
  };
  expect(await fetches({ ARM_FIVEPOINTZERO_BETA: "true" })).toEqual(["schema"]);
  expect(await fetches({ ARM_FIVEPOINTZERO_BETA: "true" })).toEqual([]);
  expect(await fetches({ ARM_CLIENT_ID: "another", CAIRN_DEBUG_NOTHING: "1" })).toEqual([]);
});

test("a provider that needs it is asked for its schema by each process", async () => {
  const thing = await fake([ID], { capabilities: { schemaCallOptional: false } });
  await thing.provider.close();
  await (await startTerraformProvider({ pkg: "fake", binary: thing.binary, cwd: "/", emit() {} })).close();
  expect(thing.methods()).toEqual(["schema"]);
});

test("text from stack config is converted by the schema, and sensitive keys are recorded as secrets", async () => {
  const token = attribute("token", "string", { optional: true, sensitive: true });
  const config = [
    attribute("port", "number"),
    attribute("insecure", "bool"),
    attribute("hosts", ["list", "string"]),
    name,
    token,
    block("login", "list", [token]),
  ];
  const { provider, last } = await fake([ID], { config, configure: false });
  const values = { port: "007", insecure: "true", hosts: '["a"]', name: "[1]", token: "t", login: '{"token":"u"}' };
  const checked = await provider.checkConfig("p", values);
  expect(checked).toEqual({ ...values, token: secret("t"), login: secret(values.login) });
  await provider.configure("p", checked);
  expect(last("configure").config).toEqual({
    port: 7,
    insecure: true,
    hosts: ["a"],
    name: "[1]",
    token: "t",
    login: [{ token: "u" }],
  });
  expect(await failure(provider.checkConfig("p", { prot: "1" }))).toMatchObject([
    {
      message: "in the configuration of the provider fake, prot is not a known property",
      hint: 'Did you mean "port"?',
    },
  ]);
});

test("an ephemeral resource is renewed when it asks to be, and closed with its last private bytes", async () => {
  const now = () => ({ seconds: Math.floor(Date.now() / 1000) });
  const renew = ({ privateData }) => ({
    privateData: `${privateData}+`,
    renewAt: privateData === "0" ? now() : undefined,
  });
  const thing = await fake([name], { on: { open: () => ({ privateData: "0", renewAt: now() }), renew } });
  const lease = await thing.provider.open({ urn: "urn", type: "fake:ephemeral/thing:Thing" }, { name: "a" });
  expect(lease.outputs).toEqual({ name: secret("a") });
  await until(() => thing.last("renew")?.privateData === "0+");
  await Promise.all([lease.close(), lease.close()]);
  expect(thing.methods()).toEqual(["validateEphemeral", "open", "renew", "renew", "close"]);
  expect(thing.last("close").privateData).toBe("0++");
});

test("a variadic function gets each argument on its own, and its error names the parameter", async () => {
  const type = Buffer.from('"string"');
  const functions = {
    join_all: { parameters: [{ name: "separator", type }], variadic: { name: "more_parts", type }, result: { type } },
  };
  const callFunction = ({ args }) =>
    args.length > 3
      ? { failure: { text: "too many", argument: 3 } }
      : { result: { msgpack: encodeValue({ kind: "string" }, `${args.length}`) } };
  const { provider } = await fake([ID], { functions, on: { callFunction } });
  const join = (args) => provider.invoke("fake:functions/joinAll:joinAll", args);
  expect(await join({ separator: ",", moreParts: ["a", secret("b")] })).toEqual({ result: secret("3") });
  expect(await failure(join({ separator: ",", moreParts: ["a", "b", "c"] }))).toMatchObject([
    { message: "moreParts: too many" },
  ]);
  expect(await failure(join({}))).toMatchObject([{ message: "separator is required" }]);
});

test("the provider decides whether a required setting is missing, since its environment may supply it", async () => {
  const config = [attribute("address", "string", { required: true })];
  const satisfied = await fake([ID], { config, configure: false });
  await satisfied.provider.configure("p", await satisfied.provider.checkConfig("p", {}));
  expect(satisfied.methods()).toEqual(["validateProvider", "configure"]);
  expect(satisfied.last("configure").config).toEqual({ address: null });

  // A configuration that was recorded as valid reaches `configure` with no check before it.
  const on = { validateProvider: () => ({ diagnostics: [error("Missing required argument", "address")] }) };
  const lacking = await fake([ID], { config, configure: false, on });
  expect(await failure(lacking.provider.configure("p", {}))).toEqual([
    { code: "invalid_input", message: "in the configuration of the provider fake, address is required" },
  ]);
  expect(lacking.methods()).toEqual(["validateProvider"]);
});

test("headers that carry a credential are recorded as secrets, and the others are not", async () => {
  const { provider } = await fake([ID], { config: [attribute("headers", ["map", "string"])], configure: false });
  const headers = { Authorization: "Bearer t", "X-Api-Key": "k", Accept: "application/json" };
  expect(await provider.checkConfig("p", { headers })).toEqual({
    headers: { Authorization: secret("Bearer t"), "X-Api-Key": secret("k"), Accept: "application/json" },
  });
  const text = JSON.stringify(headers);
  expect(await provider.checkConfig("p", { headers: text })).toEqual({ headers: secret(text) });
});
