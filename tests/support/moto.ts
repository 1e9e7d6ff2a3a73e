import { freePort, serverProcess } from "./server.ts";
import { tool } from "./tools.ts";

/** Every service that the tests use. One that is missing here would be called at its public address. */
const SERVICES = "cloudwatchlogs dynamodb ec2 ecr iam kms route53 s3 s3control secretsmanager sns ssm sts".split(" ");

/**
 * A mock of AWS on loopback. `config` configures the AWS provider for it in Cairn, and `hcl` in OpenTofu; `env`
 * sends there whatever they miss.
 */
export async function startMoto() {
  const port = await freePort();
  const endpoint = `http://127.0.0.1:${port}`;
  const server = serverProcess({
    command: tool("moto_server"),
    args: ["-H", "127.0.0.1", "-p", String(port)],
    options: { env: { PATH: "/usr/bin:/bin", AWS_EC2_METADATA_DISABLED: "true", MOTO_EC2_LOAD_DEFAULT_AMIS: "false" } },
    ready: (log) => log.includes("Running on"),
    crashSignal: "SIGKILL",
  });
  await server.start();
  const settings = {
    region: "us-east-1",
    access_key: "moto-access-key",
    secret_key: "moto-secret-key",
    s3_use_path_style: true,
    skip_credentials_validation: true,
    skip_metadata_api_check: "true",
    skip_region_validation: true,
    skip_requesting_account_id: true,
  };
  const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const config = {
    ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [camel(name), value])),
    endpoints: Object.fromEntries(SERVICES.map((service) => [service, endpoint])),
  };
  return {
    endpoint,
    // The proxy keeps on loopback even the calls whose host name the SDK makes up, as it does for S3 Control.
    env: { AWS_ENDPOINT_URL: endpoint, AWS_EC2_METADATA_DISABLED: "true", HTTP_PROXY: endpoint, HTTPS_PROXY: endpoint },
    config,
    /** The text of a stack's config file that points the default provider here. */
    stackConfig: (more = {}) =>
      JSON.stringify({
        config: { ...Object.fromEntries(Object.entries(config).map(([key, value]) => [`aws:${key}`, value])), ...more },
      }),
    hcl: `provider "aws" {
      ${Object.entries(settings)
        .map(([name, value]) => `${name} = ${JSON.stringify(value)}`)
        .join("\n")}
      endpoints {
        ${SERVICES.map((service) => `${service} = "${endpoint}"`).join("\n")}
      }
    }`,
    /** Calls a service behind the provider's back. Moto tells services apart by the signature's scope alone. */
    call(service, path, init = {}) {
      const credential = `${settings.access_key}/20260101/us-east-1/${service}/aws4_request`;
      const authorization = `AWS4-HMAC-SHA256 Credential=${credential}, SignedHeaders=host, Signature=0`;
      return fetch(endpoint + path, { ...init, headers: { authorization, ...init.headers } });
    },
    stop: server.crash,
  };
}
