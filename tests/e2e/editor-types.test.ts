import { expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { projects, underDeno } from "../support/project.ts";
import { pluginPath, root, suiteNeeding } from "../support/tools.ts";
import { tsc } from "../support/tsc.ts";

setDefaultTimeout(120_000);
const project = projects();

const PROJECT = `name: site
providers:
  random: { source: hashicorp/random }
  tls: { source: hashicorp/tls }
  local: { source: hashicorp/local }
  users: { source: ./users.ts }
`;

const USERS = `import { defineProvider } from "cairn/provider";
export default defineProvider({
  resources: { User: { async create(inputs: { login: string }) { return { id: inputs.login, outs: { uid: 7 } }; } } },
});`;

const IMPORTS = `import { readFileSync } from "node:fs";
import * as pulumi from "@pulumi/pulumi";
import * as cairn from "cairn";
import { File } from "cairn/builtin";
import * as local from "cairn/providers/local";
import * as random from "cairn/providers/random";
import * as time from "cairn/providers/time";
import * as tls from "cairn/providers/tls";
import * as users from "cairn/providers/users";
`;

const RIGHT = `const password = new random.Password("db", { length: 24, keepers: { host: process.env.HOST ?? "" } });
new File("env", { path: "a", content: pulumi.interpolate\`\${password.result}\${readFileSync("b", "utf8")}\` });
new random.Integer("huge", { min: 0, max: "9223372036854775806" });
const key = new tls.PrivateKey("key", { algorithm: "ED25519" }, { provider: new tls.Provider("own") });
new tls.CertRequest("lone", { privateKeyPem: key.privateKeyPem, subject: { commonName: password.id } });
new tls.CertRequest("list", { privateKeyPem: key.privateKeyPem, subject: [{ commonName: "a" }] });
export const later: Promise<string> = local.getFile({ filename: "a" }).then((file) => file.content);
export const lifted: cairn.Output<string> = local.getFileOutput({ filename: password.id }).content;
export const now: string = local.getFileSync({ filename: "a" }).content;
export const year: cairn.Output<number> = time.functions.rfc3339Parse("2020-01-01T00:00:00Z").year;
export const brief: cairn.Output<string> = new random.ephemeral.Password("once", { length: 8 }).result;
new local.File("mode", { filename: "a", content: 8080, filePermission: 644 });
export const lifted2: cairn.Output<string | undefined> = key.publicKeyPem.apply((pem) => (pem ? { pem } : undefined)).pem;
const open = new cairn.StackReference("other").getOutput("x");
export const uses: cairn.Output<string>[] = [open, open.status.hosts[0], open.apply((value) => String(value))];
export const read: random.Pet = random.Pet.get("pet", "id");
const ann: users.User = new users.User("ann", { login: password.id });
export const uid: cairn.Output<number> = ann.uid;
`;

/** Each line is wrong in one way. */
const WRONG = [
  'new random.Password("a", { length: 24, minUper: 2 });',
  'new random.Password("b", { length: "24" });',
  'new random.Password("c", {});',
  'new random.Password("d", { length: 24, result: "mine" });',
  'new random.Password("e", { length: 24 }).reslt;',
  'new random.Uuid("f", { id: "mine" });',
  'new random.Provider("g", { region: "eu" });',
  'new tls.CertRequest("h", { privateKeyPem: "", subject: { comonName: "a" } });',
  'local.getFile({ filename: new random.Pet("i").id });',
  "time.functions.rfc3339Parse([2020]);",
  'new File("j", { path: "a", content: "", mood: "0600" });',
  'new users.User("k", { login: 1 });',
  'new cairn.Config().requireSecrt("l");',
];

suiteNeeding([pluginPath], "types for the editor", () => {
  test("tsc accepts right uses of every kind of module, and rejects each wrong use", async () => {
    const site = project({ "cairn.yaml": null });
    await site.ok(["init"]);
    site.write({
      "a.test.ts": 'import { expect, test, setDefaultTimeout } from "bun:test";\ntest("a", () => expect(1).toBe(1));',
    });
    expect(await tsc(site)).toMatchObject({ errors: [], code: 0 });
    site.write({ "cairn.yaml": PROJECT, "users.ts": USERS, "index.ts": IMPORTS + RIGHT });
    await site.ok(["provider", "add", "hashicorp/time"]);
    site.write({ "wrong.ts": IMPORTS + WRONG.join("\n"), "a.test.ts": null });
    // The declarations are checked too: a fault in one would otherwise pass as a type that accepts everything.
    const { errors } = await tsc(site, "--skipLibCheck", "false", "--types", "node");
    const first = IMPORTS.split("\n").length;
    expect(errors.map((line) => line.replace(/^(wrong\.ts\(\d+),.*/, "$1"))).toEqual(
      WRONG.map((_, index) => `wrong.ts(${first + index}`),
    );
    expect(site.read(".cairn/types/cairn/providers/random.d.ts")).toContain("The length of the string desired.");
  });

  test("a tsconfig.json of the user's is kept, and the types of a provider that is gone are not", async () => {
    const site = project({ "tsconfig.json": "{}", ".cairn/types/cairn/providers/gone.d.ts": "" });
    const { stderr } = await site.ok(["provider", "install"]);
    expect(stderr).toContain('"cairn/*": ["./.cairn/types/cairn/*.d.ts"]');
    expect(site.read("tsconfig.json")).toBe("{}");
    expect(readdirSync(site.path(".cairn/types/cairn/providers"))).toEqual([]);
  });

  test("Deno writes the same declarations from the source as the executable carries", async () => {
    const [built, source] = [project(), project()];
    await Promise.all([built.ok(["init"]), source.ok(["init"], { command: underDeno })]);
    const file = ".cairn/types/lib/sdk/resource.d.ts";
    expect(source.read(file)).toBe(built.read(file));
    expect(source.read(file)).toContain("class ComponentResource");
  });

  test("tsc accepts every example, and a one-bucket AWS program within 1.5 GB", async () => {
    const all = project();
    const providers = { aws: { source: "hashicorp/aws" } };
    const modules = {};
    for (const name of readdirSync(join(root, "examples"))) {
      const file = join(root, "examples", name, "cairn.yaml");
      if (!existsSync(file)) continue;
      const { providers: own = {}, modules: called = {} } = parse(readFileSync(file, "utf8"));
      for (const [key, { source }] of Object.entries(called)) modules[key] = { source: `./examples/${name}/${source}` };
      for (const [pkg, { source }] of Object.entries(own)) {
        // conda-forge files every provider under hashicorp.
        const isFile = source.startsWith(".");
        providers[pkg] = { source: isFile ? `./examples/${name}/${source}` : `hashicorp/${source.split("/").at(-1)}` };
      }
    }
    cpSync(join(root, "examples"), all.path("examples"), { recursive: true });
    all.write({ "cairn.yaml": stringify({ name: "all", providers, modules }) });
    await all.ok(["init"]);
    expect(await tsc(all)).toMatchObject({ errors: [], code: 0 });

    all.write({
      examples: null,
      "cairn.yaml": stringify({ name: "all", providers: { aws: providers.aws } }),
      "index.ts": 'import * as aws from "cairn/providers/aws";\nnew aws.S3Bucket("site", { bucket: "site" });',
    });
    const bucket = await tsc(all);
    expect(bucket).toMatchObject({ errors: [], code: 0 });
    expect(bucket.bytes).toBeWithin(20e6, 1.5e9);
  }, 300_000);

  test("provider docs prints a schema's help, and names the near miss", async () => {
    const site = project({ "cairn.yaml": PROJECT });
    const { stdout } = await site.ok(["provider", "docs", "random.Password"]);
    expect(stdout).toMatch(/Inputs\n {2}length: number \(required\)\n +The length of the string desired\./);
    expect(stdout).toMatch(/More outputs\n.* {2}result: string \(secret\)/s);
    expect((await site.json(["provider", "docs", "random_password"])).help.name).toBe("random.Password");
    expect((await site.ok(["provider", "docs", "random"])).stdout).toMatch(/random\.Pet +resource +random_pet/);
    const { stderr } = await site.ok(["provider", "docs", "random.Pasword"], { code: 1 });
    expect(stderr).toContain('Did you mean "random.Password"?');
  });
});
