import { afterAll, beforeAll, expect, test } from "bun:test";
import { storedText } from "../support/leaks.ts";
import { startMoto } from "../support/moto.ts";
import { actionsOf, executable, projects } from "../support/project.ts";
import { providerDir } from "../support/terraform.ts";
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

suiteNeeding([tool("moto_server"), providerDir("aws"), providerDir("random")], "examples/aws against moto", () => {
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

  test("a new image keeps the volume and leaves no moment without a template; a renamed policy stays in force", async () => {
    const ec2Calls = [];
    using recorder = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      async fetch(request) {
        const body = await request.text();
        ec2Calls.push(new URLSearchParams(body).get("Action"));
        const answer = await moto.call("ec2", "/", { method: "POST", body: new URLSearchParams(body) });
        return new Response(await answer.text(), { status: answer.status });
      },
    });
    const all = (xml, tag) => xml.match(new RegExp(`(?<=<${tag}>)[^<]+`, "g")) ?? [];
    const register = async (Name) => all(await ec2("RegisterImage", { Name }), "imageId")[0];
    const [first, second] = [await register("first"), await register("second")];
    const site = project("aws", moto.env);
    const up = (image, ports) => {
      const endpoints = { ...moto.config.endpoints, ec2: recorder.url.origin };
      site.write({ "cairn.dev.yaml": moto.stackConfig({ prefix: "vm", image, ports, "aws:endpoints": endpoints }) });
      return site.json(["up", "--yes"]);
    };
    const edit = (from, to) => site.write({ "index.ts": site.read("index.ts").replace(from, to) });
    const volume = () => ec2("DescribeVolumes", { "Filter.1.Name": "size", "Filter.1.Value.1": "1" });

    // The rules also show that a set's items keep their own ignored values.
    edit("[vpc.cidrBlock]", '[port === 443 ? "0.0.0.0/0" : "10.9.0.0/16"]');
    edit(/(egress: .*\n\})\)/, '$1, { ignoreChanges: ["ingress[*].cidrBlocks"] })');
    const { outputs } = await up(first, "[443, 22, 8443]");
    const [volumeId] = all(await volume(), "volumeId");

    ec2Calls.length = 0;
    edit('S3BucketPolicy("listing"', 'S3BucketPolicy("renamed"');
    edit("10.9.0.0/16", "10.8.0.0/16");
    expect(actionsOf(await up(second, "[22, 8443]"))).toMatchObject({
      "Instance machine": "replace",
      "VolumeAttachment data": "replace",
      "LaunchTemplate workers": "replace",
    });
    const running = await ec2("DescribeInstances", { "Filter.1.Name": "image-id", "Filter.1.Value.1": second });
    const kept = await volume();
    expect([all(kept, "volumeId")[0], all(kept, "instanceId")]).toEqual([volumeId, all(running, "instanceId")]);
    expect(ec2Calls.filter((action) => /^(Create|Delete)(LaunchTemplate|Volume)$/.test(action))).toEqual([
      "CreateLaunchTemplate",
      "DeleteLaunchTemplate",
    ]);
    expect(await text("s3", "/vm-pages?policy")).toContain("s3:ListBucket");
    const group = await ec2("DescribeSecurityGroups", { "GroupId.1": outputs.securityGroupId });
    const [ingress] = /<ipPermissions>.*<\/ipPermissions>/s.exec(group);
    expect(all(ingress, "cidrIp")).toEqual(["10.9.0.0/16", "10.9.0.0/16"]);
  }, 600_000);
});
