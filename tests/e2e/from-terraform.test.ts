import { beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { statSync } from "node:fs";
import { storedText } from "../support/leaks.ts";
import { projects } from "../support/project.ts";
import { tofuDirectory } from "../support/terraform.ts";
import { pluginPath, suiteNeeding, tool } from "../support/tools.ts";
import { tsc } from "../support/tsc.ts";

setDefaultTimeout(180_000);
const project = projects();
const APPLY = ["apply", "-auto-approve", "-no-color"];
const IMPORT = ["stack", "import", "terraform.tfstate"];

const ROOT = `
variable "token" {
  default   = "token-from-a-variable"
  sensitive = true
}
provider "random" { alias = "other" }
resource "random_password" "db" { length = 20 }
resource "random_pet" "name" {
  provider = random.other
  lifecycle { create_before_destroy = true }
}
resource "random_integer" "huge" {
  min  = 9007199254740993
  max  = 9007199254740995
}
resource "random_id" "counted" {
  count       = 2
  byte_length = 4 + count.index
  keepers     = { pet = random_pet.name.id, "__proto__" = "odd", snake_key = "kept" }
}
resource "local_sensitive_file" "env" {
  filename = "out/db.env"
  content  = "PASSWORD=\${random_password.db.result}"
}
resource "null_resource" "token" { triggers = { token = var.token, plain = "seen" } }
resource "tls_private_key" "ca" { algorithm = "ED25519" }
resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  validity_period_hours = 24
  allowed_uses          = ["cert_signing"]
  subject { common_name = "Example CA" }
}
data "tls_public_key" "ca" { private_key_pem = tls_private_key.ca.private_key_pem }
resource "null_resource" "after_data" { triggers = { key = data.tls_public_key.ca.algorithm } }
resource "terraform_data" "note" { input = "no object" }
module "site" {
  source   = "./site"
  for_each = toset(["eu", "a \\"b\\".c"])
  name     = each.key
}
output "pet" { value = random_pet.name.id }
output "the-list" { value = [1, { a = true }] }
output "password" {
  value     = random_password.db.result
  sensitive = true
}
output "token" {
  value     = { inner = var.token }
  sensitive = true
}`;

const SITE = `
variable "name" {}
terraform {
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random" }
    local  = { source = "registry.terraform.io/hashicorp/local" }
  }
}
resource "random_pet" "name" {}
resource "local_file" "page" {
  for_each = toset(["index"])
  filename = "out/\${var.name}/\${each.key}.html"
  content  = random_pet.name.id
}`;

/** A project in which OpenTofu has applied a configuration. */
async function applied(files, providers, env) {
  const site = project(files, env);
  const tofu = await tofuDirectory(site.dir, providers, env);
  await tofu.run(...APPLY);
  return { site, tofu };
}

/** Imports the state, and makes the printed program the project's. */
async function moveIn(site) {
  const result = await site.ok(IMPORT);
  site.write({ "index.ts": result.stdout });
  return result;
}

suiteNeeding([tool("tofu"), pluginPath], "a state that OpenTofu wrote", () => {
  let site = null;
  let imported = null;
  let secrets = null;
  let written = null;

  beforeAll(async () => {
    ({ site } = await applied({ "main.tf": ROOT, "site/main.tf": SITE }, ["random", "local", "null", "tls"]));
    const { resources } = JSON.parse(site.read("terraform.tfstate"));
    const first = (type) => resources.find((resource) => resource.type === type).instances[0].attributes;
    const key = first("tls_private_key").private_key_pem.split("\n")[1];
    secrets = [first("random_password").result, key, "token-from-a-variable", first("local_sensitive_file").id];
    written = statSync(site.path("out/db.env")).mtimeMs;
    imported = await moveIn(site);
  });

  test("is adopted untouched, with a program that type-checks and plans no change", async () => {
    expect(imported.stderr).toContain("Imported 14 resources");
    expect(imported.stderr).toContain("terraform_data.note");
    expect(imported.stdout).not.toContain("ignoreChanges");
    expect(imported.stdout).toContain("deleteBeforeReplace: false");
    expect(await tsc(site)).toMatchObject({ errors: [], code: 0 });
    const plan = await site.json(["plan", "--detailed-exitcode"]);
    expect(plan).toMatchObject({ summary: { same: 14 }, drift: [] });
    expect(statSync(site.path("out/db.env")).mtimeMs).toBe(written);
    expect(await site.json(["output", "--show-secrets"])).toMatchObject({
      "the-list": [1, { a: true }],
      password: secrets[0],
      token: { inner: "token-from-a-variable" },
    });
  });

  test("keeps its dependencies, as references where a value shows them, and within each module instance", async () => {
    const { resources } = JSON.parse((await site.ok(["stack", "export"])).stdout).deployment;
    const nameOf = (urn) => urn.split("::").at(-1);
    const pairs = resources.flatMap(({ urn, dependencies = [] }) =>
      dependencies.map((other) => `${nameOf(urn)} < ${nameOf(other)}`),
    );
    expect(pairs.sort()).toEqual([
      "after_data < ca",
      "ca < ca",
      "counted[0] < name",
      "counted[1] < name",
      "env < db",
      'site["a \\"b\\".c"].page["index"] < site["a \\"b\\".c"].name',
      'site["eu"].page["index"] < site["eu"].name',
    ]);
    expect(imported.stdout).toContain("privateKeyPem: caPrivateKey.privateKeyPem");
    expect(imported.stdout).toContain("export const pet = namePet.id;");
    expect(imported.stdout).toContain("provider: otherRandomProvider");
  });

  test("has its secrets in no program, message, config, state or export", async () => {
    const exported = await site.ok(["stack", "export"]);
    const config = site.read("cairn.dev.yaml");
    const texts = [imported.stdout, imported.stderr, config, storedText(site.path(".cairn/state")), exported.stdout];
    for (const secret of secrets)
      expect(texts.filter((text) => text.includes(JSON.stringify(secret).slice(1, -1)))).toEqual([]);
    expect(config).toContain("envSensitiveFileContent");
  });

  test("prints the same program when it is imported again", async () => {
    expect((await site.ok(IMPORT)).stdout).toBe(imported.stdout);
    expect((await site.json(["state", "ls"])).filter(({ type }) => !/^(pulumi|terraform):/.test(type))).toHaveLength(
      14,
    );
  });

  test("loses nothing in an export to another backend, from where it is destroyed", async () => {
    const exportOf = async (...flags) => JSON.parse((await site.ok(["stack", "export", ...flags])).stdout);
    const other = ["--backend", "elsewhere"];
    await site.ok(["stack", "import", "-", ...other], { stdin: JSON.stringify(await exportOf()) });
    const [before, after] = [await exportOf("--show-secrets"), await exportOf("--show-secrets", ...other)];
    expect(after.deployment.resources).toEqual(before.deployment.resources);
    await site.ok(["plan", "--detailed-exitcode", ...other]);
    expect((await site.json(["destroy", "--yes", ...other])).summary.delete).toBe(14);
    expect(site.exists("out/db.env")).toBe(false);
  });

  test("a tainted object is replaced, and a deposed one deleted", async () => {
    const main = `variable "n" { default = 1 }
      resource "null_resource" "a" {
        triggers = { n = var.n }
        lifecycle { create_before_destroy = true }
        provisioner "local-exec" { command = "test \${var.n} = 1" }
      }`;
    const { site, tofu } = await applied({ "main.tf": main }, ["null"]);
    await expect(tofu.run(...APPLY, "-var", "n=2")).rejects.toThrow("local-exec provisioner error");
    expect(site.read("terraform.tfstate")).toContain('"deposed"');
    await moveIn(site);
    const { changes } = await site.json(["up", "--yes"]);
    expect(changes.map(({ action }) => action).sort()).toEqual(["delete", "replace"]);
    await site.ok(["plan", "--detailed-exitcode"]);
  });

  test("an aliased provider gets the default one's settings, typed, and with its secrets encrypted", async () => {
    const proxy = { url: "http://127.0.0.1:1", username: "ann", password: "proxy-password" };
    const main = `provider "tls" { alias = "second" }
      resource "tls_private_key" "a" {
        provider  = tls.second
        algorithm = "ED25519"
      }`;
    const config = { "tls:proxy": JSON.stringify(proxy) };
    const { site } = await applied({ "main.tf": main, "cairn.dev.yaml": JSON.stringify({ config }) }, ["tls"]);
    const { stdout, stderr } = await moveIn(site);
    expect(stderr).toContain("tls.second");
    expect(stdout).toMatch(/new tls.Provider\("second", {\s+proxy: .*password: config.requireSecret.*username: "ann"/s);
    expect(stdout).not.toContain(proxy.password);
    expect(await tsc(site)).toMatchObject({ errors: [], code: 0 });
    expect((await site.json(["plan", "--detailed-exitcode"])).summary.same).toBe(1);
  });

  test("a file that can't be adopted is refused by name, and makes no stack", async () => {
    const text = site.read("terraform.tfstate");
    const only = (change) => {
      const state = JSON.parse(text);
      state.resources = state.resources.filter(({ type }) => type === "random_password");
      change(state, state.resources[0]);
      return JSON.stringify(state);
    };
    const fresh = project();
    for (const [content, reason] of [
      [text.slice(0, text.length / 2), "is not valid JSON"],
      [only((state) => (state.version = 3)), "version 3"],
      [only((state) => (state.encrypted_data = "AA==")), "tofu state pull"],
      [only((_, resource) => (resource.type = "random_thing")), "has no resource type random_thing"],
      [only((_, resource) => (resource.instances[0].schema_version = 99)), /random_password\.db: .*99/],
      [only((_, resource) => (resource.provider = 'provider["example.com/acme/thing"]')), "example.com/acme/thing"],
    ]) {
      fresh.write({ "terraform.tfstate": content });
      const { stdout, stderr } = await fresh.ok(IMPORT, { code: 1 });
      expect(stderr).toMatch(reason);
      expect(stdout + stderr).not.toContain(secrets[0]);
    }
    expect(await fresh.json(["state", "ls"])).toEqual([]);
  });
});
