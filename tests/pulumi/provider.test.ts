import { afterAll, describe, expect, setDefaultTimeout, test } from "bun:test";
import { join } from "node:path";
import { REFERENCE_SIG, SIG, secret, UNKNOWN } from "../../lib/model/value.ts";
import { startPulumiPlugin } from "../../lib/pulumi/provider.ts";
import { freePort } from "../support/server.ts";
import { isRunning } from "../support/until.ts";

setDefaultTimeout(60_000);

const instanceUrn = "urn:pulumi:dev::test::pulumi:providers:test::default";
const subject = { urn: "urn:pulumi:dev::test::test:index:Thing::a", type: "test:index:Thing" };
const started = [];
afterAll(() => Promise.all(started.map((provider) => provider.close())));

async function launch(binary, args, emit = () => {}) {
  started.push(await startPulumiPlugin({ pkg: "test", binary, args, cwd: import.meta.dir, emit }));
  return started.at(-1);
}

async function plugin(abilities) {
  const provider = await launch(process.execPath, [join(import.meta.dir, "scripted-plugin.ts")]);
  if (abilities) await provider.configure(instanceUrn, { abilities });
  return {
    provider,
    calls: async () => JSON.parse((await provider.invoke("test:index:calls", {})).calls),
    plan: (inputs, more = {}) =>
      provider.plan({
        ...subject,
        inputs,
        declared: inputs,
        ignore: [],
        seed: "s1",
        preview: false,
        ephemeral: [],
        ...more,
      }),
  };
}

const plain = await plugin({});
const modern = await plugin({ acceptSecrets: true, acceptResources: true, supportsPreview: true });
const create = async (inputs, on = plain, more = {}) =>
  on.provider.apply({ ...subject, plan: await on.plan(inputs), ...more });
const prior = { id: "id-1", inputs: { name: "old", size: 1 }, outputs: { name: "old", size: 1, arn: "arn-1" } };
const last = async (on, method) => (await on.calls()).findLast((call) => call.method === method);

describe("checked inputs", () => {
  test("Diff and Create get the inputs that Check returned", async () => {
    await plain.plan({ size: 2 }, { prior });
    expect(await last(plain, "Diff")).toMatchObject({
      news: { name: "old", size: 2 },
      olds: prior.outputs,
      oldInputs: prior.inputs,
    });
    const { object } = await create({ size: 2 });
    expect(object.inputs.name).toStartWith("thing-");
    expect((await last(plain, "Create")).properties).toEqual(object.inputs);
  });

  test("a generated name is the same in plan and apply, and differs by resource and by run", async () => {
    const name = async (more) => (await plain.plan({}, more)).inputs.name;
    expect(await name({ preview: true })).toBe(await name({}));
    expect(await name({ seed: "s2" })).not.toBe(await name({}));
    expect(await name({ urn: `${subject.urn}b` })).not.toBe(await name({}));
  });

  test("a replacement is checked again without the old inputs", async () => {
    const inputs = { diff: { changes: 2, replaces: ["size"] } };
    const replaces = await plain.plan(inputs, { prior });
    expect(replaces).toMatchObject({ action: "replace", inputs: { name: "old" } });
    expect((await plain.plan(inputs, { replaces })).inputs.name).toStartWith("thing-");
  });

  test("a failed check names the property", async () => {
    await expect(plain.plan({ size: -1 })).rejects.toThrow("size: must not be negative");
  });

  test("an ephemeral value is refused, as it would be stored", async () => {
    await expect(plain.plan({ key: "k" }, { ephemeral: ["key"] })).rejects.toThrow("key would store an ephemeral");
  });
});

describe("diffs", () => {
  test("when the plugin cannot tell, the inputs are compared", async () => {
    expect(await plain.plan({ size: 1 }, { prior })).toMatchObject({ action: "same", outputs: prior.outputs });
    expect((await plain.plan({ size: 2 }, { prior })).action).toBe("update");
    expect((await plain.plan({ size: UNKNOWN }, { prior })).action).toBe("update");
  });

  test("the plugin's word outranks the inputs", async () => {
    expect((await plain.plan({ size: 2, diff: { changes: 1 } }, { prior })).action).toBe("same");
  });

  test("a replacement creates first unless the plugin says otherwise, and names the exact property", async () => {
    const diff = { changes: 2, replaces: ["disks"], detailedDiff: { "disks[0].size": { kind: 5 }, tags: { kind: 4 } } };
    expect(await plain.plan({ diff }, { prior })).toMatchObject({
      order: "create-first",
      forcedBy: [["disks", 0, "size"]],
    });
    expect((await plain.plan({ diff: { ...diff, deleteBeforeReplace: true } }, { prior })).order).toBe("delete-first");
  });

  test("only stable outputs are known without a preview, and ignored paths reach the plugin", async () => {
    const more = { prior, preview: true, ignore: [["tags", "a.b"]] };
    expect((await plain.plan({ diff: { changes: 2, stables: ["arn"] } }, more)).outputs).toEqual({ arn: "arn-1" });
    expect((await last(plain, "Diff")).ignoreChanges).toEqual(['tags["a.b"]']);
  });
});

describe("previews", () => {
  test("a plugin that has no previews is never asked for one", async () => {
    await plain.calls();
    expect((await plain.plan({ size: 1 }, { preview: true })).outputs).toEqual({});
    await plain.plan({ size: 2 }, { preview: true, prior });
    expect((await plain.calls()).map((call) => call.method)).toEqual(["Check", "Check", "Diff"]);
  });

  test("a preview that is refused fails the plan, unless an error hook may have the step repeated", async () => {
    expect((await modern.plan({ fault: "refuse" }, { preview: true, hasErrorHook: true })).outputs).toEqual({});
    await expect(modern.plan({ fault: "refuse" }, { preview: true })).rejects.toThrow("quota exceeded");
    await modern.calls();
  });

  test("a plugin that has them predicts outputs", async () => {
    expect((await modern.plan({ size: 1 }, { preview: true })).outputs.size).toBe(1);
    expect((await last(modern, "Create")).preview).toBe(true);
    expect((await modern.plan({ size: 2 }, { preview: true, prior })).outputs.size).toBe(2);
    expect((await last(modern, "Update")).preview).toBe(true);
  });
});

describe("secrets and references", () => {
  const inputs = {
    login: { user: "ann", password: secret("hunter2") },
    keys: ["a", secret("b")],
    owner: { [SIG]: REFERENCE_SIG, urn: subject.urn, id: "owner-1" },
  };

  test("a plugin that takes neither gets plain values, and secrecy is put back on what it returns", async () => {
    const { object } = await create(inputs);
    const expected = { login: inputs.login, keys: inputs.keys, owner: "owner-1" };
    expect(object).toMatchObject({ inputs: expected, outputs: expected });
    expect(await plain.provider.read(subject, object)).toMatchObject({ inputs: expected, outputs: expected });
    expect(JSON.stringify(await plain.calls())).not.toContain(SIG);
  });

  test("a plugin that takes both gets them marked", async () => {
    await create(inputs, modern);
    expect((await last(modern, "Create")).properties).toMatchObject(inputs);
  });

  test("an input that only becomes secret changes nothing but its output's secrecy", async () => {
    expect(await plain.plan({ size: secret(1) }, { prior })).toMatchObject({
      action: "same",
      outputs: { size: secret(1) },
    });
  });
});

describe("failures", () => {
  test("a create that fails half way keeps its ID, and is retried as an update", async () => {
    const { object, problems } = await create({ fault: "half" });
    expect(problems[0].message).toBe("not healthy\nprobe failed");
    expect(object).toMatchObject({ id: "half-1", health: "incomplete" });
    const plan = await plain.plan({ fault: "half" }, { prior: object });
    expect(plan.action).toBe("update");
    const retried = await plain.provider.apply({ ...subject, plan, prior: object });
    expect([retried.object.id, retried.object.health, retried.problems]).toEqual(["half-1", undefined, []]);
  });

  test("a refused create or delete changed nothing", async () => {
    expect(await create({ fault: "refuse" })).toEqual({
      problems: [{ code: "provider_error", message: "quota exceeded" }],
    });
    const { problems } = await plain.provider.delete({ ...subject, prior: { ...prior, id: "stuck" } });
    expect(problems[0].message).toBe("still in use");
  });

  test("after a crash, a timeout or an answer with no ID, the outcome is unknown", async () => {
    const faulty = await plugin({});
    await expect(create({ fault: "no id" }, faulty)).rejects.toThrow("gave no ID");
    await expect(create({ fault: "hang" }, faulty, { timeout: 0.05 })).rejects.toThrow("within the timeout");
    await expect(create({ fault: "crash" }, faulty)).rejects.toThrow(
      /exited with code 2 before it answered Create.*out of luck/s,
    );
    await expect(faulty.provider.read(subject, prior)).rejects.toThrow("exited with code 2");
  });

  test("a check that is never answered is an error", async () => {
    process.env.CAIRN_PLUGIN_TIMEOUT = "0.02";
    const planned = plain.plan({ silent: true });
    delete process.env.CAIRN_PLUGIN_TIMEOUT;
    await expect(planned).rejects.toThrow("did not answer Check within 0.2 s");
  });

  test("a request over the size limit is refused before it is sent", async () => {
    const plan = { ...(await plain.plan({})), inputs: { parts: Array(401).fill("x".repeat(2 ** 20)) } };
    const { problems } = await plain.provider.apply({ ...subject, plan });
    expect(problems).toMatchObject([{ code: "message_too_large", message: expect.stringContaining("400 MB") }]);
  });
});

describe("reads", () => {
  test("an object with no ID is gone", async () => {
    expect(await plain.provider.read(subject, { ...prior, id: "gone" })).toBeNull();
    expect(await plain.provider.import(subject, "gone", {})).toBeNull();
  });

  test("an import takes as inputs the outputs that the program sets", async () => {
    expect((await plain.provider.import(subject, "x", { size: 1 })).inputs).toEqual({ size: 7 });
  });

  test("get passes the program's state, and an import passes none", async () => {
    await plain.provider.import({ ...subject, kind: "external" }, "x", { size: 1 });
    await plain.provider.import(subject, "x", { size: 1 });
    expect((await plain.calls()).slice(-2).map((call) => call.properties)).toEqual([{ size: 1 }, {}]);
  });
});

test("configuration is checked and compared before the plugin is configured", async () => {
  const { provider, calls } = await plugin();
  const config = await provider.checkConfig(instanceUrn, { token: secret("t"), retries: 3 });
  expect(config).toEqual({ region: "north", token: secret("t"), retries: 3 });
  expect(await provider.diffConfig(instanceUrn, config, { ...config, token: secret("u") })).toEqual([]);
  expect(await provider.diffConfig(instanceUrn, config, { ...config, region: "south" })).toEqual(["region"]);
  const refused = await provider.configure(instanceUrn, { missing: true }).catch((error) => error.problems);
  expect(refused.map((problem) => problem.message)).toEqual(["not configured", "region: is needed"]);
  await provider.configure(instanceUrn, config);
  expect((await calls()).at(-1).variables).toEqual({
    "test:config:region": "north",
    "test:config:token": "t",
    "test:config:retries": "3",
  });
});

describe("a plugin that does not start", () => {
  const failsWith = async (script, message) => {
    let printed = "";
    const start = launch("/bin/sh", ["-c", `echo $$ >&2; ${script}`], (event) => (printed += event.text));
    await expect(start).rejects.toMatchObject({
      code: "provider_start_failed",
      message: expect.stringMatching(message),
    });
    const pid = Number.parseInt(printed, 10);
    expect(pid).toBeGreaterThan(0);
    expect(isRunning(pid)).toBe(false);
  };

  test("exits", () => failsWith("echo no licence >&2; exit 3", /exited with code 3 before it was ready.*no licence/s));
  test("has what it prints passed on in whole lines, so that other text cannot cut a secret in two", async () => {
    const texts = [];
    const script = "printf 'correct ' >&2; sleep 0.2; printf 'horse\\nlast' >&2; exit 3";
    await expect(launch("/bin/sh", ["-c", script], ({ text }) => texts.push(text))).rejects.toThrow("code 3");
    expect(texts).toEqual(["correct horse\n", "last\n"]);
  });
  test("prints nonsense", () => failsWith("echo hello; exec sleep 60", /printed "hello" in place of its port/));

  test("prints a port on which nothing listens", async () => {
    await failsWith(`echo ${await freePort()}; exec sleep 60`, /does not serve Pulumi's protocol/);
  });

  test("never answers", async () => {
    using silent = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
    process.env.CAIRN_PLUGIN_TIMEOUT = "0.5";
    try {
      await failsWith("exec sleep 60", /did not answer within 0.5 s/);
      await failsWith(`echo ${silent.port}; exec sleep 60`, /did not answer within 0.5 s/);
    } finally {
      delete process.env.CAIRN_PLUGIN_TIMEOUT;
    }
  });
});
