import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import { freePort, serverProcess } from "./server.ts";
import { tool } from "./tools.ts";
import { until } from "./until.ts";

/** A real S3 server on loopback, with the bucket `state`. `env` holds its keys. */
export async function startMinio() {
  const base = mkdtempSync(join(tmpdir(), "cairn-minio-"));
  mkdirSync(join(base, "data"));
  const [accessKeyId, secretAccessKey, port] = ["cairn-test", "s3/secret+4be81d07", await freePort()];
  const endpoint = `http://127.0.0.1:${port}`;
  const client = new AwsClient({ accessKeyId, secretAccessKey, service: "s3", region: "us-east-1", retries: 0 });
  const request = (path, init) => client.fetch(`${endpoint}/${path}`, init);
  const server = serverProcess({
    command: tool("minio"),
    args: ["server", "--quiet", "--address", `127.0.0.1:${port}`, join(base, "data")],
    options: {
      env: {
        HOME: base,
        MINIO_ROOT_USER: accessKeyId,
        MINIO_ROOT_PASSWORD: secretAccessKey,
        MINIO_KMS_SECRET_KEY: `test-key:${btoa("k".repeat(32))}`,
        MINIO_BROWSER: "off",
        MINIO_UPDATE: "off",
        MINIO_CALLHOME_ENABLE: "off",
      },
    },
    ready: async () => [200, 409].includes((await request("state", { method: "PUT" }).catch(() => ({}))).status),
    crashSignal: "SIGKILL",
  });
  await server.start();
  return {
    ...server,
    endpoint,
    request,
    env: { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey },
    url: `s3://state/team%20a?endpoint=${endpoint}`,
    async stop() {
      await server.crash();
      rmSync(base, { recursive: true, force: true });
    },
  };
}

/**
 * MinIO as a team may meet it: the keys in `env` may write only what asks to be encrypted, and `url` leads through a
 * proxy, which answers 503 for as long as `outage(ms)` says.
 */
export async function startGuardedMinio() {
  const minio = await startMinio();
  const Resource = ["arn:aws:s3:::*"];
  const unencrypted = { Null: { "s3:x-amz-server-side-encryption": ["true"] } };
  const Statement = [
    { Effect: "Allow", Action: ["s3:*"], Resource },
    { Effect: "Deny", Action: ["s3:PutObject"], Resource, Condition: unencrypted },
  ];
  const Policy = JSON.stringify({ Version: "2012-10-17", Statement });
  const assumeRole = () =>
    minio.request("", {
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: new URLSearchParams({ Action: "AssumeRole", Version: "2011-06-15", Policy }).toString(),
      aws: { service: "sts" },
    });
  // MinIO serves objects before it has loaded its users.
  let xml = "";
  await until(async () => {
    xml = await (await assumeRole()).text();
    return xml.includes("<SessionToken>");
  }, 90_000);
  const field = (name) => new RegExp(`<${name}>([^<]+)`).exec(xml)[1];
  let downUntil = 0;
  const proxy = startProxy(minio.endpoint, (_, forward) =>
    Date.now() < downUntil
      ? new Response("", { status: 503 })
      : forward().catch(() => new Response("", { status: 502 })),
  );
  return {
    ...minio,
    env: {
      AWS_ACCESS_KEY_ID: field("AccessKeyId"),
      AWS_SECRET_ACCESS_KEY: field("SecretAccessKey"),
      AWS_SESSION_TOKEN: field("SessionToken"),
    },
    endpoint: proxy.endpoint,
    url: `s3://state/team%20a?endpoint=${proxy.endpoint}&sse=AES256`,
    async start() {
      await minio.start();
      await until(async () => (await assumeRole()).ok, 90_000);
    },
    outage(ms) {
      downUntil = Date.now() + ms;
    },
    stop() {
      proxy[Symbol.dispose]();
      return minio.stop();
    },
  };
}

/** Stands between Cairn and an S3 server. `handle(request, forward)` may delay, change or fail each request. */
export function startProxy(endpoint, handle, tls) {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    tls,
    async fetch(request) {
      const { pathname, search } = new URL(request.url);
      const body = request.method === "PUT" ? await request.bytes() : undefined;
      return handle(request, (headers = request.headers) =>
        fetch(endpoint + pathname + search, { method: request.method, headers, body }),
      );
    },
  });
  return { endpoint: server.url.origin, [Symbol.dispose]: () => void server.stop(true) };
}
