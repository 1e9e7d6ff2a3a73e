import { expect, test } from "bun:test";
import { duplexPair } from "node:stream";
import fc from "fast-check";
import { CairnError } from "../../lib/model/errors.ts";
import { FrameReader, frame } from "../../lib/rpc/framing.ts";
import { MESSAGE_LIMIT } from "../../lib/rpc/message-limit.ts";
import { Pipe } from "../../lib/rpc/pipe.ts";

test("frames come out whole however the stream is cut", () => {
  const cases = fc.property(
    fc.array(fc.string({ unit: "grapheme" })),
    fc.integer({ min: 1, max: 9 }),
    (bodies, size) => {
      const stream = Buffer.concat(bodies.map(frame));
      const reader = new FrameReader();
      const read = [];
      for (let at = 0; at < stream.length; at += size) read.push(...reader.push(stream.subarray(at, at + size)));
      expect(read.map(String)).toEqual(bodies);
    },
  );
  fc.assert(cases, { seed: 1 });
});

function connect(local, events) {
  const [near, far] = duplexPair();
  const writes = [];
  new Pipe(far, local);
  far.on("data", (chunk) => writes.push(chunk));
  return { pipe: new Pipe(near, {}, events), far, writes };
}

test("the calls of one turn go out in one write, and are answered in any order", async () => {
  const waiting = [];
  const { pipe, writes } = connect(
    { after: (ms) => Bun.sleep(ms).then(() => ms) },
    { waiting: (now) => waiting.push(now) },
  );
  expect(await Promise.all([20, 0, 5].map((ms) => pipe.call("after", ms)))).toEqual([20, 0, 5]);
  expect([writes.length, waiting]).toEqual([1, [true, false]]);
});

test("problems cross it", async () => {
  const problem = { code: "bad", message: "no", at: "a.ts:1:1" };
  const { pipe } = connect({ fail: () => Promise.reject(new CairnError(problem)) });
  await expect(pipe.call("fail")).rejects.toMatchObject({ problems: [problem] });
});

test("an oversized message is refused, and the pipe goes on", async () => {
  const { pipe } = connect({ length: async (text) => text.length });
  await expect(pipe.call("length", "x".repeat(MESSAGE_LIMIT))).rejects.toMatchObject({ code: "message_too_large" });
  expect(await pipe.call("length", "abc")).toBe(3);
}, 60_000);

test("nonsense closes it, and fails the calls in flight", async () => {
  const closed = [];
  const { pipe, far } = connect({ never: () => new Promise(() => {}) }, { closed: (error) => closed.push(error.code) });
  const call = pipe.call("never");
  far.write("text and no frame");
  await expect(call).rejects.toMatchObject({ code: "pipe_closed" });
  expect(closed).toEqual(["message_too_large"]);
});
