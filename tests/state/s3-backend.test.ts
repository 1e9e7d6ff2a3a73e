import { expect, setDefaultTimeout, test } from "bun:test";
import { openBackend } from "../../lib/state/backends.ts";
import { lockStack } from "../../lib/state/open-stack.ts";
import { readHistory, restoreVersion } from "../../lib/state/restore.ts";
import { startGuardedMinio, startProxy } from "../support/minio.ts";
import { directories } from "../support/project.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { contract, FIXTURE_KEY, fixture, groupsFor } from "./contract.ts";
import { begin, commitAll, contextFor, failure, finish, keysIn, resource, writing } from "./support.ts";

setDefaultTimeout(120_000);
const directory = directories();

suiteNeeding([tool("minio")], "the S3 backend", () => {
  contract(startGuardedMinio, ({ machine, newStack, withLease, server }) => {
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

    test("the policy refuses a write that does not ask for encryption, and a KMS key can be named", async () => {
      const plain = await machine(newStack(), { url: server().url.replace("&sse=AES256", "") });
      const error = await commitAll(plain, resource(1)).catch((error) => error);
      expect(error.problems[0]).toMatchObject({ code: "backend_refused", hint: expect.stringContaining("sse") });
      const url = server().url.replace("AES256", "aws:kms&kms_key_id=test-key");
      await commitAll(await machine("kms", { url }), resource(1));
      const { headers } = await server().request("state/team%20a/test/kms/head.json");
      expect(headers.get("x-amz-server-side-encryption-aws-kms-key-id")).toEndWith("test-key");
    });

    test("an outage of 8 s in mid-run is waited out, with one line that says so", async () => {
      const lines = [];
      const backend = await openBackend(server().url, "/", server().env, (line) => lines.push(line));
      const context = contextFor(backend, directory(), { stack: newStack() });
      await using run = await writing(context);
      await run.append(begin(1));
      server().outage(8000);
      await run.append(finish(1));
      await run.commit(resource(1));
      expect(await keysIn(context)).toEqual({ made: [1], open: [] });
      expect(lines).toEqual([expect.stringMatching(/^waiting up to 30 s for the backend s3:.*HTTP 503/)]);
    });

    test("a 400 RequestTimeout is tried again", async () => {
      let puts = 0;
      using proxy = startProxy(server().endpoint, (request, forward) =>
        request.method === "PUT" && ++puts === 5
          ? new Response("<Error><Code>RequestTimeout</Code></Error>", { status: 400 })
          : forward(),
      );
      await commitAll(await through(proxy, newStack()), resource(1));
      expect(puts).toBeGreaterThan(5);
    });

    test.each([/head\.json/, /history\//, /journal\/.*\/0/])(
      "a gateway's 404 for %p is not taken for absence",
      async (path) => {
        const stack = newStack();
        {
          await using run = await writing(await machine(stack));
          await run.append(finish(1));
        }
        using proxy = startProxy(server().endpoint, (request, forward) =>
          path.test(request.url) ? new Response("404 page not found", { status: 404 }) : forward(),
        );
        expect(await failure(keysIn(await through(proxy, stack)))).toBe("backend_refused");
      },
    );

    test("a lost head is damage, and a restore brings back the snapshot and its journal", async () => {
      const context = await machine("headless");
      await commitAll(context, resource(1));
      {
        await using run = await writing(context);
        await run.append(finish(2));
      }
      await server().request("state/team%20a/test/headless/head.json", { method: "DELETE" });
      const other = await machine("headless");
      expect(await other.backend.stacks("test")).toContain("headless");
      expect(await failure(commitAll(other))).toBe("state_damaged");
      await expect(keysIn(other)).rejects.toThrow("its head.json is gone");
      await using heldLock = await lockStack(other, "stack restore");
      await restoreVersion(other, heldLock, undefined);
      expect((await keysIn(other)).made).toEqual([1, 2]);
    });

    test("a store that matches an ETag only without quotes works, and one that matches none gets no lock", async () => {
      const refusing = (pattern) =>
        startProxy(server().endpoint, (request, forward) =>
          pattern.test(request.headers.get("if-match") ?? "") ? new Response("", { status: 412 }) : forward(),
        );
      using bare = refusing(/"/);
      using never = refusing(/./);
      const stack = newStack();
      expect(await failure(commitAll(await through(never, stack), resource(1)))).toBe("backend_unsafe");
      for (const key of [1, 2]) await commitAll(await through(bare, stack), resource(key));
      const context = await machine(stack);
      expect([(await keysIn(context)).made, await context.store.holder()]).toEqual([[2], undefined]);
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

    test("1,000 creates share fewer than 67 writes on a slow connection", async () => {
      let writes = 0;
      using proxy = startProxy(server().endpoint, async (request, forward) => {
        writes += Number(request.method === "PUT");
        await Bun.sleep(30);
        return forward();
      });
      expect(await groupsFor(await through(proxy, newStack()), () => writes)).toBeWithin(1, 67);
    });
  });
});
