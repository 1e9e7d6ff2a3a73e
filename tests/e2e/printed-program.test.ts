/** The program that is printed for OpenTofu's state must make the same objects in an empty account. */
import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startMoto } from "../support/moto.ts";
import { directories, projects } from "../support/project.ts";
import { projectFileWith, providerDir, tofuDirectory } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const project = projects();
const directory = directories();

const CONFIGURATION = `
resource "aws_s3_bucket" "site" { bucket = "site" }
resource "aws_s3_bucket_policy" "site" {
  bucket = aws_s3_bucket.site.id
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Deny", Principal = "*", Action = "s3:DeleteBucketWebsite", Resource = "arn:aws:s3:::site" }] })
}
resource "aws_dynamodb_table" "orders" {
  name         = "orders"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  dynamic "attribute" {
    for_each = ["id", "customer"]
    content {
      name = attribute.value
      type = "S"
    }
  }
  global_secondary_index {
    name            = "by-customer"
    hash_key        = "customer"
    projection_type = "ALL"
  }
}
resource "aws_security_group" "web" { name_prefix = "web-" }
resource "aws_vpc_security_group_ingress_rule" "https" {
  security_group_id = aws_security_group.web.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/8"
}
resource "aws_ssm_parameter" "token" {
  name             = "token"
  type             = "SecureString"
  value_wo         = "written-once"
  value_wo_version = 1
}`;

suiteNeeding([tool("tofu"), tool("moto_server"), providerDir("aws")], "a program printed from OpenTofu's state", () => {
  const motos = [];
  afterAll(() => Promise.all(motos.map((moto) => moto.stop())));

  test("describes the objects, and lists what it can't know", async () => {
    motos.push(...(await Promise.all([startMoto(), startMoto()])));
    const [theirs, empty] = motos;
    const tofu = await tofuDirectory(directory(), ["aws"], theirs.env);
    tofu.write("main.tf", theirs.hcl + CONFIGURATION);
    await tofu.run("apply", "-auto-approve");
    // Only a read brings the policy and the rule into the bucket and the group.
    await tofu.run("apply", "-auto-approve", "-refresh-only");
    const state = join(tofu.dir, "terraform.tfstate");
    expect(readFileSync(state, "utf8").match(/DeleteBucketWebsite/g)).toHaveLength(2);

    const site = project({ "cairn.yaml": projectFileWith("aws"), "cairn.dev.yaml": theirs.stackConfig() }, theirs.env);
    const { stdout: program, stderr } = await site.ok(["stack", "import", state]);
    expect(stderr).toMatch(/aws_ssm_parameter.token: Write-only.*: valueWo/);
    expect(program).toContain('namePrefix: "web-"');
    expect(program).not.toMatch(/name: "web-|value: |\.policy\b/);
    site.write({ "index.ts": program, "cairn.anew.yaml": empty.stackConfig() });
    expect((await site.error(["plan"])).message).toContain("tokenSsmParameterValueWo");
    for (const stack of ["dev", "anew"])
      await site.ok(["config", "set", "tokenSsmParameterValueWo", "written-once", "--secret", "-s", stack]);
    await site.ok(["plan", "--detailed-exitcode"]);

    // The default VPC is not in the state, so its ID is pinned, and the other account has another.
    expect(stderr).toMatch(/aws_security_group.web: .*vpcId/);
    site.write({ "index.ts": program.replace(/vpcId: "vpc-\w+",?/, "") });
    await site.ok(["up", "--yes", "-s", "anew"], { env: empty.env });
    expect(await (await empty.call("s3", "/site?policy")).text()).toContain("DeleteBucketWebsite");
    const describe = {
      method: "POST",
      body: '{"TableName":"orders"}',
      headers: { "x-amz-target": "DynamoDB_20120810.DescribeTable" },
    };
    expect(await (await empty.call("dynamodb", "/", describe)).text()).toContain("by-customer");
    const rules = {
      method: "POST",
      body: new URLSearchParams({ Action: "DescribeSecurityGroups", Version: "2016-11-15" }),
    };
    expect((await (await empty.call("ec2", "/", rules)).text()).match(/<fromPort>443</g)).toHaveLength(1);
  }, 600_000);
});
