import { expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MASK, secret } from "../../lib/model/value.ts";
import { localBackend } from "../../lib/state/local-backend.ts";
import { lockStack, readStack } from "../../lib/state/open-stack.ts";
import { acceptState } from "../../lib/state/restore.ts";
import { directories } from "../support/project.ts";
import { faultyDisk } from "./faulty-disk.ts";
import { begin, commitAll, contextFor, failure, filesIn, finish, keysIn, resource, writing } from "./support.ts";

setDefaultTimeout(120_000);
const directory = directories();
const fresh = (options) => contextFor(localBackend(directory()), directory(), options);
const storedText = (dir) => Object.values(filesIn(dir)).join("\n");

test("a run that changes nothing writes nothing", async () => {
  const context = fresh();
  const withSecret = () => resource(1, { outputs: { token: secret("hunter2") } });
  await commitAll(context, withSecret());
  const before = filesIn(context.store.place);
  await commitAll(context, withSecret());
  expect(filesIn(context.store.place)).toEqual(before);
  await commitAll(context, resource(1, { outputs: { token: "hunter2" } }));
  expect((await readStack(context, "opened")).serial).toBe(2);
});

test("secret values and IDs are encrypted, and so is all that a provider keeps beside one", async () => {
  const context = fresh();
  const resources = [
    resource(1, { inputs: JSON.parse(`{"__proto__":${JSON.stringify([secret({ deep: secret("planted-a") })])}}`) }),
    resource(2, {
      outputs: { a: secret("planted-b") },
      native: { state: "planted-c" },
      claim: "planted-d",
      importId: "planted-g",
    }),
    resource(3, { id: "planted-e", secretId: true, native: "planted-f" }),
    resource(4, { native: "in the open", claim: "path" }),
  ];
  await using run = await writing(context);
  await run.append([{ op: "begin", intent: { operation: "update", resource: resources[1] } }]);
  await run.append(resources.map((item) => ({ op: "put", resource: item })));
  for (const _ of ["in the journal", "in the snapshot"]) {
    expect(storedText(context.store.place)).not.toContain("planted");
    expect(storedText(context.store.place)).toContain("in the open");
    const { state } = await readStack(context, "opened");
    expect(JSON.parse(JSON.stringify(state))).toEqual({
      resources,
      intents: [{ operation: "update", resource: resources[1], run: run.run.id }],
    });
    const masked = (await readStack(contextFor(context.backend, directory()), "masked")).state.resources;
    expect([masked[1].outputs, masked[2].id]).toEqual([{ a: secret(MASK) }, MASK]);
    await run.writer.commit(state);
  }
});

test("a missing or wrong key fails before an interrupted run is taken up", async () => {
  const context = fresh({ env: { CAIRN_PASSPHRASE: "right" } });
  {
    await using run = await writing(context);
    await run.append(finish(1, { outputs: { token: secret("hunter2") } }));
  }
  const before = filesIn(context.store.place);
  const withEnv = (env) => failure(commitAll({ ...context, keys: { ...context.keys, env } }));
  expect([await withEnv({}), await withEnv({ CAIRN_PASSPHRASE: "wrong" })]).toEqual(["key_missing", "key_wrong"]);
  expect(filesIn(context.store.place)).toEqual(before);
});

test("a secret that turns up on a shared backend with no key waits in a rescue file until there is one", async () => {
  const context = contextFor({ ...localBackend(directory()), shared: true }, directory());
  {
    await using run = await writing(context);
    await run.append(begin(1));
    expect(await failure(run.append(finish(1, { outputs: { token: secret("planted-a") } })))).toBe("key_required");
  }
  expect(storedText(context.keys.home)).not.toContain("planted");
  expect(await failure(writing(context))).toBe("key_required");
  const env = { CAIRN_PASSPHRASE: "shared" };
  await using _ = await writing({ ...context, keys: { ...context.keys, env } });
  const { state } = await readStack(contextFor(context.backend, directory(), { env }), "opened");
  expect(state).toEqual({ resources: [resource(1, { outputs: { token: secret("planted-a") } })], intents: [] });
});

test("a first secret is not lost to a key file that cannot be read", async () => {
  const context = fresh();
  const made = { outputs: { token: secret("planted-a") } };
  {
    await using run = await writing({ ...context, keys: { ...context.keys, env: { CAIRN_KEY_FILE: directory() } } });
    await run.append(begin(1));
    expect(await failure(run.append(finish(1, made)))).toBe("key_unreadable");
  }
  await using run = await writing(context);
  expect(run.writer.state).toEqual({ resources: [resource(1, made)], intents: [] });
});

test("a rescue file goes to the next directory if one is unwritable, and never overrides a later run", async () => {
  const disk = faultyDisk();
  const [blocked, spare] = [join(directory(), "file"), directory()];
  writeFileSync(blocked, "");
  const context = contextFor(localBackend(directory(), disk), directory(), {
    rescueDirs: [join(blocked, "dir"), spare],
  });
  {
    await using run = await writing(context);
    await run.append([...begin(1), ...begin(2)]);
    disk.fillAfter(0);
    await Promise.allSettled([run.append(finish(1)), run.append(finish(2))]);
    disk.fillAfter(Infinity);
  }
  {
    await using elsewhere = await writing(contextFor(context.backend, directory()));
    await elsewhere.append(finish(1, { id: "made-again" }));
  }
  await using run = await writing(context);
  expect(run.writer.state.resources.map(({ id }) => id)).toEqual(["made-again", "id-2"]);
  expect(context.warnings.join()).toContain('"r1" with the ID "id-1" may exist unrecorded');
  expect(readdirSync(spare)).toEqual([expect.stringMatching(/\.kept$/)]);
});

test("a rescue file completes its own attempt at a create, and not a later one that has the same key", async () => {
  const disk = faultyDisk();
  const context = contextFor(localBackend(directory(), disk), directory());
  {
    await using run = await writing(context);
    await run.append(begin(1));
    disk.fillAfter(0);
    expect(await failure(run.append(finish(1)))).toBe("state_write_failed");
    disk.fillAfter(Infinity);
  }
  {
    await using elsewhere = await writing(contextFor(context.backend, directory()));
    await elsewhere.commit();
    await elsewhere.append(begin(1));
  }
  expect(await keysIn(context)).toEqual({ made: [], open: [1] });
  expect(context.warnings.join()).toContain('"r1" with the ID "id-1" may exist unrecorded');
});

test("an old backup is noticed, read with a warning, and written only once it is accepted", async () => {
  const context = fresh();
  const backup = directory();
  await commitAll(context, resource(1));
  cpSync(context.store.place, backup, { recursive: true });
  await commitAll(context, resource(1), resource(2));
  rmSync(context.store.place, { recursive: true });
  cpSync(backup, context.store.place, { recursive: true });
  expect((await keysIn(context)).made).toEqual([1]);
  expect(context.warnings.join()).toContain("it has serial 1, and this machine wrote serial 2");
  expect(await failure(commitAll(context))).toBe("state_rolled_back");
  {
    await using heldLock = await lockStack(context, "stack accept");
    expect(await acceptState(context, heldLock)).toBe(3);
  }
  await commitAll(context, resource(3));
});

test("two copies of one folder that went different ways are told apart, at equal and at higher serials", async () => {
  const first = fresh();
  await commitAll(first, resource(1));
  const second = fresh();
  cpSync(first.backend.label, second.backend.label, { recursive: true });
  await commitAll(first, resource(2));
  const revision = async (context) => (await readStack(context, "masked")).revision;
  for (const key of [3, 4]) {
    await commitAll(second, resource(key));
    expect(await revision(second)).not.toBe(await revision(first));
    expect(await failure(commitAll(contextFor(second.backend, first.keys.home)))).toBe("state_forked");
  }
});

function copyOf(context) {
  const copy = contextFor(localBackend(directory()), context.keys.home);
  cpSync(context.backend.label, copy.backend.label, { recursive: true });
  return copy;
}

test("once a copied folder is accepted, neither it nor the original is refused again", async () => {
  const original = fresh();
  await commitAll(original, resource(1));
  const copy = copyOf(original);
  await commitAll(original, resource(2));
  expect(await failure(commitAll(copy))).toBe("state_rolled_back");
  {
    await using heldLock = await lockStack(copy, "stack accept");
    await acceptState(copy, heldLock);
  }
  for (const key of [3, 4]) for (const context of [original, copy]) await commitAll(context, resource(key));
  expect([original.warnings, copy.warnings]).toEqual([[], []]);
});

test("copies of a folder whose stack is empty go their own ways, but an empty backup is still refused", async () => {
  const template = fresh();
  await commitAll(template, resource(1));
  await commitAll(template);
  const [early, late, backup] = [copyOf(template), copyOf(template), copyOf(template)];
  for (const key of [2, 3]) for (const context of [early, template, late]) await commitAll(context, resource(key));
  expect([early.warnings, template.warnings]).toEqual([[], []]);
  expect(late.warnings).toEqual([expect.stringContaining("a stack of its own")]);
  rmSync(template.store.place, { recursive: true });
  cpSync(backup.store.place, template.store.place, { recursive: true });
  expect(await failure(commitAll(template))).toBe("state_rolled_back");
});

test("a folder that was copied to another stack's name is refused", async () => {
  const context = fresh();
  await commitAll(context, resource(1));
  const prod = contextFor(context.backend, directory(), { stack: "prod" });
  cpSync(context.store.place, prod.store.place, { recursive: true });
  expect(await failure(commitAll(prod))).toBe("state_foreign");
});

test("a state that has vanished, or was replaced by another, is warned of", async () => {
  const context = fresh();
  await commitAll(context, resource(1));
  rmSync(context.store.place, { recursive: true });
  await keysIn(context);
  await commitAll(contextFor(context.backend, directory()), resource(2));
  await keysIn(context);
  expect(context.warnings).toEqual([expect.stringContaining("is gone"), expect.stringContaining("another lineage")]);
});

test("a step writes the same bytes in a stack of 100,000 resources and 16 MB as in a small one", async () => {
  const bytesForOneStep = async (count) => {
    const context = fresh();
    {
      await using run = await writing(context);
      await run.writer.commit({ resources: Array.from({ length: count }, (_, key) => resource(key + 1)), intents: [] });
    }
    await using run = await writing(context);
    expect(run.writer.state.resources).toHaveLength(count);
    const snapshot = () => statSync(join(context.store.place, "snapshot.jsonl"));
    const before = snapshot();
    await run.append(begin(1));
    await run.append(finish(1, { outputs: { changed: true } }));
    expect(snapshot().mtimeMs).toBe(before.mtimeMs);
    return { step: statSync(join(context.store.place, "journal")).size, state: before.size };
  };
  const [small, large] = [await bytesForOneStep(10), await bytesForOneStep(100_000)];
  expect(large.state).toBeGreaterThan(16_000_000);
  expect(large.step).toBe(small.step);
});
