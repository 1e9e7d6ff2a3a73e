/** The same edits with OpenTofu and with Cairn, on the same provider binaries and each against a moto of its own. */
import { afterAll, expect, test } from "bun:test";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { KnownSecrets } from "../../lib/model/known-secrets.ts";
import { parseUrn } from "../../lib/model/urn.ts";
import { openSession } from "../../lib/operations/session.ts";
import { openWorkspace } from "../../lib/operations/workspace.ts";
import { loadSchema } from "../../lib/terraform/schema-cache.ts";
import { someField } from "../../lib/terraform/shape.ts";
import { startMoto } from "../support/moto.ts";
import { directories, projects } from "../support/project.ts";
import { projectFileWith, providerBinary, providerDir, tofuDirectory } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { tsc } from "../support/tsc.ts";
import { resources, toHcl, toTypeScript } from "./differential-resources.ts";

const project = projects();
const directory = directories();
const PACKAGES = ["aws", "random", "tls", "local", "time", "null", "archive"];

/** Attributes that are drawn at random, or come from the clock. Only whether they have a value is compared. */
const RANDOM = {
  aws_iam_policy: /^policy_id$/,
  aws_iam_role: /^(unique_id|create_date)$/,
  aws_iam_user: /^unique_id$/,
  aws_iam_group: /^unique_id$/,
  random_id: /^(id|hex|dec|b64_.*)$/,
  random_password: /^(result|bcrypt_hash)$/,
  tls_private_key: /^(id|private_key_.*|public_key_.*)$/,
  tls_self_signed_cert: /^(id|.*_pem|validity_.*_time)$/,
  null_resource: /^id$/,
};

/** What is stored of one object, with EC2's IDs made alike. The two tools order the items of a set differently. */
function comparable(address, { attributes, ...rest }) {
  const random = RANDOM[address.split(".")[0]];
  const ordered = /^(random|tls)_/.test(address);
  const sort = (value) => {
    if (typeof value !== "object" || value === null) return value;
    if (!Array.isArray(value))
      return Object.fromEntries(
        Object.keys(value)
          .sort()
          .map((key) => [key, sort(value[key])]),
      );
    return ordered
      ? value.map(sort)
      : value.map(sort).sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  };
  const fixed = Object.entries(attributes).map(([name, value]) => [name, random?.test(name) ? Boolean(value) : value]);
  const text = JSON.stringify({ ...rest, attributes: Object.fromEntries(fixed) });
  return sort(JSON.parse(text.replace(/\b(vpc|subnet|igw|rtb|rtbassoc|sg|sgr|acl|pl)-[0-9a-f]{8,17}\b/g, "$1-ID")));
}

function storedByTofu(tofu) {
  const state = JSON.parse(readFileSync(join(tofu.dir, "terraform.tfstate"), "utf8"));
  const objects = state.resources.map(
    ({ type, name, instances: [{ schema_version: version, attributes, private: bytes }] }) => [
      `${type}.${name}`,
      comparable(type, { version, attributes, bytes }),
    ],
  );
  return Object.fromEntries(objects);
}

async function storedByCairn(site) {
  process.env.CAIRN_HOME = site.env.CAIRN_HOME;
  const options = { dir: site.dir, emit() {}, stop: new AbortController().signal, secrets: new KnownSecrets() };
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: false, command: "test" });
  const managed = session.state.resources.filter(({ kind }) => kind === "managed");
  const objects = managed.map(({ urn, native: { version, state, private: bytes } }) => {
    const address = parseUrn(urn).name;
    return [address, comparable(address, { version, attributes: JSON.parse(state), bytes })];
  });
  return Object.fromEntries(objects);
}

async function applyWithTofu(tofu, declared) {
  tofu.write("main.tf", toHcl(declared));
  const lines = (await tofu.run("apply", "-auto-approve", "-json", "-parallelism=32")).trim().split("\n");
  const changes = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "planned_change");
  return Object.fromEntries(changes.map(({ change }) => [change.resource.addr, change.action]));
}

async function applyWithCairn(site, declared) {
  site.write({ "index.ts": toTypeScript(declared, PACKAGES) });
  const { changes } = await site.json(["up", "--yes"]);
  const made = changes.filter(({ type, action }) => action !== "same" && !type.startsWith("pulumi:"));
  return Object.fromEntries(made.map(({ name, action }) => [name, action]));
}

suiteNeeding([tool("tofu"), tool("moto_server"), ...PACKAGES.map(providerDir)], "beside OpenTofu", () => {
  const motos = [];
  afterAll(() => Promise.all(motos.map((moto) => moto.stop())));

  test("the same edits give the same actions and stored values, and OpenTofu's state imports with no change", async () => {
    motos.push(...(await Promise.all([startMoto(), startMoto()])));
    const [ours, theirs] = motos;
    const projectFile = projectFileWith(...PACKAGES);
    const site = project({ "cairn.yaml": projectFile, "cairn.dev.yaml": ours.stackConfig() }, ours.env);
    const tofu = await tofuDirectory(directory(), PACKAGES, theirs.env);
    tofu.write("aws.tf", theirs.hcl);

    const seen = [];
    for (const declared of [resources(false), resources(true)]) {
      const runs = [applyWithTofu(tofu, declared), applyWithCairn(site, declared)];
      await Promise.allSettled(runs);
      const [expected, actual] = await Promise.all(runs);
      expect(actual).toEqual(expected);
      expect(await storedByCairn(site)).toEqual(storedByTofu(tofu));
      seen.push(expected);
    }
    expect(Object.keys(seen[0])).toHaveLength(resources(false).length);
    expect(new Set(Object.values(seen[1]))).toEqual(new Set(["create", "update", "replace", "delete"]));
    // Only the bucket has changed since it was last written: other resources set its rules.
    expect((await site.json(["plan", "--detailed-exitcode"])).drift.map(({ name }) => name)).toEqual([
      "aws_s3_bucket.main",
    ]);

    const types = [...new Set(resources(true).map(([address]) => address.split(".")[0]))];
    const aws = await loadSchema({ pkg: "aws", binary: providerBinary("aws") });
    const awsTypes = types.flatMap((type) => aws.resource(type) ?? []);
    const withSets = awsTypes.filter(({ fields }) =>
      someField(fields, (field) => field.block && field.nesting === "set"),
    );
    expect(types.length).toBeGreaterThanOrEqual(25);
    expect(awsTypes.length).toBeGreaterThanOrEqual(12);
    expect(withSets.length).toBeGreaterThanOrEqual(5);

    const moved = project(
      { "cairn.yaml": projectFile, "cairn.dev.yaml": theirs.stackConfig() },
      { ...theirs.env, CAIRN_HOME: site.env.CAIRN_HOME },
    );
    cpSync(join(tofu.dir, "out"), moved.path("out"), { recursive: true });
    const { stdout: program } = await moved.ok(["stack", "import", join(tofu.dir, "terraform.tfstate")]);
    moved.write({ "index.ts": program });
    expect(program).toContain("vpcId: mainVpc.id");
    expect(program).not.toMatch(/ignoreChanges|second value/);
    await moved.ok(["init"]);
    expect(await tsc(moved)).toMatchObject({ errors: [], code: 0 });
    expect((await moved.json(["plan", "--detailed-exitcode"])).summary.same).toBe(resources(true).length);
  }, 900_000);
});
