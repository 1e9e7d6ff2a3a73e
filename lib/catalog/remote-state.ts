/** `terraform_remote_state`: the outputs in a Terraform state, from a file, from S3 or over HTTP. */
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { getKey, isMap, type PropertyMap, reveal, secret, setKey, type Value } from "../model/value.ts";
import { request, shown } from "../os/http.ts";
import type { ValueType } from "../schema/types.ts";
import { S3Client } from "../state/s3-client.ts";
import { s3Settings } from "../state/s3-settings.ts";
import { remoteStateSchema } from "../terraform/built-in-schemas.ts";
import { EXACT, exactValue } from "../terraform/exact-values.ts";
import { fromProgram } from "../terraform/from-program.ts";
import { carrySecrecy } from "../terraform/secrecy.ts";
import { DYNAMIC, shapeAt, shapeOfFields, shapeOfType, typeOfShape } from "../terraform/shape.ts";
import { fromStateJson } from "../terraform/state-json.ts";
import { toProperties } from "../terraform/to-program.ts";
import { child, Dynamic, isTfObject, type TfObject, type TfValue } from "../terraform/value.ts";

const MAX_STATE_BYTES = 512 * 2 ** 20;

interface Backend {
  /** The settings that it reads, and those that only writing or locking a state would need. */
  settings: RegExp;
  read(
    text: (name: string) => string | undefined,
    workspace: string | undefined,
    root: string,
  ): Promise<Buffer | undefined>;
}

const BACKENDS: Record<string, Backend> = {
  local: {
    settings: /^(path|workspace_dir)$/,
    read(text, workspace, root) {
      const inWorkspace =
        workspace && `${text("workspace_dir") ?? "terraform.tfstate.d"}/${workspace}/terraform.tfstate`;
      return readFile(resolve(root, inWorkspace || (text("path") ?? "terraform.tfstate"))).catch((error) => {
        if (codeOf(error) === "ENOENT") return undefined;
        throw error;
      });
    },
  },
  http: {
    settings: /^(address|username|password|headers|update_method|(un)?lock_(address|method)|retry_\w+)$/,
    async read(text, workspace) {
      if (workspace) throw new Error("the http backend has no workspaces");
      const setting = (name: string): string | undefined => text(name) ?? process.env[`TF_HTTP_${name.toUpperCase()}`];
      const url = URL.parse(setting("address") ?? "");
      if (!url || !/^https?:$/.test(url.protocol)) throw new Error("its address must be an http:// or https:// URL");
      const headers: Record<string, string> = JSON.parse(text("headers") ?? "{}");
      if (setting("username"))
        headers.authorization = `Basic ${Buffer.from(`${setting("username")}:${setting("password") ?? ""}`).toString("base64")}`;
      const { status, bytes } = await request(url, { headers, maxBytes: MAX_STATE_BYTES });
      if (status === 404 || status === 204) return undefined;
      if (status !== 200) throw new Error(`${shown(url)} answered ${status}`);
      return bytes;
    },
  },
  s3: {
    settings:
      /^(bucket|key|region|profile|endpoints?|access_key|secret_key|token|workspace_key_prefix|(use|force)_path_style|skip_\w+|encrypt|acl|kms_key_id|dynamodb_\w+|use_lockfile|max_retries)$/,
    async read(text, workspace) {
      const [bucket, key] = [text("bucket"), text("key")];
      if (!bucket || !key) throw new Error("it needs a bucket and a key");
      const url = new URL(`s3://${bucket}`);
      const endpoint = JSON.parse(text("endpoints") ?? "{}").s3 ?? text("endpoint");
      for (const [name, value] of Object.entries({ endpoint, region: text("region"), profile: text("profile") }))
        if (value) url.searchParams.set(name, value);
      const settings = await s3Settings(url, process.env);
      const [accessKeyId, secretAccessKey] = [text("access_key"), text("secret_key")];
      if (accessKeyId && secretAccessKey)
        settings.credentials = async () => ({ accessKeyId, secretAccessKey, sessionToken: text("token") });
      const path = workspace ? [text("workspace_key_prefix") ?? "env:", workspace, key].filter(Boolean).join("/") : key;
      return (await new S3Client(`s3://${bucket}`, settings).get(path))?.bytes;
    },
  },
};

/** @throws `provider_error`, `unsupported` or `invalid_input` */
export async function readRemoteState(root: string, { [EXACT]: _, ...args }: PropertyMap): Promise<PropertyMap> {
  const shape = shapeOfFields(remoteStateSchema.fields);
  const given = fromProgram(shape, args) as TfObject;
  const name = String(given.backend);
  const backend = Object.hasOwn(BACKENDS, name) ? BACKENDS[name] : undefined;
  const hint = 'Save the state to a file with `terraform state pull`, and read that with the backend "local".';
  if (!backend)
    throw new CairnError({
      code: "unsupported",
      message: `Cairn reads states from local, s3 and http, and not from ${name}`,
      hint,
    });
  const config = reveal(args.config ?? {});
  if (!isMap(config)) throw new CairnError({ code: "invalid_input", message: "config must be an object" });
  const stray = Object.keys(config).find((key) => config[key] !== null && !backend.settings.test(key));
  if (stray)
    throw new CairnError({
      code: "unsupported",
      message: `Cairn does not read the setting ${stray} of the ${name} backend`,
      hint,
    });
  const text = (key: string): string | undefined => {
    const value = getKey(config, key) ?? undefined;
    return value === undefined ? undefined : typeof value === "object" ? JSON.stringify(value) : String(value);
  };
  try {
    const workspace = given.workspace === "default" ? undefined : (given.workspace as string | null) || undefined;
    const bytes = await backend.read(text, workspace, root);
    if (!bytes?.length) throw new Error("there is no such state");
    const { outputs, sensitive } = outputsIn(bytes, given.defaults ?? null);
    const state = { ...given, outputs };
    const seen = carrySecrecy(args, toProperties(shape, state));
    const marked = seen.outputs as PropertyMap;
    for (const key of sensitive) setKey(marked, key, secret(getKey(marked, key) ?? null));
    return { ...seen, [EXACT]: exactValue(shape, state) };
  } catch (error) {
    throw new CairnError({ code: "provider_error", message: `the remote state can't be read: ${messageOf(error)}` });
  }
}

function outputsIn(bytes: Buffer, defaults: TfValue): { outputs: Dynamic; sensitive: string[] } {
  const exact = (JSON as unknown as { rawJSON(text: string): unknown }).rawJSON;
  let document: { version?: unknown; outputs?: Record<string, { sensitive?: Value }> } | undefined;
  try {
    const keepDigits = (key: string, value: unknown, context?: { source?: string }): unknown =>
      typeof value === "number" && key !== "version" && context?.source ? exact(context.source) : value;
    document = JSON.parse(new TextDecoder().decode(bytes), keepDigits);
  } catch {
    // The parser's message would quote the state.
  }
  if (document?.version !== 4) throw new Error("it is not an unencrypted Terraform state of version 4");
  const types: Record<string, ValueType> = {};
  const values: TfObject = {};
  if (defaults instanceof Dynamic && isTfObject(defaults.value)) {
    const shape = shapeOfType(defaults.type, "as-typed");
    for (const key of Object.keys(defaults.value)) {
      setKey(types, key, typeOfShape(shapeAt(shape, key) ?? DYNAMIC));
      setKey(values, key, child(defaults.value, key));
    }
  }
  const stored = Object.entries(document.outputs ?? {});
  for (const [key, output] of stored) {
    const value = fromStateJson(DYNAMIC, JSON.stringify(output));
    if (!(value instanceof Dynamic)) continue;
    setKey(types, key, value.type);
    setKey(values, key, value.value);
  }
  const sensitive = stored.flatMap(([key, output]) => (output.sensitive === true ? [key] : []));
  return { outputs: new Dynamic(["object", types], values), sensitive };
}
