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
  // The state is opened in this process, where the developer's own backend, stack or keys may be named.
  for (const name of Object.keys(process.env)) if (name.startsWith("CAIRN_")) delete process.env[name];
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

/** OpenTofu's value, masked where Cairn's is. Each sensitive value must be. */
function maskedLike(theirs, ours, sensitive) {
  if (ours === "[secret]" || (sensitive === true && theirs !== null)) return "[secret]";
  if (typeof theirs !== "object" || theirs === null) return theirs;
  const entries = Object.entries(theirs).map(([key, item]) => [key, maskedLike(item, ours?.[key], sensitive?.[key])]);
  return Array.isArray(theirs) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** Saves a plan with each tool, and compares what `tofu show -json` and `--terraform-json` say of them. */
async function comparePlans(tofu, site, declared) {
  tofu.write("main.tf", toHcl(declared));
  site.write({ "index.ts": toTypeScript(declared, PACKAGES) });
  const runs = [tofu.run("plan", "-out=saved", "-parallelism=32"), site.ok(["plan", "--out", "saved"])];
  await Promise.allSettled(runs);
  await Promise.all(runs);
  const expected = await tofu.run("show", "-json", "saved");
  // Each of the program's resources is named by its address, so its label there starts with its type.
  const actual = (await site.ok(["plan", "--show", "saved", "--terraform-json"])).stdout.replace(
    /"(\w+)\.\1_/g,
    '"$1.',
  );
  const changesIn = (text) =>
    new Map(JSON.parse(text).resource_changes.map(({ address, change }) => [address, change]));
  const [ours, theirs] = [changesIn(actual), changesIn(expected)];
  expect([...ours.keys()].sort()).toEqual([...theirs.keys()].sort());
  for (const [address, { replace_paths: _, ...change }] of theirs) {
    const own = ours.get(address);
    const sides = (of, shown) => ({
      address,
      actions: of.actions,
      ...Object.fromEntries(
        ["before", "after"].map((side) => {
          const rest = { marks: of[`${side}_sensitive`], unknown: side === "after" && of.after_unknown };
          return [side, of[side] && comparable(address, { attributes: shown(side), ...rest })];
        }),
      ),
    });
    const masked = (side) => maskedLike(change[side], own[side], change[`${side}_sensitive`]);
    expect(sides(own, (side) => own[side])).toEqual(sides(change, masked));
  }
  site.write({ "ours.json": actual, "theirs.json": expected, "policy/ssh.rego": OPEN_SSH });
  const verdicts = ["ours.json", "theirs.json"].map(async (file) => {
    const { code, stdout } = await site.run(["test", "--output=json", file], { command: [tool("conftest")] });
    return { code, failures: JSON.parse(stdout)[0].failures?.map(({ msg }) => msg) };
  });
  const [verdict, peerVerdict] = await Promise.all(verdicts);
  expect(verdict).toEqual(peerVerdict);
  return verdict;
}

const OPEN_SSH = `package main
deny contains resource.address if {
  some resource in input.resource_changes
  resource.type == "aws_security_group"
  some rule in resource.change.after.ingress
  rule.from_port == 22
}`;

async function applyWithTofu(tofu) {
  const lines = (await tofu.run("apply", "-json", "-parallelism=32", "saved")).trim().split("\n");
  const changes = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "planned_change");
  return Object.fromEntries(changes.map(({ change }) => [change.resource.addr, change.action]));
}

async function applyWithCairn(site) {
  const { changes } = await site.json(["up", "--yes"]);
  const made = changes.filter(({ type, action }) => action !== "same" && !type.startsWith("pulumi:"));
  return Object.fromEntries(made.map(({ name, action }) => [name, action]));
}

suiteNeeding(
  [tool("tofu"), tool("moto_server"), tool("conftest"), ...PACKAGES.map(providerDir)],
  "beside OpenTofu",
  () => {
    const motos = [];
    afterAll(() => Promise.all(motos.map((moto) => moto.stop())));

    test("the same edits give the same actions and stored values, and OpenTofu's state imports with no change", async () => {
      motos.push(...(await Promise.all([startMoto(), startMoto()])));
      const [ours, theirs] = motos;
      const projectFile = projectFileWith(...PACKAGES);
      const site = project({ "cairn.yaml": projectFile, "cairn.dev.yaml": ours.stackConfig() }, ours.env);
      const tofu = await tofuDirectory(directory(), PACKAGES, theirs.env);
      tofu.write("aws.tf", theirs.hcl);

      const [seen, verdicts] = [[], []];
      for (const declared of [resources(false), resources(true)]) {
        verdicts.push(await comparePlans(tofu, site, declared));
        const runs = [applyWithTofu(tofu), applyWithCairn(site)];
        await Promise.allSettled(runs);
        const [expected, actual] = await Promise.all(runs);
        expect(actual).toEqual(expected);
        expect(await storedByCairn(site)).toEqual(storedByTofu(tofu));
        seen.push(expected);
      }
      expect(verdicts).toEqual([{ code: 1, failures: ["aws_security_group.main"] }, { code: 0 }]);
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
  },
);
