import { expect, test } from "bun:test";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isSecret, secret, UNKNOWN } from "../../lib/model/value.ts";
import { providerBinary, providerDir } from "../support/terraform.ts";
import { suiteNeeding } from "../support/tools.ts";
import { attributesOf, drivers, failure, stored } from "./driver.ts";

const { start } = drivers();
const real = (name) => start(name, providerBinary(name), {});

suiteNeeding(["random", "tls", "local", "time"].map(providerDir), "real providers", () => {
  test("a read that finds no change gives the same object, and its plan the same outputs", async () => {
    const password = (await real("random")).type("Password");
    const inputs = { length: 12, keepers: { b_key: "1", a_key: "2" } };
    const object = stored(await password.create(inputs));
    expect(isSecret(object.outputs.result)).toBe(true);
    expect(await password.read(object)).toBe(object);
    const plan = await password.plan(inputs, object);
    expect(plan.action).toBe("same");
    expect(JSON.stringify(plan.outputs)).toBe(JSON.stringify(object.outputs));
  });

  test("a replacement is delete-first, and names the property that forces it", async () => {
    const id = (await real("random")).type("Id");
    const plan = await id.plan({ byteLength: 5 }, await id.create({ byteLength: 4 }));
    expect(plan).toMatchObject({ action: "replace", order: "delete-first", forcedBy: [["byteLength"]] });
  });

  test("a change of secrecy alone changes the outputs' secrecy and needs no apply", async () => {
    const pet = (await real("random")).type("Pet");
    const hidden = await pet.plan({ prefix: secret("p") }, await pet.create({ prefix: "p" }));
    expect(hidden).toMatchObject({ action: "same", inputs: { prefix: secret("p") }, outputs: { prefix: secret("p") } });
    const shown = await pet.plan({ prefix: "p" }, await pet.create({ prefix: secret("p") }));
    expect(shown).toMatchObject({ action: "same", outputs: { prefix: "p" } });
  });

  test("numbers beyond a double keep their digits, to the provider, in the state and back", async () => {
    const integer = (await real("random")).type("Integer");
    const inputs = { min: "9007199254740993", max: "9007199254740993" };
    const object = await integer.create(inputs);
    expect(object.outputs.result).toBe("9007199254740993");
    expect(object.native.state).toContain('"result":9007199254740993');
    expect((await integer.plan(inputs, stored(object))).action).toBe("same");
  });

  test("an unknown input plans unknown outputs", async () => {
    const plan = await (await real("random")).type("Id").plan({ byteLength: 4, keepers: { a: UNKNOWN } });
    expect(plan.outputs).toMatchObject({ byteLength: 4, keepers: { a: UNKNOWN }, hex: UNKNOWN });
  });

  test("state from an older schema is upgraded, and from a newer one refused", async () => {
    const string = (await real("random")).type("String");
    const object = await string.create({ length: 4, numeric: false });
    const { numeric: _, ...older } = attributesOf(object);
    const upgraded = await string.read({ ...object, native: { version: 1, state: JSON.stringify(older) } });
    expect(upgraded.native).toEqual(object.native);
    expect(await failure(string.read({ ...object, native: { ...object.native, version: 99 } }))).toMatchObject([
      { code: "state_too_new", message: expect.stringContaining("version 99 of the schema of random_string") },
    ]);
  });

  test("imported and adopted objects get inputs that plan no change, without the defaults", async () => {
    const { provider, type } = await real("random");
    const string = type("String");
    expect((await string.import("abcd")).inputs).toEqual({ length: 4 });
    const attributes = attributesOf(await string.create({ length: 6, special: false, keepers: { k: "v" } }));
    const sensitive_attributes = [
      [
        { type: "get_attr", value: "keepers" },
        { type: "index", value: { value: "k" } },
      ],
    ];
    const { object: adopted } = await provider.adopt(string.subject, {
      schema_version: 2,
      attributes,
      sensitive_attributes,
      status: "tainted",
    });
    expect(adopted.inputs).toEqual({ length: 6, special: false, keepers: { k: secret("v") } });
    expect(adopted).toMatchObject({ id: attributes.id, health: "tainted", outputs: { keepers: { k: secret("v") } } });
  });

  test("a provider's error names attributes as the program spells them", async () => {
    const [problem] = await failure((await real("random")).type("Password").plan({ length: 24, minUpper: 30 }));
    expect(problem.message).toMatch(/^length: .*minUpper \+ minLower/);
  });

  test("a type that the provider lacks gets the near name", async () => {
    expect(await failure((await real("random")).type("Pasword").plan({}))).toMatchObject([
      { code: "unknown_type", hint: 'Did you mean "random:index/password:Password"?' },
    ]);
  });

  test("a file is made in the project, found gone, and deleted", async () => {
    const { type, cwd } = await real("local");
    const file = type("File");
    const object = await file.create({ filename: "a.txt", content: "x" });
    expect(await file.delete(stored(object))).toEqual({ problems: [] });
    expect(existsSync(join(cwd, "a.txt"))).toBe(false);
    expect(await file.read(object)).toBeNull();
  });

  test("a data source is read, with secrecy from its schema and its arguments", async () => {
    const { provider, cwd } = await real("local");
    writeFileSync(join(cwd, "a.txt"), "héllo");
    const read = (name, filename) => provider.invoke(`local:index/${name}:${name}`, { filename });
    expect(await read("getFile", secret("a.txt"))).toMatchObject({ content: "héllo", filename: secret("a.txt") });
    expect((await read("getSensitiveFile", "a.txt")).content).toEqual(secret("héllo"));
    rmSync(join(cwd, "a.txt"));
    expect(await failure(read("getFile", "a.txt"))).toMatchObject([{ code: "provider_error" }]);
  });

  test("a 20 MB value goes to a provider and comes back", async () => {
    const keepers = { large: "é".repeat(10_000_000) };
    const object = await (await real("random")).type("Uuid").create({ keepers });
    expect(object.outputs.keepers.large === keepers.large).toBe(true);
  });

  test("a function's result has camelCase keys", async () => {
    const { provider } = await real("time");
    const { result } = await provider.invoke("time:functions/durationParse:durationParse", { duration: "1h6m" });
    expect(result).toMatchObject({ hours: 1.1, minutes: 66 });
    const parse = (timestamp) => provider.invoke("time:functions/rfc3339Parse:rfc3339Parse", { timestamp });
    expect((await parse("2024-02-29T00:00:00Z")).result).toMatchObject({ yearDay: 60, weekdayName: "Thursday" });
    expect(await failure(parse("soon"))).toMatchObject([{ message: expect.stringMatching(/^timestamp: /) }]);
  });

  test("an ephemeral resource gives secret outputs", async () => {
    const { provider } = await real("tls");
    const lease = await provider.open(
      { urn: "urn", type: "tls:ephemeral/privateKey:PrivateKey" },
      { algorithm: "ED25519" },
    );
    expect(lease.outputs.publicKeyOpenssh).toEqual(secret(expect.stringContaining("ssh-ed25519")));
    await lease.close();
  });
});
