// Run by runtimes.test.ts under each runtime. A scene prints what it saw as one line of JSON.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import process from "node:process";
import { capture } from "../../lib/os/capture.ts";
import { openChannel, startChild } from "../../lib/os/child.ts";
import { makeFifo, readFifo, writeFifo } from "../../lib/os/fifo.ts";
import { tryLockFile } from "../../lib/os/file-lock.ts";
import { MARK_VARIABLE } from "../../lib/os/leftovers.ts";
import { makePrivateDir } from "../../lib/os/private-dir.ts";
import { clearAtExit } from "../../lib/os/reaper.ts";

const [scene, ...args] = process.argv.slice(2);
const say = (value) => console.log(JSON.stringify(value));
const payload = () => Buffer.from(Array.from({ length: 200_000 }, (_, index) => index).join());
const hash = (data) => createHash("sha256").update(data).digest("hex");

async function arrivesWhole(stream, sent, finish) {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= sent.length) setTimeout(finish, 10);
  }
  return hash(Buffer.concat(chunks)) === hash(sent);
}

const scenes = {
  echo() {
    const channel = openChannel();
    channel.pipe(channel);
  },
  async channel() {
    const child = startChild({ command: args[0], args: [...args.slice(1), "echo"], channel: true });
    child.stdout.resume();
    child.stderr.resume();
    child.channel.write(payload());
    say([await arrivesWhole(child.channel, payload(), () => child.channel.end()), await child.exited]);
  },
  async fifo() {
    await using dir = makePrivateDir();
    makeFifo(`${dir.path}/f`);
    const reader = readFifo(`${dir.path}/f`);
    using writer = writeFifo(`${dir.path}/f`);
    void writer.write(payload());
    say(await arrivesWhole(reader, payload(), () => reader[Symbol.dispose]()));
  },
  async capture() {
    await using dir = makePrivateDir();
    const spec = { command: "sh", args: ["-c", "cat; echo b > /dev/stderr; exit 4"], input: "a", limit: 100 };
    say(await capture({ ...spec, scratch: dir.path }).finished);
  },
  // The moment between a child's start and the reaper hearing of its ID.
  unannounced() {
    const mark = crypto.randomUUID();
    clearAtExit({ mark });
    const start = (value) =>
      spawn("sleep", ["20"], { detached: true, stdio: "ignore", env: { ...process.env, [MARK_VARIABLE]: value } }).pid;
    say({ other: start("other"), marked: start(mark) });
    process.kill(process.pid, "SIGKILL");
  },
  hold() {
    const dir = makePrivateDir();
    const lock = tryLockFile(args[0]);
    const { pid } = startChild({ command: "sleep", args: ["60"] });
    say({ pid, dir: dir.path, mode: statSync(dir.path).mode & 0o777, locked: lock !== undefined });
    if (args[1] === "die") process.kill(process.pid, "SIGKILL");
    setTimeout(() => lock[Symbol.dispose](), 60_000);
  },
};

scenes[scene]();
