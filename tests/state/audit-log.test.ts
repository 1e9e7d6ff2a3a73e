import { expect, test } from "bun:test";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../lib/model/sha256.ts";
import { copyVersions } from "../../lib/state/archive.ts";
import { readLog } from "../../lib/state/audit-log.ts";
import { localBackend } from "../../lib/state/local-backend.ts";
import { lockStack, readStack } from "../../lib/state/open-stack.ts";
import { readHistory, restoreVersion } from "../../lib/state/restore.ts";
import { directories } from "../support/project.ts";
import { root } from "../support/tools.ts";
import { begin, commitAll, contextFor, finish, resource, writing } from "./support.ts";

const directory = directories();
const fresh = (options) => contextFor(localBackend(directory()), directory(), options);
const logOf = async (context) => readLog(context, await readHistory(context));
const pathOf = (context, entry) => join(context.store.place, `history/log-0000000${entry}.json`);
const brief = ({ actions }) =>
  actions.map(({ urn, action, outcome = "done" }) => `${urn.split("::")[3]} ${action} ${outcome}`).sort();

async function logged() {
  const context = fresh({ retention: 2 });
  for (const key of [1, 2, 3]) await commitAll(context, resource(key));
  return context;
}

test("each entry holds the SHA-256 of the file before it", async () => {
  const context = await logged();
  const { entries, problems } = await logOf(context);
  expect(problems).toEqual([]);
  expect(entries.map(({ previous }) => previous)).toEqual([
    null,
    ...[1, 2, 3].map((n) => sha256(readFileSync(pathOf(context, n)))),
  ]);
});

const TAMPERINGS = {
  edited: (path) => writeFileSync(path, readFileSync(path, "utf8").replace(/"who":"/, "$&x")),
  "cut off": (path) => writeFileSync(path, readFileSync(path).subarray(0, 40)),
  "given a null action": (path) =>
    writeFileSync(path, readFileSync(path, "utf8").replace(/"actions":.*/, '"actions":[null]}')),
  removed: (path) => rmSync(path),
};

for (const [name, tamper] of Object.entries(TAMPERINGS)) {
  test(`any entry that is ${name} is named, also after later runs`, async () => {
    for (const entry of [1, 2, 4]) {
      const context = await logged();
      tamper(pathOf(context, entry));
      const named = [{ code: "log_altered", message: expect.stringContaining(`entry ${entry} `) }];
      expect((await logOf(context)).problems).toMatchObject(named);
      for (const key of [4, 5, 6]) await commitAll(context, resource(key));
      expect((await logOf(context)).problems).toMatchObject(named);
    }
  });
}

test("a copy of an entry at the end is found", async () => {
  const context = await logged();
  copyFileSync(pathOf(context, 4), pathOf(context, 5));
  expect((await logOf(context)).problems[0].message).toEndWith("holds entry 4");
});

test("a run that left only its journal is logged by the next, with its own release, approvals and open steps", async () => {
  const context = fresh({ delivery: { bundle: "b1", release: "1" } });
  await commitAll(context, resource(1), resource(2), resource(3));
  {
    await using run = await writing({ ...context, delivery: { bundle: "b2", release: "2" } });
    const call = (operation, key) => run.append([{ op: "begin", intent: { operation, resource: resource(key) } }]);
    run.writer.noteApproval({ round: 1, how: "prompt", plan: "a" });
    await call("update", 1);
    await run.append(finish(1, { outputs: { size: 2 } }));
    await call("delete", 2);
    await run.append([
      { op: "remove", key: 2 },
      { op: "end", key: 2 },
    ]);
    await call("delete", 3);
    await run.append([{ op: "end", key: 3 }]);
    run.writer.noteApproval({ round: 2, how: "prompt", plan: "b" });
    await run.append([...begin(4), ...finish(4), ...begin(5), ...begin(6), { op: "end", key: 6 }]);
  }
  expect((await readStack(context, "masked")).releases[0]).toEqual({ bundle: "b2", release: "2", partial: true });
  await (await writing(context, "state rm"))[Symbol.asyncDispose]();
  const entry = (await logOf(context)).entries.at(-1);
  expect(entry).toMatchObject({ command: "up", outcome: "interrupted", release: "2", previousRelease: "1" });
  expect(entry.approvals.map(({ plan }) => plan)).toEqual(["a", "b"]);
  expect(brief(entry)).toEqual([
    "r1 update done",
    "r2 delete done",
    "r3 delete failed",
    "r4 create done",
    "r5 create interrupted",
    "r6 create failed",
  ]);
});

test("an edit of the state is logged by resource", async () => {
  const context = fresh();
  await commitAll(context, resource(1), resource(2), resource(3), resource(4));
  await commitAll(
    context,
    resource(1, { urn: resource(9).urn }),
    resource(2, { protect: true }),
    resource(4),
    resource(5),
  );
  const entry = (await logOf(context)).entries.at(-1);
  expect(brief(entry)).toEqual(["r2 protect done", "r3 forget done", "r5 import done", "r9 move done"]);
});

test("an entry whose version was never stored stays, is marked, and the chain goes on from it", async () => {
  const context = await logged();
  {
    await using run = await writing(context);
    run.store.publish = () => Promise.reject(new Error("killed"));
    await expect(run.commit(resource(4))).rejects.toThrow("killed");
  }
  const kept = readFileSync(pathOf(context, 5));
  await commitAll(context, resource(5));
  const { entries, problems } = await logOf(context);
  expect([problems, entries.filter(({ unstored }) => unstored).map(({ entry }) => entry)]).toEqual([[], [5]]);
  expect([entries.length, readFileSync(pathOf(context, 5))]).toEqual([6, kept]);
});

test("a restore adds to the log, and a copy of the stack has all of it", async () => {
  const [context, target] = [await logged(), fresh()];
  {
    await using heldLock = await lockStack(context, "stack restore");
    await restoreVersion(context, heldLock, undefined);
  }
  await using from = await writing(context);
  await using to = await lockStack(target, "stack copy");
  await copyVersions(context, from.writer.header, target, to.store);
  const log = await logOf(target);
  expect([log.problems, log.entries.length, log.entries.at(-1).command]).toEqual([[], 5, "stack restore"]);
});

test("a stored log of format 1 is read and verified", async () => {
  const context = contextFor(localBackend(join(root, "tests/fixtures/log-1")), directory());
  const { entries, problems } = await logOf(context);
  expect([problems, entries.map(brief), entries[1].release]).toEqual([[], [[], ["r1 create done"]], "1"]);
});
