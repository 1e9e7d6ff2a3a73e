import { beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { storedText } from "../support/leaks.ts";
import { linkPackages, packages } from "../support/packages.ts";
import { actionsOf, projects } from "../support/project.ts";
import { addPlugin, withPulumi } from "../support/pulumi.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

setDefaultTimeout(180_000);
const project = projects();

/** Logs each change. With `fatal`, a create ends the Pulumi that runs it, as a power cut would. */
const PLUGIN = `#!/usr/bin/env node
const log = (line) => require("node:fs").appendFileSync(process.env.CLOUD, line + "\\n");
// A Pulumi that is killed stops none of its plugins.
const parent = process.ppid;
setInterval(() => process.ppid === parent || process.exit(1), 100).unref();
require("@pulumi/pulumi").provider.main({
  version: "1.2.3",
  check: async (urn, olds, news) => ({ inputs: news }),
  diff: async (id, urn, olds, news) => ({ changes: olds.size !== news.size, replaces: olds.size === news.size ? [] : ["size"] }),
  async create(urn, inputs) {
    if (inputs.fatal && process.env.FATAL) {
      // An orphan's parent is no longer Pulumi.
      if (process.ppid === parent) process.kill(parent, "SIGKILL");
      process.exit(1);
    }
    const id = urn.split("::").at(-1) + "-" + (inputs.size ?? 0);
    log("create " + id);
    return { id, outs: { ...inputs, token: "token-of-" + id, url: "db://" + (inputs.password?.value ?? inputs.password) } };
  },
  read: async (id, urn, props) => ({ id, props }),
  delete: async (id) => log("delete " + id),
}, process.argv.slice(2));
`;

const PROGRAM = `const pulumi = require("@pulumi/pulumi");
module.exports = async () => {
  const config = new pulumi.Config();
  const thing = (name, inputs, options) =>
    new pulumi.CustomResource("things:index:Thing", name, { token: undefined, url: undefined, ...inputs }, { version: "1.2.3", ...options });
  const group = new pulumi.ComponentResource("site:index:Group", "group");
  const west = new pulumi.ProviderResource("things", "west", { zone: "west", retries: "3" }, { version: "1.2.3" });
  const db = thing("db", { size: config.getNumber("size") ?? 1, password: config.requireSecret("password") }, {
    parent: group,
    additionalSecretOutputs: ["token"],
  });
  thing("app", { db: db.id, source: db.url, page: new pulumi.asset.StringAsset("hello") }, { provider: west });
  thing("kept", {}, { retainOnDelete: true, dependsOn: [db] });
  thing("seen", {}, { id: "outside" });
  if (config.getBoolean("more")) thing("late", { fatal: true, db: db.id });
  group.registerOutputs({ db: db.id });
  return { db: db.id, token: db.token, url: db.url };
};`;

/** A Pulumi project that both tools can run, with `pulumi` and `hosted` to run Pulumi without and with the program. */
async function pulumiProject() {
  const site = linkPackages(
    project({
      "cairn.yaml": null,
      "Pulumi.yaml": "name: site\nruntime: nodejs\nmain: index.js\n",
      "package.json": "{}",
      "index.js": PROGRAM,
      "cloud.log": "",
    }),
    "pulumi-3.125",
  );
  addPlugin(site, "things", PLUGIN);
  site.env.CLOUD = site.path("cloud.log");
  const { pulumi, hosted } = withPulumi(site);
  await pulumi(["stack", "init", "dev"]);
  await pulumi(["config", "set", "--secret", "password", "hunter2-hunter2"]);
  await pulumi(["config", "set", "things:zone", "east"]);
  return { site, pulumi, hosted };
}

const SECRETS = /hunter2|token-of-db/;

suiteNeeding([tool("pulumi"), tool("node"), packages("pulumi-3.125")], "a stack and Pulumi", () => {
  let site = null;
  let pulumi = null;
  let hosted = null;
  let exported = null;

  /** Cairn on a backend of its own, as if on another machine. */
  const on = (backend) => ({
    ok: (args, options) => site.ok(["--sdk", "embedded", ...args, "--backend", `.cairn/${backend}`], options),
    json: (args, options) => site.json(["--sdk", "embedded", ...args, "--backend", `.cairn/${backend}`], options),
    load(document, flags = [], options = {}) {
      return this.ok(["stack", "import", "-", ...flags], { stdin: JSON.stringify(document), ...options });
    },
  });

  beforeAll(async () => {
    ({ site, pulumi, hosted } = await pulumiProject());
    await hosted(["up", "--yes", "--skip-preview"]);
    exported = JSON.parse((await pulumi(["stack", "export"])).stdout);
  });

  test("what Pulumi deployed imports, and plans no change on either SDK", async () => {
    const cairn = on("in");
    const before = site.read("cloud.log");
    // Pulumi leaves this copy of the password unmarked.
    expect(JSON.stringify(exported)).toContain("db://hunter2");
    expect((await cairn.load(exported)).stderr).toContain("Imported 3 resources");
    for (const sdk of ["installed", "embedded"]) {
      expect((await cairn.json(["plan", "--detailed-exitcode", "--sdk", sdk])).summary.same).toBe(3);
    }
    expect(await cairn.json(["output"])).toEqual({ db: "db-1", token: "[secret]", url: "[secret]" });
    expect((await cairn.ok(["output", "token", "--show-secrets"])).stdout.trim()).toBe("token-of-db-1");
    expect(storedText(site.path(".cairn/in"))).toContain("db-1");
    expect(storedText(site.path(".cairn/in"))).not.toMatch(SECRETS);
    expect(site.read("cloud.log")).toBe(before);
  });

  test("secrets need their passphrase, and another secrets provider is named with the way round", async () => {
    const cairn = on("secrets");
    const wrong = await cairn.load(exported, [], { env: { PULUMI_CONFIG_PASSPHRASE: "wrong" }, code: 1 });
    expect(wrong.stderr).toContain("the passphrase does not open");
    const underKms = (document) => ({
      ...document,
      deployment: { ...document.deployment, secrets_providers: { type: "cloud", state: { url: "gcpkms://key" } } },
    });
    expect((await cairn.load(underKms(exported), [], { code: 1 })).stderr).toMatch(/"gcpkms".*--show-secrets/s);
    expect(site.exists(".cairn/secrets")).toBe(false);
    await cairn.load(underKms(JSON.parse((await pulumi(["stack", "export", "--show-secrets"])).stdout)));
    expect(await cairn.json(["output"])).toEqual({ db: "db-1", token: "[secret]", url: "[secret]" });
  });

  test("a state in the wrong order, with a reference to what is gone, is repaired and destroyed", async () => {
    const cairn = on("damaged");
    const gone = "urn:pulumi:dev::site::things:index:Thing::gone";
    const resources = exported.deployment.resources
      .map((one) => (one.id === "app-0" ? { ...one, dependencies: [...one.dependencies, gone] } : one))
      .reverse();
    const { stderr } = await cairn.load({ ...exported, deployment: { ...exported.deployment, resources } });
    expect(stderr).toMatch(/things\.Thing "app".*::gone.*cairn state repair/);
    expect((await cairn.ok(["state", "repair"])).stdout).toContain(gone);
    const order = (await cairn.json(["stack", "export"])).deployment.resources.map(({ urn }) => urn.split("::").at(-1));
    for (const [first, then] of [
      ["group", "db"],
      ["db", "app"],
      ["west", "app"],
    ]) {
      expect(order.filter((name) => name === first || name === then)).toEqual([first, then]);
    }
    site.write({ "cloud.log": "" });
    await cairn.ok(["destroy", "--yes"]);
    expect(site.read("cloud.log")).toBe("delete app-0\ndelete db-1\n");
  });

  test("what Cairn deployed imports into Pulumi, and previews no change", async () => {
    const cairn = on("out");
    await cairn.ok(["stack", "new", "dev"]);
    await cairn.ok(["up", "--yes"]);
    const { stdout } = await cairn.ok(["stack", "export"]);
    expect(stdout).not.toMatch(SECRETS);
    await pulumi(["stack", "import"], { stdin: stdout });
    await hosted(["preview", "--expect-no-changes"]);
    await pulumi(["stack", "import"], { stdin: (await cairn.ok(["stack", "export", "--show-secrets"])).stdout });
    expect((await pulumi(["stack", "output", "token", "--show-secrets"])).stdout.trim()).toBe("token-of-db-1");
  });

  test("a run that died in Pulumi leaves an interrupted create and a pending delete, which Cairn finishes", async () => {
    const cairn = on("interrupted");
    const settings = ["-c", "size=2", "-c", "more=true"];
    await hosted(["up", "--yes", "--skip-preview", ...settings], { env: { FATAL: "1" }, code: 1 });
    const { stderr } = await cairn.load(JSON.parse((await pulumi(["stack", "export"])).stdout));
    expect(stderr).toContain("interrupted step");
    expect((await cairn.json(["recover"])).map(({ name }) => name)).toEqual(["late"]);
    await cairn.ok(["recover", "--retry"]);
    site.write({ "cloud.log": "" });
    expect(actionsOf(await cairn.json(["up", "--yes"]))).toMatchObject({
      "Thing late": "create",
      "Thing db": "delete",
    });
    expect(site.read("cloud.log")).toBe("create late-0\ndelete db-1\n");
  });
});
