import { expect, test } from "bun:test";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { secret } from "../../lib/model/value.ts";
import { encodeValue } from "../../lib/terraform/msgpack-encode.ts";
import { startTerraformProvider } from "../../lib/terraform/provider.ts";
import { directories } from "../support/project.ts";
import { until } from "../support/until.ts";
import { failure } from "./driver.ts";
import { attribute, error, fakes, ID } from "./fake-provider.ts";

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
