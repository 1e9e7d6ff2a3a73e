import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./until.ts";

/** A loopback port that was free a moment ago. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** A server process that can be stopped and started again. `ready` is asked with all that it has printed. */
export function serverProcess({ command, args, options, ready, crashSignal }) {
  let child = null;
  const isUp = () => child !== null && child.exitCode === null && child.signalCode === null;
  process.on("exit", () => isUp() && child.kill(crashSignal));
  return {
    async start() {
      const log = [];
      child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => log.push(text));
      await until(() => {
        if (!isUp()) throw new Error(`${command} ended:\n${log.join("")}`);
        return ready(log.join(""));
      }, 90_000);
    },
    /** Ends it at once, with no clean shutdown. */
    async crash() {
      if (!isUp()) return;
      child.kill(crashSignal);
      await once(child, "exit");
    },
  };
}
