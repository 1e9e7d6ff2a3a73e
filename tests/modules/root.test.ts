import { describe, expect, test } from "bun:test";
import { storedText } from "../support/leaks.ts";
import { actions, executable, projects } from "../support/project.ts";
import { pluginPath, suiteNeeding } from "../support/tools.ts";

const project = projects();
const root = (text, more = {}, env = {}) => project({ "cairn.yaml": null, "main.tf": text, ...more }, env);
const EXPORT = ["stack", "export", "--format", "tfstate"];

const stateWith = (...resources) =>
  JSON.stringify({ version: 4, terraform_version: "1.11.5", lineage: "l", serial: 1, outputs: {}, resources });
const nullResource = (name, instances, alias = "") => ({
  mode: "managed",
  type: "null_resource",
  name,
  provider: `provider["registry.terraform.io/hashicorp/null"]${alias}`,
  instances: instances.map((more, index) => ({
    schema_version: 0,
    attributes: { id: `${name}${index}`, triggers: null },
    ...more,
  })),
});

suiteNeeding([executable, pluginPath], "a directory of .tf files", () => {
  test("an unknown count is a later round of the same up", async () => {
    const site = project("terraform-project");
    const plan = await site.json(["plan"]);
    expect(actions(plan)).toEqual({ on_call: "create", "roster.shift": "deferred" });
    expect((await site.ok(["plan"])).stdout).toContain(
      '"roster.shift" (its instances are not known yet (modules/roster/main.tf:10:14))',
    );
    expect(await site.json(["up", "--yes"])).toMatchObject({ round: 2, pending: false, outputs: { file_count: 2 } });
    expect(site.read("roster/1.txt")).toEndWith("is on call for platform\n");
    expect((await site.json(["plan"])).pending).toBe(false);
  });

  test("while a for_each is unknown, its recorded instances are deferred and other deletes are certain", async () => {
    const files = (keys, more) => `
      resource "terraform_data" "keys" { input = ${keys} }
      resource "terraform_data" "a" { for_each = toset(terraform_data.keys.output) }
      module "m" {
        source   = "./m"
        for_each = toset(terraform_data.keys.output)
      }
      ${more}`;
    const old = ["ab", "old"].map((name) => `resource "terraform_data" "${name}" {}`).join("\n");
    const site = root(files('["x", "y"]', old), { "m/main.tf": 'resource "terraform_data" "inner" {}' });
    await site.ok(["up", "--yes"]);
    const moved = 'moved {\n from = terraform_data.old\n to = terraform_data.a["z"]\n}';
    site.write({ "main.tf": files('["x", "z"]', moved) });
    const plan = await site.json(["plan"]);
    const waiting = ["a", "m", 'a["x"]', 'a["y"]', 'm["x"].inner', 'm["y"].inner', "old"].map((name) => [
      name,
      "deferred",
    ]);
    expect(actions(plan)).toEqual({ keys: "update", ab: "delete", ...Object.fromEntries(waiting) });
    expect(plan.changes.find(({ name }) => name === "ab").reason).toBe("it goes before its provider's creates");
    const done = await site.json(["up", "--yes"]);
    expect(done.summary).toMatchObject({ create: 1, delete: 3, deferred: 0 });
  });

  test("each source of a variable outranks the one before, also in a saved plan", async () => {
    const names = ["env", "file", "config", "flag_file", "flag"];
    const from = (index, line) => names.slice(index).map(line).join("\n");
    const site = root(
      `${from(0, (name) => `variable "${name}" {}`)}
       variable "list" { type = list(number) }
       output "all" { value = [${names.map((name) => `var.${name}`)}, var.list, terraform.workspace, plantimestamp() != ""] }
       resource "terraform_data" "a" { input = plantimestamp() }`,
      {
        "terraform.tfvars": from(1, (name) => `${name} = "file"`),
        "cairn.prod.yaml": `config:\n${from(2, (name) => `  ${name}: config`)}\n  list: [1, "2"]\n`,
        "more.tfvars": from(3, (name) => `${name} = "flag_file"`),
      },
      Object.fromEntries(names.map((name) => [`TF_VAR_${name}`, "env"])),
    );
    await site.ok(["plan", "-s", "prod", "--var-file", "more.tfvars", "-c", "flag=flag", "--out", "saved"]);
    site.write({ "more.tfvars": null });
    // The clock passes a whole second, so the apply must take plantimestamp() from the plan.
    await Bun.sleep(1000);
    expect((await site.json(["up", "-s", "prod", "--plan", "saved"])).outputs).toEqual({
      all: [...names, [1, 2], "prod", true],
    });
    expect((await site.error(["plan", "-s", "prod", "-c", "flagg=1"])).message).toContain('Did you mean "flag"?');
  });

  test("one that Terraform may have deployed needs an import or a new stack first", async () => {
    for (const [text, more] of [
      ['terraform {\n backend "s3" {}\n}', {}],
      ["", { "terraform.tfstate": stateWith() }],
    ]) {
      const site = root(`${text}\nresource "terraform_data" "a" {}`, more);
      expect(await site.error(["up", "--yes"])).toMatchObject({
        code: "no_stack",
        hint: expect.stringContaining("stack import"),
      });
      await site.ok(["stack", "new", "dev"]);
      expect((await site.json(["up", "--yes"])).summary.create).toBe(1);
    }
  });

  test("a project file can name it, and its outputs can be read though it does not parse", async () => {
    const site = project({ "cairn.yaml": "name: test\nmain: .\n", "main.tf": 'output "snake_name" { value = 1 }' });
    await site.ok(["up", "--yes"]);
    site.write({ "main.tf": "{" });
    expect((await site.ok(["output", "snake_name"])).stdout).toBe("1\n");
  });

  test("prevent_destroy stops a replacement, a smaller count and a destroy", async () => {
    const site = root(`
      variable "n" { default = 2 }
      variable "edition" { default = 1 }
      resource "terraform_data" "a" {
        count            = var.n
        triggers_replace = var.edition
        lifecycle { prevent_destroy = true }
      }`);
    await site.ok(["up", "--yes"]);
    for (const args of [["up", "-c", "edition=2"], ["up", "-c", "n=1"], ["destroy"]])
      expect((await site.error([...args, "--yes"])).code).toBe("protected");
    expect((await site.json(["plan"])).summary).toMatchObject({ same: 2, create: 0 });
  });

  test("a provisioner that fails leaves its resource tainted, and a secret command's output is not shown", async () => {
    const site = root(
      `
      variable "word" { sensitive = true }
      resource "terraform_data" "a" {
        provisioner "local-exec" { command = "echo \${var.word} | rev; test -f ready" }
      }
      resource "terraform_data" "b" { depends_on = [terraform_data.a] }`,
      {},
      { TF_VAR_word: "hidden-word" },
    );
    const failed = await site.ok(["up", "--yes"], { code: 1 });
    expect(failed.stderr).toContain("local-exec exited with code 1");
    expect(failed.stdout + failed.stderr).not.toContain("drow-neddih");
    site.write({ ready: "" });
    expect(actions(await site.json(["up", "--yes"]))).toEqual({ a: "replace", b: "create" });
    expect((await site.json(["plan"])).pending).toBe(false);
  });

  test("a replacement that an update triggers is still due after its delete has failed", async () => {
    const site = root(`variable "v" {}
      resource "terraform_data" "cause" { input = var.v }
      resource "terraform_data" "a" {
        lifecycle { replace_triggered_by = [terraform_data.cause] }
        provisioner "local-exec" {
          when    = destroy
          command = "test -e allowed"
        }
      }`);
    await site.ok(["up", "--yes", "-c", "v=1"]);
    await site.ok(["up", "--yes", "-c", "v=2"], { code: 1 });
    site.write({ allowed: "" });
    expect(actions(await site.json(["up", "--yes", "-c", "v=2"]))).toEqual({ cause: "update", a: "replace" });
  });

  test("a removed block leaves the old object of an unfinished replacement too", async () => {
    const site = root(`variable "v" {}
      resource "local_file" "a" {
        filename = var.v
        content  = var.v
        lifecycle { create_before_destroy = true }
        provisioner "local-exec" { command = "test \${var.v} = old" }
      }`);
    await site.ok(["up", "--yes", "-c", "v=old"]);
    await site.ok(["up", "--yes", "-c", "v=new"], { code: 1 });
    site.write({ "main.tf": "removed {\n from = local_file.a\n lifecycle { destroy = false }\n}" });
    expect((await site.json(["up", "--yes"])).summary.forget).toBe(2);
    expect([site.read("old"), site.read("new")]).toEqual(["old", "new"]);
  });

  test("a destroy does not read a data source that depends on an object which is gone", async () => {
    const site = root(`provider "local" { alias = "own" }
      resource "local_file" "a" {
        provider = local.own
        filename = "a"
        content  = "1"
      }
      data "local_file" "read" { filename = local_file.a.filename }
      resource "local_file" "b" {
        filename = "b"
        content  = data.local_file.read.content
      }`);
    await site.ok(["up", "--yes"]);
    site.write({ a: null });
    await site.ok(["destroy", "--yes"]);
    expect(site.exists("b")).toBe(false);
  });

  test("no destroy provisioner runs on a tainted object", async () => {
    const site = root(`resource "terraform_data" "a" {
      provisioner "local-exec" {
        when    = destroy
        command = "echo ran >> log"
      }
    }`);
    await site.ok(["up", "--yes"]);
    await site.ok(["state", "taint", "a"]);
    expect(actions(await site.json(["up", "--yes"]))).toEqual({ a: "replace" });
    await site.ok(["up", "--yes", "--replace", "a"]);
    expect(site.read("log")).toBe("ran\n");
  });

  test("secrets are encrypted, ephemeral values are not stored at all, and an export asks first", async () => {
    const site = root(
      `variable "token" { sensitive = true }
       variable "passing" { ephemeral = true }
       variable "configured" {}
       provider "tls" {
         proxy {
           url      = "http://127.0.0.1:1"
           username = "user"
           password = var.passing
         }
       }
       resource "tls_private_key" "k" { algorithm = "ED25519" }
       resource "terraform_data" "a" { input = { list = tolist([var.token]), other = upper(var.configured) } }
       output "plain" { value = terraform_data.a.output.other }`,
      {},
      { TF_VAR_token: "sensitive-token", TF_VAR_passing: "ephemeral-word" },
    );
    await site.ok(["config", "set", "configured", "--secret", "config-secret"]);
    const { stdout, stderr } = await site.ok(["up", "--yes"]);
    expect(stdout + stderr + storedText(site.path(".cairn"))).not.toMatch(
      /sensitive-token|ephemeral-word|config-secret/i,
    );
    expect((await site.ok(["stack", "export", "--show-secrets"])).stdout).not.toContain("ephemeral-word");
    expect((await site.error(EXPORT)).code).toBe("secret_output");
    expect((await site.ok([...EXPORT, "--show-secrets"])).stdout).toContain("sensitive-token");
  });

  test("a heredoc keeps each line's own ending, and a merge conflict in one is a warning", async () => {
    const lines = "<<<<<<< ours\n=======\r\n>>>>>>> theirs\n";
    const site = root(`\uFEFFoutput "o" {\r\n value = <<EOT\n${lines}EOT\r\n}\r\n`);
    expect((await site.ok(["plan"])).stderr).toContain("a marker of a merge conflict");
    expect((await site.json(["plan"])).outputs).toEqual({ o: lines });
  });

  describe("an apply takes what a data block gave to the plan", () => {
    const changing = (more = "") =>
      root(
        `data "local_file" "before" { filename = "note" }
         resource "terraform_data" "writer" {
           input = data.local_file.before.content
           provisioner "local-exec" { command = "printf written > note" }
         }
         data "local_file" "after" {
           filename   = "note"
           depends_on = [terraform_data.writer]
         }
         output "seen" { value = [terraform_data.writer.output, data.local_file.after.content] }
         ${more}`,
        { note: "as planned" },
      );

    test("in one up, though each read gives another result", async () => {
      let serial = 0;
      using server = Bun.serve({
        hostname: "127.0.0.1",
        port: 0,
        fetch: () => Response.json({ version: 4, outputs: { n: { value: ++serial, type: "number" } }, resources: [] }),
      });
      const site = root(`
        data "terraform_remote_state" "other" {
          backend = "http"
          config  = { address = "${server.url}" }
        }
        resource "terraform_data" "a" { input = data.terraform_remote_state.other.outputs.n }
        output "n" { value = terraform_data.a.output }`);
      expect(await site.json(["up", "--yes"])).toMatchObject({ round: 1, outputs: { n: 1 } });
    });

    test("from a saved plan that is encrypted, but not for another block with the same arguments", async () => {
      const site = changing('resource "terraform_data" "key" { input = sensitive("hunter2-hunter2") }');
      await site.ok(["plan", "--out", "saved"]);
      site.write({ note: "since changed" });
      expect((await site.json(["up", "--plan", "saved"])).outputs).toEqual({ seen: ["as planned", "written"] });
    });

    test("but a saved plan in plain text holds no result, and goes stale", async () => {
      const site = changing();
      await site.ok(["plan", "--out", "saved"]);
      site.write({ note: "since changed" });
      expect((await site.error(["up", "--plan", "saved"])).code).toBe("plan_stale");
    });
  });

  test("an address may be written as Terraform writes it", async () => {
    const site = root(
      `module "net" {
         source   = "./m"
         for_each = toset(["eu", "module.us"])
       }
       resource "random_pet" "this" {}
       resource "terraform_data" "this" {}`,
      { "m/main.tf": 'resource "random_pet" "this" { count = 1 }' },
    );
    await site.ok(["up", "--yes", "--target", 'module.net["eu"]', "--target", "terraform_data.this"]);
    expect(actions(await site.json(["plan"]))).toEqual({ this: "create", 'net["module.us"].this[0]': "create" });
    await site.ok(["up", "--yes"]);
    const replaced = await site.json(["plan", "--replace", 'module.net["module.us"].random_pet.this[0]']);
    expect(actions(replaced)).toEqual({ 'net["module.us"].this[0]': "replace" });
    expect((await site.json(["state", "show", "random_pet.this"])).type).toBe("random:index/pet:Pet");
    expect((await site.error(["state", "show", "other_pet.this"])).code).toBe("address_not_found");
    expect((await site.error(["plan", "--target", "module.net"])).hint).toContain("'terraform.Module::net[*]'");
    await site.ok(["plan", "--target", "terraform.Module::net[*]"]);
  });

  test("a remote state is read over HTTP", async () => {
    const outputs = { word: { value: "remote", type: "string" } };
    await using server = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      fetch: ({ headers }) =>
        headers.get("authorization") === `Basic ${btoa("u:p")}`
          ? Response.json({ version: 4, outputs })
          : new Response("", { status: 401 }),
    });
    const site = root(`
      variable "password" {}
      data "terraform_remote_state" "r" {
        backend = "http"
        config  = { address = "${server.url}", username = "u", password = var.password }
      }
      output "word" { value = data.terraform_remote_state.r.outputs.word }`);
    expect((await site.json(["plan", "-c", "password=p"])).outputs).toEqual({ word: "remote" });
    expect(await site.error(["plan", "-c", "password=q"])).toMatchObject({
      at: "main.tf:3:7",
      message: expect.stringContaining("answered 401"),
    });
  });

  describe("stack import", () => {
    test("changes no object, and leaves what differs to the next plan", async () => {
      const instances = [{ index_key: 0 }, { index_key: 1, status: "tainted" }, { index_key: 0, deposed: "0000abcd" }];
      const site = root(
        `resource "null_resource" "a" { count = 2 }
         resource "local_file" "new" {
           filename = "new"
           content  = ""
         }`,
        { "old.json": stateWith(nullResource("a", instances), nullResource("gone", [{}])) },
      );
      expect(await site.json(["stack", "import", "old.json"])).toEqual({
        format: 1,
        ok: true,
        from: "terraform",
        stack: "dev",
        resources: 4,
        interrupted: 0,
      });
      expect(site.exists("new")).toBe(false);
      const exported = (await site.json(EXPORT)).resources.flatMap((resource) => resource.instances);
      expect(
        exported.map(({ attributes, status, deposed }) => [attributes.id, status, deposed !== undefined]).sort(),
      ).toEqual([
        ["a0", undefined, false],
        ["a1", "tainted", false],
        ["a2", undefined, true],
        ["gone0", undefined, false],
      ]);
      expect(actions(await site.json(["plan"]))).toEqual({
        "a[0]": "delete",
        "a[1]": "replace",
        gone: "delete",
        new: "create",
      });
    });

    test("records the configuration though an object can't be read", async () => {
      const attributes = { id: "0", filename: "folder", content: "" };
      const file = {
        ...nullResource("a", [{ attributes }]),
        type: "local_file",
        provider: 'provider["registry.terraform.io/hashicorp/local"]',
      };
      const site = root(
        `resource "local_file" "a" {
           filename = "folder"
           content  = ""
         }
         module "empty" { source = "./folder" }`,
        { "folder/main.tf": "", "old.json": stateWith(file) },
      );
      expect((await site.ok(["stack", "import", "old.json"])).stderr).not.toContain("could not be run");
      expect(JSON.stringify(await site.json(["state", "ls"]))).toContain("Module::empty");
      expect((await site.error(["plan"])).message).toContain("is a directory");
    });

    test("refuses an object whose provider block is gone, and does without a variable", async () => {
      const site = root('variable "needed" {}\noutput "o" { value = var.needed }', {
        "old.json": stateWith(nullResource("a", [{}], ".west")),
      });
      expect((await site.error(["stack", "import", "old.json"])).message).toContain(
        "configuration west, which is not declared",
      );
      site.write({
        "more.tf": 'provider "null" { alias = "west" }\nresource "null_resource" "a" { provider = null.west }',
      });
      expect((await site.ok(["stack", "import", "old.json"])).stderr).toContain('the variable "needed" needs a value');
      expect((await site.json(["plan", "-c", "needed=1"])).changes).toEqual([]);
    });
  });
});
