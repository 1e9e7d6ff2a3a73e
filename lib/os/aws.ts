// Finds a service's region, endpoint, authorities and credentials where the AWS CLI finds them.
// The AWS SDK reads the shared files and gets the credentials. Its own calls, to STS and SSO, go through `http.ts`.
import { closeSync, openSync, read, writeSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { loadSharedConfigFiles } from "@smithy/core/config";
import type { HttpRequest as SdkRequest } from "@smithy/types";
import { messageOf } from "../model/errors.ts";
import { readBounded, SETTINGS_BYTES } from "./bounded-read.ts";
import { request } from "./http.ts";

type Environment = Record<string, string | undefined>;

export interface AwsCredentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

export interface AwsSettings {
  region: string | undefined;
  /** Without one, it is Amazon's: see {@link amazonHost}. */
  endpoint: string | undefined;
  /** For `authorities` in a request. */
  authorities: string | undefined;
  fips: boolean;
  dualStack: boolean;
  /** Any other setting of the profile. A nested one is written `s3.addressing_style`. */
  profileValue(name: string): string | undefined;
  /** @throws a plain error that says what is missing. */
  credentials(): Promise<AwsCredentials>;
}

/** One chain for each profile, so that a run asks for an MFA code once. */
const chains = new Map<string, Promise<() => Promise<AwsCredentials>>>();

/**
 * @example const { region, endpoint, authorities, credentials } = await awsSettings("kms", process.env);
 * @param chosenProfile is like the CLI's `--profile`: it outranks keys in the environment.
 * @throws a plain error that names the setting.
 */
export async function awsSettings(service: string, env: Environment, chosenProfile?: string): Promise<AwsSettings> {
  const home = env.HOME || homedir();
  const expand = (path: string): string => path.replace(/^~(?=\/)/, () => home);
  const files = {
    filepath: expand(env.AWS_SHARED_CREDENTIALS_FILE || join(home, ".aws/credentials")),
    configFilepath: expand(env.AWS_CONFIG_FILE || join(home, ".aws/config")),
  };
  const { configFile, credentialsFile } = await loadSharedConfigFiles(files);
  const named = chosenProfile || env.AWS_PROFILE || env.AWS_DEFAULT_PROFILE;
  const profile = named || "default";
  const values = { ...configFile[profile], ...credentialsFile[profile] };
  const setting = (name: string): string | undefined => env[`AWS_${name.toUpperCase()}`] || values[name];
  const isOn = (name: string): boolean => setting(name)?.toLowerCase() === "true";
  const endpoint =
    env[`AWS_ENDPOINT_URL_${service.toUpperCase()}`] ||
    env.AWS_ENDPOINT_URL ||
    configFile[`services.${values.services}`]?.[`${service}.endpoint_url`] ||
    values.endpoint_url;
  const region = env.AWS_REGION || env.AWS_DEFAULT_REGION || values.region;
  const bundle = setting("ca_bundle");
  const authorities = bundle ? readBundle(expand(bundle)) : undefined;
  return {
    region,
    endpoint: isOn("ignore_configured_endpoint_urls") ? undefined : endpoint,
    authorities,
    fips: isOn("use_fips_endpoint"),
    dualStack: isOn("use_dualstack_endpoint"),
    profileValue: (name) => values[name],
    async credentials() {
      const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
      if (accessKeyId && secretAccessKey && !chosenProfile)
        return { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN || undefined };
      // The SDK would go on to the machine's own role, which is not who was asked for.
      if (named && named !== "default" && !configFile[named] && !credentialsFile[named])
        throw new Error(`the profile ${JSON.stringify(named)} is not in ${files.configFilepath} or ${files.filepath}`);
      const key = JSON.stringify([files, profile]);
      const chain = chains.get(key) ?? credentialChain({ ...files, profile: named || undefined }, region, authorities);
      chains.set(key, chain);
      return (await chain)();
    },
  };
}

/** The host of a service at Amazon, in the region's partition. */
export async function amazonHost(service: string, region: string, { fips, dualStack }: AwsSettings): Promise<string> {
  const { dnsSuffix, dualStackDnsSuffix } = (await import("@aws-sdk/core/client")).partition(region);
  const name = fips ? `${service}-fips` : service;
  if (!dualStack) return `${name}.${region}.${dnsSuffix}`;
  return service === "s3" ? `${name}.dualstack.${region}.${dnsSuffix}` : `${name}.${region}.${dualStackDnsSuffix}`;
}

function readBundle(path: string): string {
  try {
    return readBounded(path, SETTINGS_BYTES).toString();
  } catch (error) {
    throw new Error(`cannot read AWS_CA_BUNDLE or the profile's ca_bundle: ${messageOf(error)}`);
  }
}

async function credentialChain(
  source: { filepath: string; configFilepath: string; profile: string | undefined },
  region: string | undefined,
  authorities: string | undefined,
): Promise<() => Promise<AwsCredentials>> {
  const { defaultProvider } = await import("@aws-sdk/credential-provider-node");
  const requestHandler = { handle: (call: SdkRequest) => sendForSdk(call, authorities) };
  return defaultProvider({
    ...source,
    mfaCodeProvider: askMfaCode,
    clientConfig: { requestHandler, maxAttempts: 1, profile: source.profile },
    parentClientConfig: { region: region ?? "us-east-1", requestHandler, profile: source.profile },
  });
}

async function sendForSdk(call: SdkRequest, authorities: string | undefined): Promise<{ response: object }> {
  const url = new URL(`${call.protocol}//${call.hostname}${call.port ? `:${call.port}` : ""}${call.path}`);
  for (const [name, value] of Object.entries(call.query ?? {})) url.searchParams.set(name, String(value));
  const { status, headers, bytes } = await request(url, { ...call, authorities });
  return { response: { statusCode: status, headers: Object.fromEntries(headers), body: Readable.from([bytes]) } };
}

/** Asks on the terminal itself, since standard input and output may be pipes. */
async function askMfaCode(serial: string): Promise<string> {
  let fd: number;
  try {
    fd = openSync("/dev/tty", "r+");
  } catch {
    throw new Error("the profile's mfa_serial needs a code, and there is no terminal to ask on");
  }
  writeSync(fd, `MFA code for ${serial}: `);
  try {
    const line = Buffer.alloc(256);
    const { bytesRead } = await promisify(read)(fd, line, 0, line.length, null);
    return line.toString("utf8", 0, bytesRead).trim();
  } finally {
    closeSync(fd);
  }
}
