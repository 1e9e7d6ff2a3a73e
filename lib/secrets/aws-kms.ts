import { AwsV4Signer } from "aws4fetch";
import { messageOf } from "../model/errors.ts";
import { amazonHost, awsSettings } from "../os/aws.ts";
import { KeyFailure, type KeyService, type ServiceCall } from "./key-service.ts";
import { post, textIn } from "./service-request.ts";

/** It stores the key's ARN, which says the region and the account, and stays right when an alias is moved. */
export const service: KeyService = {
  async encrypt(key, bytes, call) {
    const answer = await kms("Encrypt", key, { KeyId: key, Plaintext: bytes.toString("base64") }, call);
    return { key: textIn(answer.KeyId), encrypted: textIn(answer.CiphertextBlob) };
  },

  async decrypt(key, encrypted, call) {
    // The ciphertext names its key, and one of Pulumi's aliases may have moved since.
    const KeyId = key.includes("alias/") ? undefined : key;
    const answer = await kms("Decrypt", key, { KeyId, CiphertextBlob: encrypted }, call);
    return Buffer.from(textIn(answer.Plaintext), "base64");
  },
};

async function kms(
  action: "Encrypt" | "Decrypt",
  key: string,
  input: object,
  { env, stop, settings = new URLSearchParams() }: ServiceCall,
): Promise<Record<string, unknown>> {
  const aws = await awsSettings("kms", env, settings.get("profile") ?? undefined);
  const region = /^arn:[^:]+:kms:([^:]+):/.exec(key)?.[1] ?? settings.get("region") ?? aws.region;
  if (region === undefined) throw new KeyFailure("key_missing", "no region is set: give the key's ARN, or AWS_REGION");
  if (!/^[a-z0-9-]+$/.test(region)) throw new KeyFailure("usage", `${JSON.stringify(region)} is not a region`);
  const endpoint = settings.get("endpoint") ?? aws.endpoint ?? (await amazonHost("kms", region, aws));
  const url = new URL(endpoint.includes("://") ? endpoint : `https://${endpoint}`);
  const credentials = await aws.credentials().catch((error: unknown) => {
    throw new KeyFailure("key_missing", `there are no AWS credentials: ${messageOf(error)}`);
  });
  const context = [...settings].flatMap(([name, value]) =>
    name.startsWith("context_") ? [[name.slice(8), value]] : [],
  );
  const body = JSON.stringify({
    ...input,
    EncryptionContext: context.length > 0 ? Object.fromEntries(context) : undefined,
  });
  const unsigned = { "content-type": "application/x-amz-json-1.1", "x-amz-target": `TrentService.${action}` };
  const request = { ...credentials, service: "kms", region, method: "POST", url: url.href, headers: unsigned, body };
  const headers = async (): Promise<Headers> => (await new AwsV4Signer(request).sign()).headers;
  return post(url, { body, headers, faultIn, authorities: aws.authorities, stop });
}

function faultIn({ __type: type, message, Message }: Record<string, unknown>): string {
  return [type, message ?? Message].filter((part) => typeof part === "string" && part !== "").join(": ");
}
