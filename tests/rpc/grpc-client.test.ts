import { afterAll, expect, test } from "bun:test";
import { once } from "node:events";
import { createServer } from "node:http2";
import { GrpcClient } from "../../lib/rpc/grpc-client.ts";

const MESSAGE = Buffer.of(0, 0, 0, 0, 2, 7, 8);
const HEADERS = { ":status": 200, "content-type": "application/grpc" };

function answer(stream, body, trailers) {
  stream.respond(HEADERS, { waitForTrailers: trailers !== undefined });
  stream.on("wantTrailers", () => stream.sendTrailers(trailers));
  stream.end(body);
}

/** The faults are ones that a gRPC library can't be made to show. */
const METHODS = {
  "/good": (stream) => answer(stream, MESSAGE, { "grpc-status": "0" }),
  "/no-status": (stream) => answer(stream, MESSAGE),
  "/short": (stream) => answer(stream, MESSAGE.subarray(0, 6), { "grpc-status": "0" }),
  "/two": (stream) => answer(stream, Buffer.concat([MESSAGE, MESSAGE]), { "grpc-status": "0" }),
  "/none": (stream) => answer(stream, Buffer.of(), { "grpc-status": "0" }),
  "/compressed": (stream) => answer(stream, Buffer.of(1, 0, 0, 0, 0), { "grpc-status": "0" }),
  "/late-failure": (stream) => answer(stream, MESSAGE, { "grpc-status": "13" }),
  "/odd-status": (stream) => answer(stream, MESSAGE, { "grpc-status": "" }),
  "/almost-ok": (stream) => answer(stream, MESSAGE, { "grpc-status": "0x5" }),
  "/ok-too-early": (stream) => {
    stream.respond({ ...HEADERS, "grpc-status": "0" });
    stream.end(MESSAGE);
  },
  "/unread": (stream) => stream.pause().respond({ ...HEADERS, "grpc-status": "8" }, { endStream: true }),
  "/unread-answered": (stream) => answer(stream.pause(), MESSAGE, { "grpc-status": "8" }),
  "/refused": (stream) =>
    stream.respond(
      { ...HEADERS, "grpc-status": "3", "grpc-message": "caf%C3%A9 is 100% wrong", "grpc-status-details-bin": "AQI" },
      { endStream: true },
    ),
  "/drop": (stream) => stream.session.destroy(),
  "/silent": () => {},
};

const asked = [];
const server = createServer().on("stream", (stream, { ":path": path }) => {
  asked.push(path);
  stream.on("error", () => {}).resume();
  METHODS[path](stream);
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => void server.close());

const connect = () => new GrpcClient(`127.0.0.1:${server.address().port}`);
const call = (client, path, options) => client.call(path, Uint8Array.of(1), options);

test.each([
  ["/no-status", "UNAVAILABLE"],
  ["/short", "INTERNAL"],
  ["/two", "INTERNAL"],
  ["/none", "INTERNAL"],
  ["/compressed", "INTERNAL"],
  ["/late-failure", "INTERNAL"],
  ["/odd-status", "UNKNOWN"],
  ["/almost-ok", "UNKNOWN"],
  ["/ok-too-early", "INTERNAL"],
])("%s is no answer", async (path, status) => {
  using client = connect();
  await expect(call(client, path)).rejects.toMatchObject({ status });
});

test("a refusal keeps its text and its details", async () => {
  using client = connect();
  const error = await call(client, "/refused").catch((error) => error);
  expect([error.status, error.message, [...error.details]]).toEqual(["INVALID_ARGUMENT", "café is 100% wrong", [1, 2]]);
});

test.each(["/unread", "/unread-answered"])("%s ends a call whose request is still being sent", async (path) => {
  using client = connect();
  const error = await client.call(path, new Uint8Array(2 ** 23), { timeoutMs: 10_000 }).catch((error) => error);
  expect(error.status).toBe("RESOURCE_EXHAUSTED");
  expect([...(await call(client, "/good"))]).toEqual([7, 8]);
});

test("a call on a connection that breaks is not sent again, and the next one connects anew", async () => {
  using client = connect();
  await expect(call(client, "/drop")).rejects.toMatchObject({ status: "UNAVAILABLE" });
  expect([...(await call(client, "/good"))]).toEqual([7, 8]);
  expect(asked.filter((path) => path === "/drop")).toHaveLength(1);
});

test("a call that times out leaves the others alone", async () => {
  using client = connect();
  await expect(call(client, "/silent", { timeoutMs: 20 })).rejects.toMatchObject({ status: "DEADLINE_EXCEEDED" });
  expect([...(await call(client, "/good"))]).toEqual([7, 8]);
});

test("closing lets a call in flight end, and refuses later ones", async () => {
  const client = connect();
  const early = call(client, "/good");
  client.close();
  await expect(call(client, "/good")).rejects.toMatchObject({ status: "UNAVAILABLE" });
  expect([...(await early)]).toEqual([7, 8]);
});
