// Runs a move or a rename, and kills itself once it has made a given number of writes to the backend.
const files = process.getBuiltinModule("node:fs/promises");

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

Object.assign(files, { rename: counted(files.rename), rm: counted(files.rm) });

const { TRANSFERS, common } = await import("./transfers.ts");
await TRANSFERS[kind](common(JSON.parse(options)));
