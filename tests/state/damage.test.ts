import { expect, setDefaultTimeout, test } from "bun:test";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { union } from "../../lib/model/urn-lists.ts";
import { secret } from "../../lib/model/value.ts";
import { decodeJournal, encodeRecord } from "../../lib/state/journal-format.ts";
import { localBackend } from "../../lib/state/local-backend.ts";
import { lockStack, readStack } from "../../lib/state/open-stack.ts";
import { restoreVersion } from "../../lib/state/restore.ts";
import { decodeSnapshot } from "../../lib/state/snapshot.ts";
import { directories } from "../support/project.ts";
import { commitAll, contextFor, failure, filesIn, finish, keysIn, longList, resource, writing } from "./support.ts";

setDefaultTimeout(120_000);
const directory = directories();
const REPORTED = /^(state_damaged|format_too_new)$/;

/** A stack with object 1 in its snapshot, and objects 2 to 4 in one journal record each. */
async function interruptedStack() {
  const context = contextFor(localBackend(directory()), directory());
  const [snapshot, journal] = ["snapshot.jsonl", "journal"].map((name) => join(context.store.place, name));
  await commitAll(context, resource(1, { outputs: { token: secret("hunter2") } }));
  const ends = [];
  await using run = await writing(context);
  for (const key of [2, 3, 4]) {
    await run.append(finish(key));
    ends.push(readFileSync(journal).length);
  }
  return { context, snapshot, journal, ends };
}

function flipped(bytes, at, mask) {
  const copy = Buffer.from(bytes);
  copy[at] ^= mask;
  return copy;
}

test("every truncation of a journal opens, with the records that are whole", async () => {
  const { context, journal, ends } = await interruptedStack();
  const bytes = readFileSync(journal);
  for (let length = 0; length <= bytes.length; length++) {
    writeFileSync(journal, bytes.subarray(0, length));
    expect((await keysIn(context)).made).toHaveLength(1 + ends.filter((end) => end <= length).length);
  }
});

test("every flipped bit in a snapshot, and every truncation of one, is reported", async () => {
  const bytes = readFileSync((await interruptedStack()).snapshot);
  for (let at = 0; at < bytes.length; at++) {
    const copies = [bytes.subarray(0, at), ...[1, 2, 4, 8, 16, 32, 64, 128].map((mask) => flipped(bytes, at, mask))];
    for (const copy of copies) expect(await failure(() => decodeSnapshot(copy, "it"))).toMatch(REPORTED);
  }
});

test("every flipped bit before a journal's last record is reported, and one in it costs only that record", async () => {
  const { journal, ends } = await interruptedStack();
  const bytes = readFileSync(journal);
  for (let at = 0; at < bytes.length; at++) {
    for (const mask of [1, 2, 4, 8, 16, 32, 64, 128]) {
      const copy = flipped(bytes, at, mask);
      expect(await failure(() => decodeJournal(copy, "it", false))).toMatch(REPORTED);
      if (at < ends[1]) expect(await failure(() => decodeJournal(copy, "it", true))).toMatch(REPORTED);
      else expect(decodeJournal(copy, "it", true)).toHaveLength(2);
    }
  }
});

test("whatever is spliced into a journal, it gives a start of what was written or is reported", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constant(encodeRecord(1, { base: "b" }, []).toString()));
  const noise = fc.oneof(
    fc.uint8Array(),
    text.map((item) => Buffer.from(item)),
  );
  const property = fc.property(
    fc.array(text, { maxLength: 5 }),
    fc.nat(),
    fc.nat(60),
    noise,
    (texts, place, cut, added) => {
      const records = texts.map((from) => ({ base: "b", entries: [{ op: "move", from, to: "" }] }));
      const whole = Buffer.concat(
        records.map(({ entries }, index) =>
          encodeRecord(
            index,
            { base: "b" },
            entries.map((entry) => JSON.stringify(entry)),
          ),
        ),
      );
      expect(decodeJournal(whole, "it", true)).toEqual(records);
      const at = place % (whole.length + 1);
      let read = [];
      try {
        read = decodeJournal(Buffer.concat([whole.subarray(0, at), added, whole.subarray(at + cut)]), "it", true);
      } catch (error) {
        expect(error.code).toMatch(REPORTED);
      }
      const written = read.filter((record) => record.entries.length > 0);
      expect(written).toEqual(records.slice(0, written.length));
    },
  );
  fc.assert(property, { seed: 6, numRuns: 3000 });
});

test("a record that is missing or repeated is reported", async () => {
  const { journal, ends } = await interruptedStack();
  const bytes = readFileSync(journal);
  for (const parts of [
    [bytes.subarray(ends[0])],
    [bytes.subarray(0, ends[0]), bytes.subarray(ends[1])],
    [bytes, bytes],
  ]) {
    expect(await failure(() => decodeJournal(Buffer.concat(parts), "it", true))).toBe("state_damaged");
  }
});

test.each([
  ["snapshot", (path) => writeFileSync(path, flipped(readFileSync(path), 300, 1)), [1, 2, 3, 4]],
  ["snapshot", (path) => writeFileSync(path, ""), [1, 2, 3, 4]],
  ["snapshot", (path) => rmSync(path), [1, 2, 3, 4]],
  ["journal", (path) => writeFileSync(path, flipped(readFileSync(path), 100, 1)), [1, 3, 4]],
])(
  "a damaged %s is not overwritten, and a restore sets it aside and keeps all that is intact",
  async (part, harm, kept) => {
    const stack = await interruptedStack();
    const { context } = stack;
    harm(stack[part]);
    const before = filesIn(context.store.place);
    expect(await failure(keysIn(context))).toBe("state_damaged");
    expect(await failure(commitAll(context))).toBe("state_damaged");
    expect(filesIn(context.store.place)).toEqual(before);
    await using heldLock = await lockStack(context, "stack restore");
    await restoreVersion(context, heldLock, undefined);
    expect((await keysIn(context)).made).toEqual(kept);
    expect(Object.values(filesIn(context.store.place))).toEqual(
      expect.arrayContaining([before[stack.journal], before[stack[part]] ?? before[stack.journal]]),
    );
  },
);

/** The state that a restore makes of a snapshot and its journal, once the first of the calls' records is damaged. */
async function restoredWithoutFirst(resources, calls) {
  const context = contextFor(localBackend(directory()), directory());
  await commitAll(context, ...resources);
  {
    await using run = await writing(context);
    for (const entries of calls) await run.append(entries);
  }
  const journal = join(context.store.place, "journal");
  writeFileSync(journal, flipped(readFileSync(journal), 100, 1));
  await using heldLock = await lockStack(context, "stack restore");
  await restoreVersion(context, heldLock, undefined);
  return { ...(await readStack(context, "opened")).state, warnings: context.warnings };
}

const members = Array.from({ length: 16 }, (_, n) => resource(n + 1));

test("a restore keeps a record whose dependencies were spelled out in a damaged one, and says what it lost", async () => {
  const calls = [21, 22].map((key) => finish(key, { dependencies: longList(1) }));
  const { resources, warnings } = await restoredWithoutFirst(members, calls);
  expect(resources).toEqual([...members, resource(22)]);
  expect(warnings).toContainEqual(expect.stringContaining("dependencies were lost"));
});

test("a resource that was recorded before the damaged record keeps the dependencies that it had", async () => {
  const lists = { dependencies: longList(1), propertyDependencies: { all: longList(1) }, awaited: longList(1) };
  const [updated, updating] = [resource(22, { ...lists, outputs: { size: 2 } }), resource(23, lists)];
  const intent = { operation: "update", resource: updating };
  const { resources, intents } = await restoredWithoutFirst(
    [...members, resource(22, lists), updating],
    [finish(21, lists), [{ op: "put", resource: updated }], [{ op: "begin", intent }]],
  );
  expect([resources, intents]).toEqual([[...members, updated, updating], [intent]]);
});

test("what a resource depends on besides a lost list is kept, with what it depended on before", async () => {
  const [own, input, earlier] = [17, 18, 19].map((key) => resource(key));
  const list = longList(1);
  const lists = {
    dependencies: union([list, [own.urn, input.urn]]),
    propertyDependencies: { all: list, more: union([list, [input.urn]]), member: [list[0]] },
    awaited: union([list, [own.urn]]),
  };
  const before = { dependencies: [earlier.urn], propertyDependencies: { all: [earlier.urn] }, awaited: [earlier.urn] };
  const { resources } = await restoredWithoutFirst(
    [...members, own, input, earlier, resource(22, before)],
    [21, 22, 23].map((key) => finish(key, lists)),
  );
  const intact = { more: [input.urn], member: [list[0]] };
  expect(resources.slice(-2)).toEqual([
    resource(22, {
      dependencies: [earlier.urn, own.urn, input.urn, list[0]],
      propertyDependencies: { all: [earlier.urn], ...intact },
      awaited: [earlier.urn, own.urn],
    }),
    resource(23, { dependencies: [own.urn, input.urn, list[0]], propertyDependencies: intact, awaited: [own.urn] }),
  ]);
});

test("the damage of the record with a stack's first secret does not cost the later ones their key", async () => {
  const withSecret = { outputs: { token: secret("hunter2") } };
  const { resources } = await restoredWithoutFirst([resource(1)], [finish(2, withSecret), finish(3, withSecret)]);
  expect(resources).toEqual([resource(1), resource(3, withSecret)]);
});
