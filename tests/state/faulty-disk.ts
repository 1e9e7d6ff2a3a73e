import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import * as files from "node:fs/promises";
import { join } from "node:path";

/**
 * The real disk, which can be made slow or full, and which keeps track of what has been synced: of each file its
 * content, and of each directory its entries. `afterStep` is called after every call that changes anything.
 */
export function faultyDisk(afterStep = () => {}) {
  let room = Infinity;
  /** Inode numbers are used again, so each file that is made gets an object of its own. */
  const nodes = new Map();
  const nodeAt = (path) => {
    const stats = statSync(path);
    if (!nodes.has(stats.ino))
      nodes.set(stats.ino, { isDirectory: stats.isDirectory(), entries: [], synced: Buffer.alloc(0), written: [] });
    return nodes.get(stats.ino);
  };
  const entriesOf = (path) => readdirSync(path).map((name) => [name, nodeAt(join(path, name))]);
  const stepping =
    (call) =>
    async (...args) => {
      const result = await call(...args);
      afterStep();
      return result;
    };

  const disk = {
    syncs: 0,
    syncMs: 0,
    fillAfter(bytes) {
      room = bytes;
    },
    mkdir: stepping(async (path, options) => {
      await files.mkdir(path, options);
      nodes.delete(statSync(path).ino);
    }),
    rm: stepping(files.rm),
    rename: stepping(files.rename),
    open: stepping(async (path, flags) => {
      const handle = await files.open(path, flags);
      if (flags !== "r") nodes.delete(statSync(path).ino);
      const node = nodeAt(path);
      const sync = stepping(async () => {
        disk.syncs++;
        if (disk.syncMs > 0) await Bun.sleep(disk.syncMs);
        if (node.isDirectory) node.entries = entriesOf(path);
        else node.synced = Buffer.concat([node.synced, ...node.written.splice(0)]);
      });
      const write = stepping(async (bytes, at, length) => {
        if (room === 0) throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
        const result = await handle.write(bytes, at, Math.min(length, room));
        room -= result.bytesWritten;
        node.written.push(bytes.subarray(at, at + result.bytesWritten));
        return result;
      });
      return { write, sync, datasync: sync, close: () => handle.close() };
    }),

    /** Writes into `target` what a power loss could leave of `root` now. `random` gives numbers from 0 to 1. */
    survivors(root, target, random) {
      const restore = (node, from, to) => {
        if (!node.isDirectory)
          return writeFileSync(to, Buffer.concat([node.synced, torn(Buffer.concat(node.written), random)]));
        mkdirSync(to, { recursive: true });
        const [synced, now] = [new Map(node.entries), new Map(entriesOf(from))];
        for (const name of new Set([...synced.keys(), ...now.keys()])) {
          const kept = (random() < 0.5 ? synced : now).get(name);
          if (kept) restore(kept, join(from, name), join(to, name));
        }
      };
      restore(nodeAt(root), root, target);
    },
  };
  return disk;
}

/** Unsynced bytes may be lost, cut short, kept, or kept with a stretch that never reached the disk. */
function torn(bytes, random) {
  const at = () => Math.floor(random() * (bytes.length + 1));
  const fate = random();
  if (fate < 0.25) return Buffer.alloc(0);
  if (fate < 0.5) return bytes.subarray(0, at());
  return fate < 0.8 ? Buffer.from(bytes).fill(0, ...[at(), at()].sort((a, b) => a - b)) : bytes;
}
