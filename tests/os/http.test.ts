import { expect, test } from "bun:test";
import { request, Unreachable } from "../../lib/os/http.ts";

function serve(fetch) {
  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
  return { url: server.url, [Symbol.dispose]: () => void server.stop(true) };
}

test("a busy server is asked again, and a refusal is not", async () => {
  const statuses = [503, 403, 200];
  using server = serve(() => new Response("no", { status: statuses.shift() }));
  expect((await request(server.url)).status).toBe(403);
  expect(statuses).toEqual([200]);
});

test("a server that keeps failing is given four tries", async () => {
  using server = serve(() => new Response("", { status: 500 }));
  const error = await request(server.url).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Unreachable);
  expect(error).toMatchObject({ tries: 4, message: "the server answered 500" });
}, 20_000);

test("a redirect to another origin gets none of the caller's headers", async () => {
  using other = serve((asked) => new Response(asked.headers.get("x-token") ?? "none"));
  using server = serve(() => Response.redirect(other.url.href));
  const { bytes } = await request(server.url, { follow: true, headers: { "x-token": "t" } });
  expect(bytes.toString()).toBe("none");
});

test("an answer past the limit is refused", async () => {
  using server = serve(() => new Response(Buffer.alloc(2 ** 21)));
  await expect(request(server.url, { maxBytes: 2 ** 20 })).rejects.toThrow("larger than 1 MB");
});
