// A network, a role, a bucket of pages and a table. The provider finds credentials as the AWS command line does.
//   cairn config set aws:region us-east-1
//   cairn config set prefix my-own-name      (a bucket's name must be unique in the world)
import * as cairn from "cairn";
import * as aws from "cairn/providers/aws";

const config = new cairn.Config();
const prefix = config.require("prefix");
const ports = config.getObject<number[]>("ports") ?? [443];
const zones = aws.getAvailabilityZonesOutput({ state: "available" }).names;
const tags = { project: cairn.getProject() };

const vpc = new aws.Vpc("main", { cidrBlock: "10.0.0.0/16", tags });
const subnets = [0, 1].map(
  (index) =>
    new aws.Subnet(`zone-${index}`, {
      vpcId: vpc.id,
      cidrBlock: `10.0.${index}.0/24`,
      availabilityZone: zones.apply((names) => names?.[index] ?? ""),
      tags,
    }),
);

const web = new aws.SecurityGroup("web", {
  name: `${prefix}-web`,
  vpcId: vpc.id,
  ingress: ports.map((port) => ({ protocol: "tcp", fromPort: port, toPort: port, cidrBlocks: [vpc.cidrBlock] })),
  egress: [{ protocol: "-1", fromPort: 0, toPort: 0, cidrBlocks: ["0.0.0.0/0"] }],
});

const bucket = new aws.S3Bucket("pages", { bucket: `${prefix}-pages` });
const pages = { "index.html": "<h1>Hello</h1>", "404.html": "<h1>Not here</h1>" };
for (const [key, content] of Object.entries(pages)) {
  new aws.S3Object(key, { bucket: bucket.bucket, key, content, contentType: "text/html" });
}

const table = new aws.DynamodbTable("visits", {
  name: `${prefix}-visits`,
  billingMode: "PAY_PER_REQUEST",
  hashKey: "page",
  rangeKey: "at",
  attribute: [
    { name: "page", type: "S" },
    { name: "at", type: "N" },
  ],
});

const policy = (statements: object[]) => cairn.jsonStringify({ Version: "2012-10-17", Statement: statements });
const role = new aws.IamRole("server", {
  name: `${prefix}-${config.get("role") ?? "server"}`,
  assumeRolePolicy: policy([
    { Effect: "Allow", Action: "sts:AssumeRole", Principal: { Service: "ec2.amazonaws.com" } },
  ]),
});
const access = new aws.IamPolicy("access", {
  name: `${prefix}-access`,
  policy: policy([
    { Effect: "Allow", Action: "s3:GetObject", Resource: cairn.interpolate`${bucket.arn}/*` },
    { Effect: "Allow", Action: "dynamodb:PutItem", Resource: table.arn },
  ]),
});
new aws.IamRolePolicyAttachment("server-access", { role: role.name, policyArn: access.arn });

export const vpcId = vpc.id;
export const subnetIds = subnets.map((subnet) => subnet.id);
export const securityGroupId = web.id;
export const bucketName = bucket.bucket;
export const roleArn = role.arn;
