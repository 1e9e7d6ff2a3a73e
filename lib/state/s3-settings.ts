// Where a bucket is and how to call it: the backend's URL, over all that the AWS CLI would read.
import { isIP } from "node:net";
import { CairnError, messageOf } from "../model/errors.ts";
import { type AwsCredentials, type AwsSettings, amazonHost, awsSettings } from "../os/aws.ts";
import type { Environment } from "../secrets/credentials.ts";
import { invalidBackend, leaseMs, urlParameters } from "./backend-url.ts";

const PARAMETERS = ["endpoint", "region", "profile", "lease", "sse", "kms_key_id"] as const;
const ENCRYPTIONS = ["AES256", "aws:kms", "aws:kms:dsse"];
const STYLES = ["auto", "path", "virtual"];

export interface S3Settings {
  bucket: string;
  region: string;
  /** Without one, it is Amazon's. */
  endpoint: URL | undefined;
  /** The bucket's address, if it is in that region. */
  bucketUrl(region: string): Promise<string>;
  authorities: string | undefined;
  /** The headers that ask the store to encrypt an object. */
  encryption: Record<string, string>;
  leaseMs: number;
  credentials(): Promise<AwsCredentials>;
}

/** @throws `invalid_backend`, which names the setting. */
export async function s3Settings(url: URL, env: Environment): Promise<S3Settings> {
  const given = urlParameters(url, PARAMETERS);
  const bucket = url.hostname;
  if (!/^[\w.-]+$/.test(bucket) || url.port !== "")
    throw invalidBackend("the s3:// URL does not start with a bucket's name");
  if (bucket.endsWith("--x-s3"))
    throw invalidBackend("the bucket is a directory bucket, which Cairn can't use", "Use a general purpose bucket.");
  const aws = await awsSettings("s3", env, given.profile).catch((error: unknown) => {
    throw invalidBackend(messageOf(error), "Correct the setting, as for the AWS CLI.");
  });
  const endpoint = endpointOf(given.endpoint ?? aws.endpoint);
  const region = given.region ?? aws.region ?? "us-east-1";
  if (!/^[\w-]+$/.test(region)) throw invalidBackend(`${JSON.stringify(region)} is not a region`);
  return {
    bucket,
    region,
    endpoint,
    bucketUrl: addressing(bucket, endpoint, aws),
    authorities: aws.authorities,
    encryption: encryptionHeaders(given.sse, given.kms_key_id),
    leaseMs: leaseMs(given.lease),
    credentials: () => credentialsOf(url, aws),
  };
}

function endpointOf(text: string | undefined): URL | undefined {
  if (text === undefined || text === "") return undefined;
  const endpoint = URL.parse(text);
  if (endpoint && /^https?:$/.test(endpoint.protocol) && endpoint.href === endpoint.origin + endpoint.pathname)
    return endpoint;
  throw invalidBackend(
    "the S3 endpoint is not a plain http:// or https:// URL",
    "Write it like ?endpoint=https://s3.example.com. It may also come from AWS_ENDPOINT_URL or a profile's endpoint_url.",
  );
}

function addressing(bucket: string, endpoint: URL | undefined, aws: AwsSettings): S3Settings["bucketUrl"] {
  const style = aws.profileValue("s3.addressing_style") ?? "auto";
  if (!STYLES.includes(style))
    throw invalidBackend("the profile's s3.addressing_style is unknown", `It is one of ${STYLES.join(", ")}.`);
  const isOn = (name: string): boolean => aws.profileValue(`s3.${name}`)?.toLowerCase() === "true";
  const dualStack = aws.dualStack || isOn("use_dualstack_endpoint");
  // A wildcard certificate does not cover a bucket with a dot in its name.
  const fitsHost = style !== "path" && /^[a-z0-9][a-z0-9-]+[a-z0-9]$/.test(bucket);
  return async (region) => {
    if (endpoint) {
      const path = endpoint.pathname.replace(/\/$/, "");
      const isVirtual = style === "virtual" && fitsHost && !isIP(endpoint.hostname.replace(/^\[|\]$/g, ""));
      return isVirtual
        ? `${endpoint.protocol}//${bucket}.${endpoint.host}${path}`
        : `${endpoint.origin}${path}/${bucket}`;
    }
    if (fitsHost && isOn("use_accelerate_endpoint"))
      return `https://${bucket}.s3-accelerate${dualStack ? ".dualstack" : ""}.amazonaws.com`;
    const host = await amazonHost("s3", region, { ...aws, dualStack });
    return fitsHost ? `https://${bucket}.${host}` : `https://${host}/${bucket}`;
  };
}

function encryptionHeaders(sse: string | undefined, key: string | undefined): Record<string, string> {
  if (sse !== undefined && !ENCRYPTIONS.includes(sse))
    throw invalidBackend("the backend's sse is unknown", `It is one of ${ENCRYPTIONS.join(", ")}.`);
  if (key !== undefined && !(sse?.startsWith("aws:kms") && /^[!-~]+$/.test(key)))
    throw invalidBackend("the backend's kms_key_id needs a key, and sse=aws:kms", "Write ?sse=aws:kms&kms_key_id=KEY.");
  return {
    ...(sse && { "x-amz-server-side-encryption": sse }),
    ...(key && { "x-amz-server-side-encryption-aws-kms-key-id": key }),
  };
}

async function credentialsOf({ username, password }: URL, aws: AwsSettings): Promise<AwsCredentials> {
  if (username !== "")
    return { accessKeyId: decodeURIComponent(username), secretAccessKey: decodeURIComponent(password) };
  try {
    return await aws.credentials();
  } catch (error) {
    if (error instanceof CairnError) throw error;
    throw new CairnError({
      code: "backend_refused",
      message: `there are no AWS credentials for the S3 backend: ${messageOf(error)}`,
      hint: "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE.",
    });
  }
}
