import { CairnError, messageOf } from "../model/errors.ts";
import type { Environment } from "../secrets/credentials.ts";
import { invalidBackend, leaseMs, urlParameters } from "./backend-url.ts";
import { S3Client, type S3Credentials } from "./s3-client.ts";
import { S3Store } from "./s3-store.ts";
import { type Backend, nameOfStep, pathStep } from "./store.ts";

/** Stacks in a bucket, each under `<prefix>/<project>/<stack>/`. */
export function s3Backend(url: URL, env: Environment): Backend {
  const given = urlParameters(url, ["endpoint", "region", "profile", "lease"]);
  const bucket = url.hostname;
  if (!/^[\w.-]+$/.test(bucket) || url.port !== "")
    throw invalidBackend("the s3:// URL does not start with a bucket's name");
  const endpoint = endpointOf(given.endpoint ?? (env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL));
  const region = given.region ?? (env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1");
  if (!/^[\w-]+$/.test(region)) throw invalidBackend(`${JSON.stringify(region)} is not a region`);
  const steps = decodeURIComponent(url.pathname).split("/").filter(Boolean);
  const query = endpoint ? `?endpoint=${endpoint.href.replace(/\/$/, "")}` : "";
  const placeOf = (...more: string[]): string => `s3://${[bucket, ...steps, ...more].join("/")}${query}`;
  const keyOf = (...more: string[]): string => `${[...steps, ...more].join("/")}/`;
  const credentials = credentialsOf(url, given.profile, env);
  const client = new S3Client({ label: placeOf(), bucket, region, endpoint, credentials });
  const lease = leaseMs(given.lease);
  const store = (project: string, stack: string): S3Store => {
    const path = [pathStep(project), pathStep(stack)];
    return new S3Store({ client, prefix: keyOf(...path), place: placeOf(...path), leaseMs: lease });
  };
  return {
    label: placeOf(),
    shared: true,
    store,
    async stacks(project) {
      const names = (await client.list(keyOf(pathStep(project)), true)).flatMap(({ key }) => nameOfStep(key) ?? []);
      const exist = await Promise.all(names.map((name) => store(project, name).exists()));
      return names.filter((_, index) => exist[index]);
    },
    async [Symbol.asyncDispose]() {},
  };
}

function endpointOf(text: string | undefined): URL | undefined {
  if (text === undefined || text === "") return undefined;
  const endpoint = URL.parse(text);
  if (endpoint && /^https?:$/.test(endpoint.protocol) && endpoint.href === endpoint.origin + endpoint.pathname)
    return endpoint;
  throw invalidBackend(
    "the S3 endpoint is not a plain http:// or https:// URL",
    "Write it like ?endpoint=https://s3.example.com.",
  );
}

/** Keys in the URL or the environment need none of the AWS SDK, which is loaded only for the rest of its chain. */
function credentialsOf(url: URL, profile: string | undefined, env: Environment): () => Promise<S3Credentials> {
  if (url.username !== "") {
    return async () => ({
      accessKeyId: decodeURIComponent(url.username),
      secretAccessKey: decodeURIComponent(url.password),
    });
  }
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_SESSION_TOKEN: token } = env;
  if (accessKeyId && secretAccessKey && !profile) {
    return async () => ({ accessKeyId, secretAccessKey, sessionToken: token || undefined });
  }
  let chain: Promise<() => Promise<S3Credentials>> | undefined;
  return async () => {
    chain ??= import("@aws-sdk/credential-provider-node").then(({ defaultProvider }) => defaultProvider({ profile }));
    try {
      return await (await chain)();
    } catch (error) {
      throw new CairnError({
        code: "backend_refused",
        message: `there are no AWS credentials for the S3 backend: ${messageOf(error)}`,
        hint: "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE.",
      });
    }
  };
}
