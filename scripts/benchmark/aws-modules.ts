/** A small estate on AWS, as Terraform's users write one: a module that is called once for each service. */
import type { TofuWork } from "./tofu.ts";
import { harness, type Moto } from "./workbench.ts";

const OBJECTS_EACH = 10;

const SERVICE = `terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
  }
}
variable "name" { type = string }
variable "settings" {
  type = map(object({ value = string, description = optional(string, "A setting") }))
}
locals { tags = { Service = var.name } }

resource "aws_cloudwatch_log_group" "this" {
  name              = "/services/\${var.name}"
  retention_in_days = 30
  tags              = local.tags
}
resource "aws_sns_topic" "this" {
  name = var.name
  tags = local.tags
}
resource "aws_ecr_repository" "this" {
  name = var.name
  tags = local.tags
}
resource "aws_ssm_parameter" "this" {
  for_each    = merge(var.settings, { topic = { value = aws_sns_topic.this.arn, description = "The topic" } })
  name        = "/\${var.name}/\${each.key}"
  type        = "String"
  value       = each.value.value
  description = each.value.description
}
resource "aws_iam_role" "this" {
  name = var.name
  tags = local.tags
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}
resource "aws_iam_policy" "this" {
  name = var.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      { Effect = "Allow", Action = "logs:PutLogEvents", Resource = aws_cloudwatch_log_group.this.arn },
      { Effect = "Allow", Action = "ssm:GetParameter", Resource = [for one in aws_ssm_parameter.this : one.arn] },
    ]
  })
}
resource "aws_iam_role_policy_attachment" "this" {
  role       = aws_iam_role.this.name
  policy_arn = aws_iam_policy.this.arn
}
output "role" { value = aws_iam_role.this.arn }
`;

/** Starts a mock of AWS that answers `delayMs` late, and gives about so many objects to make there. */
export async function awsServices(objects: number, delayMs: number, cleanUp: AsyncDisposableStack): Promise<TofuWork> {
  const moto = await (await harness<{ startMoto(): Promise<Moto> }>("moto")).startMoto();
  cleanUp.defer(moto.stop);
  const distant = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(request) {
      const { pathname, search } = new URL(request.url);
      const [body] = await Promise.all([request.arrayBuffer(), Bun.sleep(delayMs)]);
      const { method, headers } = request;
      return fetch(moto.endpoint + pathname + search, {
        method,
        headers,
        body: body.byteLength > 0 ? body : undefined,
      });
    },
  });
  cleanUp.defer(() => distant.stop(true));
  const services = Math.ceil(objects / OBJECTS_EACH);
  // The sides share the mock, so each names its objects after its own directory.
  const hcl = `${moto.hcl.replaceAll(moto.endpoint, distant.url.origin)}
module "service" {
  source   = "./service"
  for_each = toset([for n in range(${services}) : format("service-%03d", n)])
  name     = "\${each.key}-\${substr(sha1(path.cwd), 0, 8)}"
  settings = { for key in ["colour", "size", "tier"] : key => { value = "\${each.key} \${key}" } }
}
output "roles" { value = { for key, service in module.service : key => service.role } }`;
  const files = { "service/main.tf": SERVICE };
  return { provider: "aws", hcl, files, objects: services * OBJECTS_EACH, env: moto.env };
}
