import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { storedText } from "../support/leaks.ts";
import { actionsOf, directories, projects } from "../support/project.ts";
import { placeInMirror, projectFileWith, providerBinary, providerDir } from "../support/terraform.ts";
import { pluginPath, suiteNeeding } from "../support/tools.ts";
import { isRunning, until } from "../support/until.ts";

const project = projects();
const directory = directories();
const PACKAGES = ["random", "local", "time"];

const program = (body) =>
  `import * as cairn from "cairn"; ${PACKAGES.map((pkg) => `import * as ${pkg} from "cairn/providers/${pkg}";`).join(" ")}\n${body}\n`;

function site(body, env) {
  return project({ "cairn.yaml": projectFileWith(...PACKAGES), "index.ts": program(body) }, env);
}

/** A project whose `time` provider can be signalled, in the middle of a create that takes ten minutes. */
async function sleeping() {
  const mirror = directory();
  const wrapper = placeInMirror(mirror, "registry.terraform.io/hashicorp/time", "time");
  writeFileSync(
    wrapper,
    `#!/bin/bash\necho $$ > ${mirror}/pid\nTF_LOG_SDK=trace TF_LOG_SDK_FRAMEWORK=trace exec ${providerBinary("time")} 2> >(tee ${mirror}/log >&2)\n`,
    { mode: 0o755 },
  );
  const body = `const pet = new random.Pet("pet", {});
    new time.Sleep("nap", { createDuration: "10m" }, { dependsOn: pet });`;
  const app = site(body, { CAIRN_PLUGIN_PATH: `${mirror}:${pluginPath}` });
  writeFileSync(join(mirror, "log"), "");
  const running = app.start(["up", "--yes", "--json"]);
  await until(
    () => readFileSync(join(mirror, "log"), "utf8").includes("Calling provider defined Resource Create"),
    90_000,
  );
  return { app, ...running, provider: Number(readFileSync(join(mirror, "pid"), "utf8")) };
}

suiteNeeding(PACKAGES.map(providerDir), "Terraform providers", () => {
  test("data sources, functions and ephemeral resources work from a program", async () => {
    const app = site(`
      const file = new local.File("file", { filename: "made.txt", content: "made" });
      export const afterwards = local.getFileOutput({ filename: file.filename }).content;
      export const promised = (await local.getFile({ filename: "given.txt" })).content;
      export const atOnce = local.getFileSync({ filename: "given.txt" }).content;
      export const yearDay = time.functions.rfc3339Parse("2024-02-29T00:00:00Z").yearDay;
      new random.ephemeral.Password("once", { length: 12 }).result.apply((text) => console.error("drew", text.length));`);
    app.write({ "given.txt": "given" });
    const { stdout, stderr } = await app.ok(["up", "--yes", "--json"]);
    expect(JSON.parse(stdout).outputs).toEqual({ afterwards: "made", promised: "given", atOnce: "given", yearDay: 60 });
    expect(stderr).toContain("drew 12");
    expect((await app.json(["state", "ls"])).map(({ name }) => name)).not.toContain("once");
    await app.ok(["plan", "--detailed-exitcode"]);
  });

  test("a change of secrecy alone is recorded, and leaves the object alone", async () => {
    const pet = (keeper) => `export const name = new random.Pet("pet", { keepers: { key: ${keeper} } }).id;`;
    const app = site(pet('"a-value-to-hide"'));
    const { outputs } = await app.json(["up", "--yes"]);
    app.write({ "index.ts": program(pet('cairn.secret("a-value-to-hide")')) });
    const hidden = await app.json(["up", "--yes"]);
    expect([actionsOf(hidden), hidden.outputs]).toEqual([{ "Pet pet": "update" }, outputs]);
    expect((await app.ok(["stack", "export"])).stdout).not.toContain("a-value-to-hide");
    await app.ok(["plan", "--detailed-exitcode"]);
  });

  test("bad input gives one error with its place, and keeps all that was recorded", async () => {
    const app = site('new random.Password("db", { length: 24 });');
    await app.ok(["up", "--yes"]);
    const recorded = storedText(app.path(".cairn/state"));
    const cases = [
      [
        'new random.Password("db", { length: 24, minUper: 2 });',
        /minUper is not a known property.*Did you mean "minUpper"/s,
      ],
      ['new random.Password("db", { length: "long" });', /length must be a number, not a string/],
      ['new random.Password("db", {});', /length is required/],
      ['new random.Password("db", { length: 24, minUpper: 30 });', /length: .*minUpper/],
      ['new random.Pasword("db", { length: 24 });', /Pasword/],
      ['await local.getFile({ fileName: "a" });', /fileName is not a known property.*Did you mean "filename"/s],
      [
        'new random.Pet("p", { prefix: new random.ephemeral.Password("e", { length: 9 }).result });',
        /prefix comes from an ephemeral/,
      ],
    ];
    for (const [body, message] of cases) {
      app.write({ "index.ts": program(body) });
      const { stderr } = await app.ok(["up", "--yes"], { code: 1 });
      expect(stderr).toMatch(message);
      expect(stderr).toContain("index.ts:2:");
      expect(stderr.match(/^error:/gm)).toHaveLength(1);
    }
    const missing = await app.json(["up", "--yes"], { code: 1, env: { CAIRN_PLUGIN_PATH: directory() } });
    expect(missing.errors[0].code).toBe("provider_missing");
    expect(storedText(app.path(".cairn/state"))).toBe(recorded);
  });

  test("a provider that dies gives one error with its last lines, and nothing is forgotten", async () => {
    const { app, result, provider } = await sleeping();
    process.kill(provider, "SIGQUIT");
    const { code, stdout } = await result;
    expect(code).toBe(1);
    expect(JSON.parse(stdout).errors).toMatchObject([
      {
        code: "provider_crashed",
        message: expect.stringMatching(/provider time exited with code 2.*SIGQUIT: quit/s),
      },
    ]);
    expect((await app.json(["state", "ls"])).map(({ name }) => name)).toContain("pet");
    expect(await app.json(["recover"])).toMatchObject([{ name: "nap" }]);
  });

  test("a second interrupt stops a create that is under way, and its provider", async () => {
    const { app, child, result, provider } = await sleeping();
    await until(async () => {
      child.kill("SIGINT");
      return Promise.race([result, Bun.sleep(1000)]);
    });
    expect((await result).code).toBe(130);
    await until(() => !isRunning(provider));
    expect((await app.json(["state", "ls"])).map(({ name }) => name)).toContain("pet");
  });
});
