import { afterAll, expect, test } from "bun:test";
import { Client, credentials } from "@grpc/grpc-js";
import { GrpcClient } from "../../lib/rpc/grpc-client.ts";
import { callPulumi, servePulumi } from "../../lib/rpc/pulumi-grpc.ts";
import { RefusedCall } from "../../lib/rpc/pulumi-services.ts";
import { until } from "../support/until.ts";

const unanswered = [];
const server = await servePulumi("127.0.0.1:0", {
  ResourceProvider: {
    Invoke: ({ args }) => ({ return: { parts: Array(args.megabytes).fill("x".repeat(2 ** 20)) } }),
    Check: () => new Promise((answer) => unanswered.push(() => answer({}))),
    Cancel: () => ({}),
    Create({ properties }) {
      throw new RefusedCall({ message: properties.text, partial: { id: "half", properties } });
    },
  },
});
afterAll(() => server.close());

const call = (client, method, request, options) => callPulumi(client, "ResourceProvider", method, request, options);

test("an answer of 50 MB passes, and one over 400 MB is an error that names the limit", async () => {
  using client = new GrpcClient(server.address);
  expect((await call(client, "Invoke", { args: { megabytes: 50 } })).return.parts).toHaveLength(50);
  await expect(call(client, "Invoke", { args: { megabytes: 401 } })).rejects.toThrow("over the limit of 400 MB");
});

test("a request over 400 MB from another client is refused, and the server goes on", async () => {
  const raw = new Client(server.address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
  const asIs = (bytes) => bytes;
  const error = await new Promise((done) =>
    raw.makeUnaryRequest("/pulumirpc.ResourceProvider/Cancel", asIs, asIs, Buffer.alloc(401 * 2 ** 20), done),
  );
  raw.close();
  expect(error.details).toContain("larger than max");
  using client = new GrpcClient(server.address);
  expect(await call(client, "Cancel", {})).toEqual({});
});

test("calls in flight are capped, and an urgent one does not wait", async () => {
  using client = new GrpcClient(server.address);
  const calls = Array.from({ length: 257 }, () => call(client, "Check", {}));
  await until(() => unanswered.length === 256);
  await call(client, "Cancel", {}, { urgent: true });
  expect(unanswered).toHaveLength(256);
  unanswered[0]();
  await until(() => unanswered.length === 257);
  for (const answer of unanswered) answer();
  await Promise.all(calls);
});

test("a partial failure keeps its ID when its object and message are large", async () => {
  using client = new GrpcClient(server.address);
  const text = "x".repeat(200_000);
  const { refusal } = await call(client, "Create", { properties: { text } }).catch((error) => error);
  expect(refusal.partial.id).toBe("half");
});

test("a proxy setting does not apply to this machine", async () => {
  let asked = false;
  using proxy = Bun.listen({
    hostname: "127.0.0.1",
    port: 0,
    socket: { data: (socket) => (asked = socket.end() !== null) },
  });
  const { env } = process;
  const before = { grpc_proxy: env.grpc_proxy, no_grpc_proxy: env.no_grpc_proxy };
  Object.assign(env, { grpc_proxy: `http://127.0.0.1:${proxy.port}`, no_grpc_proxy: "nothing.invalid" });
  try {
    using client = new GrpcClient(server.address);
    await call(client, "Cancel", {});
  } finally {
    for (const [name, value] of Object.entries(before)) {
      if (value === undefined) delete env[name];
      else env[name] = value;
    }
  }
  expect(asked).toBe(false);
});
