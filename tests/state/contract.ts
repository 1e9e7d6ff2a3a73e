import { afterAll, beforeAll, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { secret } from "../../lib/model/value.ts";
import { copyVersions } from "../../lib/state/archive.ts";
import { isLogName, readLog } from "../../lib/state/audit-log.ts";
import { openBackend } from "../../lib/state/backends.ts";
import { localBackend } from "../../lib/state/local-backend.ts";
import { awaitUnlocked } from "../../lib/state/lock.ts";
import { lockStack, readStack } from "../../lib/state/open-stack.ts";
import { readHistory, restoreVersion } from "../../lib/state/restore.ts";
import { directories } from "../support/project.ts";
import {
  begin,
  commitAll,
  contextFor,
  createMany,
  failure,
  finish,
  keysIn,
  longList,
  resource,
  writing,
} from "./support.ts";

export const fixture = (name) => readFileSync(join(import.meta.dir, "../fixtures/state-1", name));
export const FIXTURE_KEY = { CAIRN_PASSPHRASE: "fixture" };

/** What every backend must do. `start` gives its `url`, and a way to `crash` it and `start` it again. */
export function contract(start, more) {
  const directory = directories();
  let server = null;
  let stacks = 0;
  const backends = [];
  beforeAll(async () => {
    server = await start();
  });
  afterAll(async () => {
    for (const backend of backends) await backend[Symbol.asyncDispose]();
    await server?.stop();
  });

  const newStack = () => `stäck.${++stacks}`;
  /** The stack as another machine sees it, over a connection of its own. */
  async function machine(stack, { url = server.url, home = directory(), ...options } = {}) {
    const backend = server.disk ? localBackend(url, server.disk) : await openBackend(url, "/", server.env ?? {});
    backends.push(backend);
    return contextFor(backend, home, { stack, ...options });
  }
  const withLease = (seconds) =>
    server.disk ? server.url : `${server.url}${server.url.includes("?") ? "&" : "?"}lease=${seconds}`;

  async function holderProcess(stack, lease) {
    const home = directory();
    const child = Bun.spawn(
      [process.execPath, join(import.meta.dir, "holder-process.ts"), withLease(lease), home, stack],
      {
        env: { ...server.env },
        stdin: "pipe",
      },
    );
    const reader = child.stdout.getReader();
    const line = async () =>
      Buffer.from((await reader.read()).value)
        .toString()
        .trim();
    expect(await line()).toBe("holding");
    const ask = (what) => child.stdin.write(`${what}\n`) && child.stdin.flush() !== null && line();
    return { child, home, ask, [Symbol.dispose]: () => child.kill("SIGKILL") };
  }

  test("a stack reads as empty until it is written, and reading does not make it", async () => {
    const context = await machine(newStack());
    await awaitUnlocked(context);
    expect(await readStack(context, "opened")).toMatchObject({ lineage: "", serial: 0, state: { resources: [] } });
    expect(await context.backend.stacks("test")).toEqual([]);
  });

  test("what was journalled is there for a reader, and the next writer makes a version of it", async () => {
    const stack = newStack();
    const env = { CAIRN_PASSPHRASE: "correct horse" };
    const big = { outputs: { text: "é".repeat(300_000), token: secret("hunter2-hunter2") } };
    {
      await using run = await writing(await machine(stack, { env }));
      await run.append([...begin(1), ...begin(2)]);
      await run.append(finish(1, big));
    }
    const other = await machine(stack, { env });
    const read = await readStack(other, "opened");
    expect(read.state.resources).toEqual([resource(1, big)]);
    await using run = await writing(other);
    expect(run.writer.header.history[0]).toMatchObject({ serial: read.serial, command: "up", interrupted: true });
    expect(await keysIn(other)).toEqual({ made: [1], open: [2] });
    expect((await other.store.read()).journal.length).toBe(0);
  });

  test("each journal numbers its own long lists, after another holder's journal and after a commit", async () => {
    const stack = newStack();
    const made = [];
    const record = async (run, from) => {
      made.push(resource(made.length + 1, { dependencies: longList(from) }));
      await run.append([{ op: "put", resource: made.at(-1) }]);
      expect((await readStack(await machine(stack), "opened")).state.resources).toEqual(made);
    };
    {
      await using run = await writing(await machine(stack));
      for (const from of [100, 200, 100]) await record(run, from);
    }
    await using run = await writing(await machine(stack));
    for (const from of [200, 100]) await record(run, from);
    await run.commit(...made);
    for (const from of [100, 200, 100]) await record(run, from);
  });

  test("a lock names its holder, turns readers and writers away, and can be waited for", async () => {
    const stack = newStack();
    const held = await lockStack(await machine(stack), "destroy");
    const other = await machine(stack);
    await expect(lockStack(other, "up")).rejects.toThrow(new RegExp(`cairn destroy.*@.*process ${process.pid}`));
    expect(await failure(awaitUnlocked(other))).toBe("stack_locked");
    await commitAll(await machine(newStack()), resource(1));
    const started = Date.now();
    expect(await failure(lockStack({ ...other, lockTimeoutMs: 300 }, "up"))).toBe("stack_locked");
    expect(Date.now() - started).toBeGreaterThanOrEqual(300);
    const waiting = lockStack({ ...other, lockTimeoutMs: 60_000 }, "up");
    await held[Symbol.asyncDispose]();
    await using _ = await waiting;
  });

  test("of 20 runs that race, one holds the stack at a time, and no write is lost", async () => {
    const stack = newStack();
    let holding = 0;
    let most = 0;
    const race = async () => {
      await using run = await writing(await machine(stack, { lockTimeoutMs: 100_000 }));
      most = Math.max(most, ++holding);
      const { resources } = run.writer.state;
      const key = resources.length + 1;
      await run.append(begin(key));
      await run.append(finish(key));
      if (key % 3 > 0) await run.commit(...resources, resource(key));
      holding--;
    };
    await Promise.all(Array.from({ length: 20 }, race));
    expect(most).toBe(1);
    const context = await machine(stack);
    expect((await keysIn(context)).made).toEqual(Array.from({ length: 20 }, (_, index) => index + 1));
    expect((await readStack(context, "opened")).serial).toBe(20);
  });

  test("a killed holder's lock frees itself at once", async () => {
    const stack = newStack();
    using holder = await holderProcess(stack, 600);
    const context = await machine(stack);
    expect(await failure(lockStack(context, "up"))).toBe("stack_locked");
    holder.child.kill("SIGKILL");
    await holder.child.exited;
    await using _ = await writing({ ...context, lockTimeoutMs: context.backend.shared ? 2000 : 0 });
    expect(await keysIn(context)).toEqual({ made: [1], open: [2] });
  });

  test("a paused holder either keeps the lock, or loses it with its lease and can write no more", async () => {
    const stacks = [newStack(), newStack()];
    using appending = await holderProcess(stacks[0], 2);
    using committing = await holderProcess(stacks[1], 2);
    const contexts = [await machine(stacks[0]), await machine(stacks[1])];
    for (const { child } of [appending, committing]) child.kill("SIGSTOP");
    if (!contexts[0].backend.shared) {
      expect(await failure(lockStack({ ...contexts[0], lockTimeoutMs: 300 }, "up"))).toBe("stack_locked");
      appending.child.kill("SIGCONT");
      expect(await appending.ask("append")).toBe("no error");
      return;
    }
    for (const context of contexts) {
      await using run = await writing({ ...context, lockTimeoutMs: 60_000 });
      await run.append(finish(3));
      await run.writer.commit((await readStack(context, "opened")).state);
    }
    for (const { child } of [appending, committing]) child.kill("SIGCONT");
    expect([await appending.ask("append"), await committing.ask("commit")]).toEqual(["lock_lost", "lock_lost"]);
    for (const context of contexts) expect(await keysIn(context)).toEqual({ made: [1, 3], open: [2] });
    // The result that it could not write is not lost either.
    await using _ = await writing(await machine(stacks[0], { home: appending.home }));
    expect(await keysIn(contexts[0])).toEqual({ made: [1, 2, 3], open: [] });
  });

  test("the history is bounded, any version in it can be restored, and a removed stack leaves none", async () => {
    const context = await machine(newStack(), { retention: 3 });
    for (const key of [1, 2, 3, 4]) await commitAll(context, resource(key));
    expect((await readHistory(context)).map(({ serial }) => serial)).toEqual([4, 3, 2]);
    expect((await context.store.archived()).filter((name) => !isLogName(name))).toHaveLength(3);
    const log = await readLog(context, await readHistory(context));
    expect([log.entries.map(({ serial }) => serial), log.problems]).toEqual([[0, 1, 2, 3, 4], []]);
    await using heldLock = await lockStack(context, "stack restore");
    expect(await restoreVersion(context, heldLock, 2)).toMatchObject({ from: 2, serial: 5 });
    expect((await keysIn(context)).made).toEqual([2]);
    expect(await context.backend.stacks("test")).toContain(context.stack);
    await heldLock.store.remove();
    expect(await context.backend.stacks("test")).not.toContain(context.stack);
    expect(await context.store.archived()).toEqual([]);
  });

  test("a stack is copied with its history, and never over changes that it lacks", async () => {
    const stack = newStack();
    const source = contextFor(localBackend(directory()), directory(), { stack });
    const target = await machine(stack);
    const copy = async () => {
      await using from = await writing(source);
      await using to = await lockStack(target, "stack copy");
      return await copyVersions(source, from.writer.header, target, to.store);
    };
    await commitAll(source, resource(1));
    expect(await copy()).toBe(2);
    await commitAll(source, resource(2));
    expect(await copy()).toBe(3);
    expect(await readHistory(target)).toEqual(await readHistory(source));
    await commitAll(target, resource(3));
    expect(await failure(copy)).toBe("stack_exists");
    expect((await keysIn(target)).made).toEqual([3]);
  });

  more({ machine, newStack, withLease, server: () => server });

  test("when the store fails in mid-run, no step starts, and results reach the next run by a rescue file", async () => {
    const stack = newStack();
    const home = directory();
    const lists = { dependencies: longList(100) };
    {
      await using run = await writing(await machine(stack, { home, url: withLease(1) }));
      await run.append([...begin(1), ...begin(2), ...begin(3)]);
      await run.append(finish(1));
      await server.crash();
      const error = await run.append(finish(2, lists)).catch((error) => error);
      expect(error.code).toMatch(/^(backend_unavailable|state_write_failed)$/);
      expect(error.problems[0].hint).toContain(join(home, "rescue"));
      expect(await failure(run.append(begin(4)))).toBe(error.code);
      expect(await failure(run.append(finish(3, lists)))).toBe(error.code);
      expect(await failure(run.commit())).toBe(error.code);
      await server.start();
    }
    expect(await keysIn(await machine(stack))).toEqual({ made: [1], open: [2, 3] });
    await using next = await writing(await machine(stack, { home, lockTimeoutMs: 60_000 }));
    expect(next.writer.state.resources).toEqual([resource(1), resource(2, lists), resource(3, lists)]);
    expect(await keysIn(await machine(stack))).toEqual({ made: [1, 2, 3], open: [] });
    expect(readdirSync(join(home, "rescue"))).toEqual([]);
  });
}

/** How many groups 1,000 creates took, 64 at a time. Each costs one sync or one request. */
export async function groupsFor(context, count) {
  await using run = await writing(context);
  await run.commit(resource(0));
  const before = count();
  await createMany(run.append, 1000, 64);
  const groups = count() - before;
  expect((await keysIn(context)).made).toHaveLength(1001);
  return groups;
}
