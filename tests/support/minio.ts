import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import { freePort, serverProcess } from "./server.ts";
import { tool } from "./tools.ts";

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

/** Stands between Cairn and an S3 server. `handle(request, forward)` may delay, change or fail each request. */
export function startProxy(endpoint, handle) {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname, search } = new URL(request.url);
      const body = request.method === "PUT" ? await request.bytes() : undefined;
      return handle(request, () =>
        fetch(endpoint + pathname + search, { method: request.method, headers: request.headers, body }),
      );
    },
  });
  return { endpoint: `http://127.0.0.1:${server.port}`, [Symbol.dispose]: () => void server.stop(true) };
}
