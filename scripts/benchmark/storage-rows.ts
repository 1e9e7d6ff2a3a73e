import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type CairnWork, cairnCommand, cairnSide, prepareCairn } from "./cairn.ts";
import type { Command } from "./measure.ts";
import { idleWork, randomIds } from "./programs.ts";
import { expectCount, type Row, type Side } from "./row.ts";
import { harness, providerDir, tool } from "./workbench.ts";

const SYNC_MS = 10;
const S3_MS = 30;
const SLOWED = { create: { atMost: 1.5, orMore: 3 } };

interface MinioHarness {
  startMinio(): Promise<{ endpoint: string; env: Record<string, string>; stop(): Promise<void> }>;
  startProxy(
    endpoint: string,
    handle: (request: Request, forward: () => Promise<Response>) => Promise<Response>,
  ): Disposable & { endpoint: string };
}

/** The command under strace, which stops it at the named calls alone. `trace` gives the lines that it wrote. */
function traced(command: Command, calls: string, more: string[]): { command: Command; trace(): string[] } {
  const log = join(command.cwd, "..", "trace");
  const flags = ["-f", "--seccomp-bpf", "-qq", "-y", "-o", log, "-e", "signal=none", "-e", `trace=${calls}`, ...more];
  return {
    command: { ...command, argv: [Bun.which("strace") ?? "strace", ...flags, ...command.argv] },
    trace: () => readFileSync(log, "utf8").split("\n"),
  };
}

/** Both sides run under strace, so that only the delay differs. */
function syncSide(name: string, objects: number, delayMs: number, targets?: Side["targets"]): Side {
  const delay = delayMs > 0 ? ["-e", `inject=fsync,fdatasync:delay_exit=${delayMs * 1000}`] : [];
  return {
    name,
    targets,
    async prepare(dir) {
      const { create } = await prepareCairn(dir, randomIds(objects).cairn);
      const { command, trace } = traced(create.command, "fsync,fdatasync", delay);
      const sign = delayMs > 0 ? "(DELAYED)" : "sync(";
      return {
        create: {
          command,
          async check(finished) {
            await create.check(finished);
            if (!trace().some((line) => line.includes(sign))) throw new Error("strace saw no sync");
          },
        },
      };
    },
  };
}

/** Updates one small resource beside others that make the state so many kilobytes. */
function journalSide(name: string, kilobytes: number, targets?: Side["targets"]): Side {
  // Each holds its kilobyte twice: as an input and as an output.
  const others = Math.ceil(kilobytes / 2);
  const body = `thing(-1, { mark: new cairn.Config().get("mark") ?? "old" });
for (let n = 0; n < ${others}; n++) thing(n, { text: "x".repeat(1000) });`;
  return {
    name,
    targets,
    async prepare(dir) {
      const { create } = await prepareCairn(dir, idleWork(others + 1, body));
      const journal = join(
        dir,
        ".cairn/state",
        JSON.parse(readFileSync(join(dir, "cairn.yaml"), "utf8")).name,
        "dev/journal",
      );
      const change = cairnCommand(dir, {}, "up", "--yes", "--json", "-c", "mark=new");
      const { command, trace } = traced(change, "write,writev,pwrite64,pwritev", ["-P", journal]);
      return {
        create,
        change: {
          command,
          async check({ stdout }) {
            expectCount("objects were updated", JSON.parse(stdout).summary.update, 1);
            const bytes = trace().reduce((sum, line) => sum + Number(/ = (\d+)$/.exec(line)?.[1] ?? 0), 0);
            if (bytes === 0) throw new Error("strace saw no write to the journal");
            return bytes;
          },
        },
      };
    },
  };
}

/** Cairn alone, on storage that is slow or full of state. */
export const STORAGE_ROWS: Row[] = [
  {
    id: "slow-disk",
    size: 1000,
    title: (count) => `${count} \`random_id\` on a slow disk`,
    phases: ["create"],
    needs: ["strace", providerDir("random")],
    sides: (objects) => [
      syncSide("Cairn", objects, 0),
      syncSide(`${SYNC_MS} ms more a sync`, objects, SYNC_MS, SLOWED),
    ],
  },
  {
    id: "slow-s3",
    size: 1000,
    title: (count) => `${count} \`random_id\` with state on S3`,
    phases: ["create"],
    needs: [tool("minio"), providerDir("random")],
    async sides(objects, cleanUp) {
      const { startMinio, startProxy } = await harness<MinioHarness>("minio");
      const minio = await startMinio();
      cleanUp.defer(minio.stop);
      const behindProxy = (delayMs: number): CairnWork => {
        const proxy = startProxy(minio.endpoint, (_, forward) =>
          delayMs > 0 ? sleep(delayMs).then(forward) : forward(),
        );
        const backend = `s3://state/bench?endpoint=${cleanUp.use(proxy).endpoint}`;
        return { ...randomIds(objects).cairn, env: { ...minio.env, CAIRN_BACKEND: backend } };
      };
      const distant = behindProxy(S3_MS);
      return [
        cairnSide(behindProxy(0)),
        cairnSide(distant, `${S3_MS} ms more a request`, SLOWED),
        ...[10, 64].map((parallel) => cairnSide({ ...distant, parallel }, `the same, \`--parallel ${parallel}\``)),
      ];
    },
  },
  {
    id: "parallel",
    size: 1000,
    title: (count) => `${count} \`random_id\` at other parallelisms`,
    phases: ["create"],
    needs: [providerDir("random")],
    sides(objects) {
      const { cairn } = randomIds(objects);
      const others = [10, 64].map((parallel) => cairnSide({ ...cairn, parallel }, `\`--parallel ${parallel}\``));
      return [cairnSide(cairn), ...others];
    },
  },
  {
    id: "journal",
    size: 16_000,
    title: (count) => `journal bytes in a state of over ${count} kB`,
    phases: ["create", "change"],
    unreported: ["create"],
    countsBytes: true,
    needs: ["strace"],
    // A record may be a few digits longer in the larger state.
    sides: (size) => [journalSide("Cairn, a tiny state", 1), journalSide("Cairn", size, { change: { atMost: 1.05 } })],
  },
];
