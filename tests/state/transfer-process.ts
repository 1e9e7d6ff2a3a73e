// Runs a move or a rename, and kills itself once it has made a given number of writes to the backend.
import { mock } from "bun:test";
import * as files from "node:fs/promises";

const [kind, writes, options] = process.argv.slice(2);
let left = Number(writes);

const counted = (write, counts = () => true) =>
  async function (...args) {
    const result = await write.apply(this, args);
    if (counts(...args) && --left === 0) process.kill(process.pid, "SIGKILL");
    return result;
  };

if (JSON.parse(options).backend.startsWith("postgres:")) {
  const { prototype } = (await import("pg")).default.Client;
  prototype.query = counted(prototype.query, (text) => /^(WITH|INSERT|UPDATE)/.test(text));
}

// The renewal of a lease, and the check of conditional writes, change nothing.
const heads = new Map();
globalThis.fetch = counted(fetch, ({ pathname }, { method, body }) => {
  if (!pathname.endsWith("/head.json") || method !== "PUT") return method !== "GET" && !pathname.endsWith("/probe");
  const [before, now] = [heads.get(pathname), `${body}`.replace(/"nonce":"[^"]*"/, "")];
  heads.set(pathname, now);
  return before !== now;
});

const disk = { ...files, rename: counted(files.rename), rm: counted(files.rm) };
const { localBackend } = await import("../../lib/state/local-backend.ts");
const real = localBackend;
mock.module("../../lib/state/local-backend.ts", () => ({ localBackend: (root) => real(root, disk) }));

const { TRANSFERS, common } = await import("./transfers.ts");
await TRANSFERS[kind](common(JSON.parse(options)));
