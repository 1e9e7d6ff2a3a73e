import { expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../lib/model/sha256.ts";
import { secret } from "../../lib/model/value.ts";
import { parseWrappedKey } from "../../lib/secrets/wrapped-key.ts";
import { parseHolder } from "../../lib/state/holder.ts";
import { localBackend } from "../../lib/state/local-backend.ts";
import { lockStack, readStack } from "../../lib/state/open-stack.ts";
import { restoreVersion } from "../../lib/state/restore.ts";
import { readHead } from "../../lib/state/s3-layout.ts";
import { directories } from "../support/project.ts";
import { commitAll, contextFor, failure, filesIn, keysIn, longList } from "./support.ts";

setDefaultTimeout(60_000);
const directory = directories();
/** Written by the first release, and never to be made again: later releases must open it as it is. */
const FIXTURE = join(import.meta.dir, "../fixtures/state-1");

function fixture(env) {
  const dir = directory();
  cpSync(FIXTURE, dir, { recursive: true });
  return { dir, context: contextFor(localBackend(join(dir, "state")), join(dir, "home"), { env }) };
}

test("version 1 of the snapshot, journal, rescue file, history and key file opens", async () => {
  const { context } = fixture({});
  const { state, serial } = await readStack(context, "opened");
  expect(serial).toBe(4);
  expect(state.resources.map(({ outputs }) => outputs.token)).toEqual(
    ["snapshot", "journal", "rescue file"].map((place) => secret(`in the ${place}`)),
  );
  expect(state.resources[0]).toMatchObject({
    urn: expect.stringMatching(/r1-moved$/),
    id: "secret-id",
    native: { private: "AQI=" },
  });
  expect(await keysIn(context)).toEqual({ made: [1, 2, 3], open: [4] });
  await using heldLock = await lockStack(context, "stack restore");
  expect((await restoreVersion(context, heldLock, 1)).after.resources[0].outputs.token).toEqual(
    secret("in the snapshot"),
  );
});

test("version 2 of the snapshot and the journal opens, with its shared lists", async () => {
  const dir = directory();
  cpSync(join(FIXTURE, "../state-2"), dir, { recursive: true });
  const { resources, intents } = (await readStack(contextFor(localBackend(dir), directory()), "opened")).state;
  const [inSnapshot, again, inJournal, later] = resources.slice(17);
  expect([inSnapshot.dependencies, again.propertyDependencies.all, again.awaited]).toEqual([1, 1, 2].map(longList));
  expect(later.dependencies).toEqual([...longList(2), inJournal.urn]);
  expect([inJournal.dependencies, later.awaited, intents[0].resource.dependencies]).toEqual([2, 2, 1].map(longList));
});

test("version 1 of a passphrase wrap, the lock and the S3 head opens", async () => {
  const context = contextFor(fixture().context.backend, directory(), { env: { CAIRN_PASSPHRASE: "fixture" } });
  expect((await keysIn(context)).made).toEqual([1, 2]);
  expect(parseHolder(readFileSync(join(FIXTURE, "state/test/.locks/dev"), "utf8"))).toMatchObject({
    who: "ci@build",
    pid: 4242,
  });
  const text = readFileSync(join(FIXTURE, "s3-head.json"), "utf8");
  const headOf = (content) => readHead({ client: { get: async () => ({ bytes: Buffer.from(content) }) }, prefix: "" });
  expect((await headOf(text)).head).toMatchObject({ snapshot: expect.stringMatching(/^00000002-/), leaseMs: 30_000 });
  expect(await failure(headOf(text.replace('"version":1', '"version":2')))).toBe("format_too_new");
});

test.each([
  ["snapshot.jsonl", '"version":1', '"version":4', 3],
  ["dev/journal", "cairn-journal 1", "cairn-journal 3", 2],
  [".locks/dev", '"version":1', '"version":2', 1],
  ["home/rescue/", '"version":1', '"version":2', 1],
  ["home/seen/", '"version":1', '"version":2', 1],
  ["default.key", ":v1:", ":v2:", 1],
])("a newer %s is refused by name, and the state is left as it is", async (name, before, after, newest) => {
  const { dir, context } = fixture({});
  const [path, text] = Object.entries(filesIn(dir)).find(([file]) => file.includes(name));
  writeFileSync(path, text.replace(before, after), "latin1");
  const stored = filesIn(context.store.place);
  await expect(commitAll(context)).rejects.toThrow(
    `has format version ${newest + 1}, and this release of Cairn reads up to version ${newest}`,
  );
  expect(filesIn(context.store.place)).toEqual(stored);
});

test("a restore of a damaged stack refuses a newer journal too, and sets nothing aside", async () => {
  const { context } = fixture({});
  const journal = join(context.store.place, "journal");
  const newer = readFileSync(journal, "latin1").replace(/^cairn-journal 1 (.*) \w+$/gm, (_, fields) => {
    const header = `cairn-journal 3 ${fields}`;
    return `${header} ${sha256(header).slice(0, 8)}`;
  });
  writeFileSync(journal, newer, "latin1");
  writeFileSync(join(context.store.place, "snapshot.jsonl"), "");
  const stored = filesIn(context.store.place);
  await using heldLock = await lockStack(context, "stack restore");
  expect(await failure(restoreVersion(context, heldLock, undefined))).toBe("format_too_new");
  expect(filesIn(context.store.place)).toEqual(stored);
});

test("a newer wrapped key is refused by name", () => {
  expect(() => parseWrappedKey({ version: 3 }, "cairn.dev.yaml")).toThrow(/key in cairn.dev.yaml has format version 3/);
});
