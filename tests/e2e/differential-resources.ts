/** One set of resources in Terraform's spelling, before and after an edit, and each tool's source text for it. */

class Ref {
  constructor(readonly address) {}
}
class Keys {
  constructor(readonly entries) {}
}

/** Another resource's attribute. */
const ref = (address) => new Ref(address);
/** A map. Any other object is a block. */
const map = (entries) => new Keys(entries);

const policy = (statement) => JSON.stringify({ Version: "2012-10-17", Statement: [{ Effect: "Allow", ...statement }] });
const vpc_id = ref("aws_vpc.main.id");
const bucket = ref("aws_s3_bucket.main.id");
const rule = (port, more) => ({ protocol: "tcp", from_port: port, to_port: port, ...more });

/** Resources by address. `edit(before, after)` gives one or the other. */
export function resources(edited) {
  const edit = (before, after) => (edited ? after : before);
  const all = {
    "aws_vpc.main": {
      cidr_block: "10.0.0.0/16",
      tags: map(edit({ cost_center: "1", gone: "x" }, { cost_center: "2" })),
    },
    "aws_subnet.main": { vpc_id, cidr_block: edit("10.0.1.0/24", "10.0.2.0/24"), availability_zone: "us-east-1a" },
    "aws_internet_gateway.main": { vpc_id },
    "aws_route_table.main": {
      vpc_id,
      route: edit(["0.0.0.0/0"], ["192.168.0.0/16", "0.0.0.0/0"]).map((cidr_block) => ({
        cidr_block,
        gateway_id: ref("aws_internet_gateway.main.id"),
      })),
    },
    "aws_route_table_association.main": {
      subnet_id: ref("aws_subnet.main.id"),
      route_table_id: ref("aws_route_table.main.id"),
    },
    "aws_security_group.main": {
      name: "main",
      vpc_id,
      ingress: edit([22, 443], [443, 80]).map((port) => rule(port, { cidr_blocks: [ref("aws_vpc.main.cidr_block")] })),
    },
    "aws_security_group.reordered": {
      name: "reordered",
      vpc_id,
      ingress: edit([1, 2], [2, 1]).map((port) => rule(port, { security_groups: [ref("aws_security_group.main.id")] })),
    },
    "aws_ec2_managed_prefix_list.main": {
      name: "offices",
      address_family: "IPv4",
      max_entries: 5,
      entry: [{ cidr: "10.1.0.0/16", description: "north" }, { cidr: edit("10.2.0.0/16", "10.3.0.0/16") }],
    },
    "aws_iam_role.main": {
      name: "main",
      assume_role_policy: policy({ Action: "sts:AssumeRole", Principal: { Service: "ec2.amazonaws.com" } }),
      inline_policy: edit(["read"], ["read", "list"]).map((name) => ({
        name,
        policy: policy({ Action: "s3:*", Resource: "*" }),
      })),
    },
    "aws_iam_policy.main": {
      name: "main",
      policy: policy({ Action: edit("s3:GetObject", "s3:PutObject"), Resource: "*" }),
    },
    "aws_iam_user.main": { name: "ann", path: edit("/", "/staff/") },
    "aws_iam_group.removed": edit({ name: "removed" }, undefined),
    "aws_s3_bucket.main": { bucket: "differential" },
    "aws_s3_bucket_cors_configuration.main": {
      bucket,
      cors_rule: [
        { allowed_methods: ["GET", "HEAD"], allowed_origins: ["*"] },
        { allowed_methods: edit(["PUT"], ["PUT", "POST"]), allowed_origins: ["https://a.test"], max_age_seconds: 60 },
      ],
    },
    "aws_s3_bucket_server_side_encryption_configuration.main": {
      bucket,
      rule: { apply_server_side_encryption_by_default: { sse_algorithm: edit("AES256", "aws:kms") } },
    },
    "aws_s3_object.main": {
      // It is encrypted as the bucket says, so it waits for that.
      bucket: ref("aws_s3_bucket_server_side_encryption_configuration.main.bucket"),
      key: "a.txt",
      content: edit("one", "two"),
      metadata: map({ maker: "test" }),
    },
    "aws_dynamodb_table.main": {
      name: "main",
      billing_mode: "PAY_PER_REQUEST",
      hash_key: "page",
      range_key: "at",
      attribute: [
        { name: "page", type: "S" },
        { name: "at", type: "N" },
      ],
      tags: edit(undefined, map({ added: "yes" })),
    },
    "aws_vpc_security_group_egress_rule.main": {
      security_group_id: ref("aws_security_group.reordered.id"),
      ip_protocol: "tcp",
      from_port: 443,
      to_port: 443,
      cidr_ipv4: "10.9.0.0/16",
      tags: map({ purpose: edit("web", "api") }),
    },
    "aws_cloudwatch_log_group.main": { name: "main", retention_in_days: edit(7, undefined) },
    "aws_ssm_parameter.main": { name: "/main", type: "SecureString", value: edit("first value", "second value") },
    "aws_sns_topic.added": edit(undefined, { name: "added" }),
    "aws_ecr_repository.main": { name: "main", image_scanning_configuration: { scan_on_push: edit(false, true) } },
    "random_id.main": { byte_length: 4, keepers: map({ subnet: ref("aws_subnet.main.id") }) },
    "random_integer.main": { min: 1, max: edit(1000, 2000), seed: "fixed" },
    "random_shuffle.main": { input: ["c", "a", "b"], seed: "fixed" },
    "random_password.main": { length: 12, special: false },
    "tls_private_key.main": { algorithm: "ED25519" },
    "tls_self_signed_cert.main": {
      private_key_pem: ref("tls_private_key.main.private_key_pem"),
      subject: { common_name: "a.test", street_address: ["2", "1"] },
      validity_period_hours: 48,
      early_renewal_hours: edit(undefined, 1),
      allowed_uses: ["server_auth"],
    },
    "local_file.main": { filename: "out/a.txt", content: ref("random_integer.main.id") },
    "time_static.main": { rfc3339: "2020-02-29T12:00:00Z" },
    "time_offset.main": { base_rfc3339: ref("time_static.main.rfc3339"), offset_days: edit(1, -1) },
    "null_resource.main": { triggers: map({ day: ref("time_offset.main.day") }) },
    "archive_file.main": {
      type: "zip",
      output_path: "out/a.zip",
      source: [
        { filename: "b", content: "b" },
        { filename: "a", content: edit("a", "A") },
      ],
    },
  };
  return Object.entries(all).filter(([, body]) => body !== undefined);
}

const given = (body) => Object.entries(body).filter(([, value]) => value !== undefined);
const isBlock = (value) => value?.constructor === Object;

export function toHcl(declared) {
  const expression = (value) => {
    if (value instanceof Ref) return value.address;
    if (value instanceof Keys)
      return `{ ${given(value.entries).map(([key, item]) => `${key} = ${expression(item)}`)} }`;
    return Array.isArray(value) ? `[${value.map(expression)}]` : JSON.stringify(value);
  };
  const body = (attributes) => {
    const lines = given(attributes).flatMap(([name, value]) =>
      [value].flat().some(isBlock)
        ? [value].flat().map((item) => `${name} ${body(item)}`)
        : `${name} = ${expression(value)}`,
    );
    return `{\n${lines.join("\n")}\n}`;
  };
  return declared
    .map(([address, attributes]) => `resource "${address.replace(".", '" "')}" ${body(attributes)}\n`)
    .join("");
}

export function toTypeScript(declared, packages) {
  const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const object = (entries, spell) => `{ ${given(entries).map(([key, item]) => `${spell(key)}: ${expression(item)}`)} }`;
  const expression = (value) => {
    if (value instanceof Ref)
      return value.address.replace(/(\w+)\.(\w+)\.(\w+)/, (_, type, name, key) => `${type}_${name}.${camel(key)}`);
    if (value instanceof Keys) return object(value.entries, String);
    if (Array.isArray(value)) return `[${value.map(expression)}]`;
    return isBlock(value) ? object(value, camel) : JSON.stringify(value);
  };
  const imports = packages.map((pkg) => `import * as $${pkg} from "cairn/providers/${pkg}";\n`);
  const declarations = declared.map(([address, attributes]) => {
    const [, pkg, type] = /^([a-z]+)(\w+)/.exec(address);
    return `const ${address.replace(".", "_")} = new $${pkg}.${camel(type)}("${address}", ${expression(attributes)});\n`;
  });
  return [...imports, ...declarations].join("");
}
