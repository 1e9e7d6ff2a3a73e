// A network, a role, a bucket of pages and a table. The provider finds credentials as the AWS command line does.
//   cairn config set aws:region us-east-1
//   cairn config set prefix my-own-name      (a bucket's name must be unique in the world)
//   cairn config set image ami-…             (optional: adds a machine with a data volume, and a launch template)
import * as cairn from "cairn";
import * as aws from "cairn/providers/aws";
import * as random from "cairn/providers/random";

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

const image = config.get("image");
if (image) {
  // A new image replaces the machine. The volume stays, since the machine's zone is set here and so stays known.
  const machine = new aws.Instance("machine", {
    ami: image,
    instanceType: "t3.micro",
    subnetId: subnets[0]?.id,
    availabilityZone: subnets[0]?.availabilityZone,
  });
  const data = new aws.EbsVolume("data", { availabilityZone: machine.availabilityZone, size: 1 });
  new aws.VolumeAttachment("data", { deviceName: "/dev/sdf", instanceId: machine.id, volumeId: data.id });

  // Each image gets a template of its own, which is made before the old one goes.
  const suffix = new random.Id("template", { byteLength: 4, keepers: { image } });
  const name = cairn.interpolate`${prefix}-${suffix.hex}`;
  new aws.LaunchTemplate("workers", { name, imageId: image }, { deleteBeforeReplace: false });

  const listing = { Effect: "Allow", Principal: { AWS: role.arn }, Action: "s3:ListBucket", Resource: bucket.arn };
  new aws.S3BucketPolicy("listing", { bucket: bucket.bucket, policy: policy([listing]) });
}

export const vpcId = vpc.id;
export const subnetIds = subnets.map((subnet) => subnet.id);
export const securityGroupId = web.id;
export const bucketName = bucket.bucket;
export const roleArn = role.arn;
