import { afterAll, beforeAll, expect, test } from "bun:test";
import { startMoto } from "../support/moto.ts";
import { executable, projects } from "../support/project.ts";
import { actionsOf, providerDir, storedText } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const project = projects();

const drifted = ({ drift }) =>
  drift
    .map(({ name, action, diff }) => `${name} ${action === "delete" ? "gone" : diff.map(({ path }) => path[0])}`)
    .sort();

/** A command's report, with the bytes of files and pipes that it read and wrote: Linux adds them to its parent's. */
async function counted(site, args) {
  const command = ["sh", "-c", '"$@" && { cat /proc/$$/io >&2 || true; }', "sh", executable];
  const { stdout, stderr } = await site.ok([...args, "--json"], { command });
  const counts = stderr.match(/(?<=^[rw]char: )\d+/gm) ?? [];
  return { ...JSON.parse(stdout), bytes: Number(counts[0]) + Number(counts[1]) };
}

suiteNeeding([tool("moto_server"), providerDir("aws")], "examples/aws against moto", () => {
  let moto: Awaited<ReturnType<typeof startMoto>>;
  beforeAll(async () => {
    moto = await startMoto();
  }, 120_000);
  afterAll(() => moto.stop());

  const text = async (...call) => (await moto.call(...call)).text();
  const query = (service, parameters) => text(service, "/", { method: "POST", body: new URLSearchParams(parameters) });
  const ec2 = (Action, more) => query("ec2", { Action, Version: "2016-11-15", ...more });
  const iam = (Action, more) => query("iam", { Action, Version: "2010-05-08", ...more });
  const tables = () =>
    text("dynamodb", "/", { method: "POST", body: "{}", headers: { "x-amz-target": "DynamoDB_20120810.ListTables" } });

  test("it is created, updated, replaced, repaired, imported into and destroyed", async () => {
    const site = project("aws", moto.env);
    site.write({ "cairn.dev.yaml": moto.stackConfig({ prefix: "demo" }) });
    const up = () => site.json(["up", "--yes"]);
    const unchanged = () => site.json(["plan", "--detailed-exitcode"]);

    const first = await counted(site, ["up", "--yes"]);
    const { summary, outputs } = first;
    expect(summary).toMatchObject({ create: 11, failed: 0 });
    expect(await text("s3", "/demo-pages/index.html")).toBe("<h1>Hello</h1>");
    expect(await tables()).toContain("demo-visits");
    expect(await ec2("DescribeSubnets", { "SubnetId.1": outputs.subnetIds[1] })).toContain("10.0.1.0/24");

    // Later runs do not fetch and cache the schema again, or hash the 1.3 GB binary, and read only the types in use.
    const second = await counted(site, ["plan", "--detailed-exitcode"]);
    if (process.platform === "linux") expect([first.bytes > 15e6, second.bytes < 5e6]).toEqual([true, true]);
    expect(second.summary.same).toBe(11);
    // Attaching the policy did change the role and the policy after they were made.
    const attached = ["access attachmentCount", "server managedPolicyArns"];
    expect(drifted(second)).toEqual(attached);

    await site.ok(["config", "set", "ports", "[443, 8443]"]);
    await site.ok(["config", "set", "role", "web"]);
    await moto.call("s3", "/demo-pages/404.html", { method: "DELETE" });
    await ec2("CreateTags", { "ResourceId.1": outputs.vpcId, "Tag.1.Key": "project", "Tag.1.Value": "other" });
    const changed = await up();
    expect(drifted(changed)).toEqual(["404.html gone", ...attached, "main tags,tagsAll"].sort());
    expect(actionsOf(changed)).toEqual({
      "SecurityGroup web": "update",
      "IamRole server": "replace",
      "IamRolePolicyAttachment server-access": "replace",
      "S3Object 404.html": "create",
      "Vpc main": "update",
    });
    expect(await ec2("DescribeSecurityGroups", { "GroupId.1": outputs.securityGroupId })).toContain("<fromPort>8443<");
    expect(await ec2("DescribeVpcs", { "VpcId.1": outputs.vpcId })).toContain("<value>aws-site<");
    expect((await iam("ListRoles")).match(/demo-\w+(?=<\/RoleName)/g)).toEqual(["demo-web"]);

    await iam("CreateUser", { UserName: "ann", Path: "/staff/" });
    const { stdout: code } = await site.ok(["import", "aws:index/iamUser:IamUser", "ann", "ann", "--yes"]);
    site.write({ "imported.ts": code, "index.ts": `import "./imported.ts";\n${site.read("index.ts")}` });
    expect(code).toContain('path: "/staff/"');
    expect((await unchanged()).summary.same).toBe(12);
    expect(storedText(site.path(".cairn"))).toContain(outputs.vpcId);
    expect(storedText(site.path(".cairn"))).not.toContain(moto.config.secretKey);

    expect((await site.json(["destroy", "--yes"])).summary.delete).toBe(12);
    const left = await Promise.all([
      ec2("DescribeVpcs"),
      iam("ListRoles"),
      iam("ListUsers"),
      text("s3", "/"),
      tables(),
    ]);
    expect(left.join()).not.toMatch(new RegExp(`demo-|/staff/|${outputs.vpcId}`));
  }, 400_000);
});
