import { expect, setDefaultTimeout, test } from "bun:test";
import { lockStack } from "../../lib/state/open-stack.ts";
import { readHistory } from "../../lib/state/restore.ts";
import { startMinio, startProxy } from "../support/minio.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { contract, FIXTURE_KEY, fixture, groupsFor } from "./contract.ts";
import { begin, commitAll, failure, finish, keysIn, resource, writing } from "./support.ts";

setDefaultTimeout(120_000);

suiteNeeding([tool("minio")], "the S3 backend", () => {
  contract(startMinio, ({ machine, newStack, withLease, server }) => {
    const through = (proxy, stack) => machine(stack, { url: server().url.replace(server().endpoint, proxy.endpoint) });

    test("version 1 of the objects opens", async () => {
      const put = (key, body) => server().request(`state/one/test/dev/${key}`, { method: "PUT", body });
      const { snapshot, journals } = JSON.parse(fixture("s3-head.json").toString());
      await put("head.json", fixture("s3-head.json"));
      await put(`history/${snapshot}`, fixture("state/test/dev/snapshot.jsonl"));
      await put(`journal/${journals[0]}/0000000000`, fixture("state/test/dev/journal"));
      const context = await machine("dev", { url: `s3://state/one?endpoint=${server().endpoint}`, env: FIXTURE_KEY });
      expect(await keysIn(context)).toEqual({ made: [1, 2], open: [3, 4] });
      expect(await context.store.holder()).toMatchObject({ who: "ci@build" });
    });

    test("a bucket in another region is found there", async () => {
      using proxy = startProxy(server().endpoint, (request, forward) =>
        request.headers.get("authorization").includes("/eu-west-1/")
          ? forward()
          : new Response("", { status: 301, headers: { "x-amz-bucket-region": "eu-west-1" } }),
      );
      const context = await through(proxy, newStack());
      await commitAll(context, resource(1));
      expect((await keysIn(context)).made).toEqual([1]);
    });

    test("a holder that is alive keeps the lock past its lease", async () => {
      const stack = newStack();
      await using run = await writing(await machine(stack, { url: withLease(2) }));
      expect(await failure(lockStack(await machine(stack, { lockTimeoutMs: 3500 }), "up"))).toBe("stack_locked");
      await run.append(finish(1));
    });

    test.each(["if-none-match", "if-match"])(
      "a store that ignores %s is refused before any state is written",
      async (header) => {
        using proxy = startProxy(server().endpoint, (request, forward) =>
          request.headers.has(header) ? new Response("", { headers: { etag: '"1"' } }) : forward(),
        );
        const context = await through(proxy, newStack());
        expect(await failure(commitAll(context, resource(1)))).toBe("backend_unsafe");
        expect(await context.store.archived()).toEqual([]);
      },
    );

    test("a write that lands, and whose answer is lost, counts once", async () => {
      const answered = new Set();
      using proxy = startProxy(server().endpoint, async (request, forward) => {
        const response = await forward();
        const write = `${request.url} ${request.headers.get("x-amz-content-sha256")}`;
        return request.method !== "PUT" || answered.has(write)
          ? response
          : answered.add(write) && new Response("", { status: 503 });
      });
      const context = await through(proxy, newStack());
      {
        await using run = await writing(context);
        await run.append(begin(1));
        await run.append(finish(1));
        expect(await keysIn(context)).toEqual({ made: [1], open: [] });
        await run.commit(resource(1));
      }
      expect(await context.store.holder()).toBeUndefined();
      expect(await readHistory(context)).toHaveLength(2);
    });

    test("1,000 creates wait for so few requests that 30 ms each adds under 3 s", async () => {
      let writes = 0;
      using proxy = startProxy(server().endpoint, async (request, forward) => {
        writes += Number(request.method === "PUT");
        await Bun.sleep(30);
        return forward();
      });
      expect((await groupsFor(await through(proxy, newStack()), () => writes)) * 30).toBeLessThan(2000);
    });
  });
});
