import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lockStack, openWriter, readStack } from "../../lib/state/open-stack.ts";

/** A context for one stack. `home` stands for a machine. Warnings are collected in `warnings`. */
export function contextFor(backend, home, { stack = "dev", env = {}, ...more } = {}) {
  const warnings = [];
  const warn = (message) => void warnings.push(message);
  return {
    project: "test",
    stack,
    backend,
    store: backend.store("test", stack),
    keys: { env, home, automatic: !backend.shared, notify: warn },
    rescueDirs: [join(home, "rescue")],
    retention: 50,
    lockTimeoutMs: 0,
    stop: new AbortController().signal,
    warn,
    warnings,
    ...more,
  };
}

export function resource(key, more = {}) {
  const urn = `urn:pulumi:dev::test::t:index:Thing::r${key}`;
  return {
    key,
    urn,
    kind: "managed",
    type: "t:index:Thing",
    id: `id-${key}`,
    inputs: {},
    outputs: {},
    dependencies: [],
    ...more,
  };
}

/** Enough URNs, from that of a key on, for the list to be stored once and then referred to. */
export const longList = (from) => Array.from({ length: 16 }, (_, n) => resource(from + n).urn);

export const begin = (key) => [{ op: "begin", intent: { operation: "create", resource: resource(key, { id: "" }) } }];

export const finish = (key, more) => [
  { op: "put", resource: resource(key, more) },
  { op: "end", key },
];

/** Locks the stack and opens it for writing, until the result is disposed of. */
export async function writing(context, command = "up") {
  const heldLock = await lockStack(context, command);
  try {
    const opened = await openWriter(context, heldLock);
    const append = (entries) => opened.writer.journal.append(entries);
    const commit = (...resources) => opened.writer.commit({ resources, intents: [] });
    return { ...opened, ...heldLock, append, commit };
  } catch (error) {
    await heldLock[Symbol.asyncDispose]();
    throw error;
  }
}

/** One whole run that leaves these resources. */
export async function commitAll(context, ...resources) {
  await using run = await writing(context);
  await run.commit(...resources);
}

/** The keys of the recorded objects, and of the open intents. */
export async function keysIn(context) {
  const { resources, intents } = (await readStack(context, "opened")).state;
  const sorted = (items) => items.map((item) => item.key).sort((a, b) => a - b);
  return { made: sorted(resources), open: sorted(intents.map((intent) => intent.resource)) };
}

/** The code of the error that the work ends with. */
export async function failure(work) {
  try {
    await (typeof work === "function" ? work() : work);
  } catch (error) {
    return error.code ?? error;
  }
  return "no error";
}

/** Makes objects as a run does, `parallel` at a time: each intent is durable before its result is written. */
export async function createMany(append, count, parallel) {
  let next = 1;
  const worker = async () => {
    for (let key = next++; key <= count; key = next++) {
      await append(begin(key));
      await append(finish(key));
    }
  };
  await Promise.all(Array.from({ length: parallel }, worker));
}

/** Numbers from 0 to 1 that depend on the seed alone. */
export function seeded(seed) {
  let count = 0;
  return () => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

/** The content of every file under a directory, by path. */
export function filesIn(dir) {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    entries.map(({ parentPath, name }) => join(parentPath, name)).map((path) => [path, readFileSync(path, "latin1")]),
  );
}
