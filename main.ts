import { compileAfterStartUp, tuneForEngine } from "./lib/os/jit.ts";
import { lacksProc, mayBeBundle } from "./lib/os/start-up.ts";
import manifest from "./package.json" with { type: "json" };

interface Role {
  main(args: string[]): unknown;
}

/** The other parts that this one executable plays. `selfCommand` in lib/os/self.ts starts it as one of them. */
const roles: Record<string, () => Promise<Role>> = {
  "--role=provider": () => import("./lib/host/provider.ts"),
  "--role=script": () => import("./lib/host/script.ts"),
  "--role=program": () => import("./lib/host/program.ts"),
  "--role=policy": () => import("./lib/host/policy.ts"),
  "--role=reaper": () => import("./lib/os/reaper-role.ts"),
};

/** The commands that may take a whole stack through the engine. */
const RUNS = ["plan", "preview", "up", "destroy", "refresh"];

async function play(args: string[]): Promise<void> {
  const [first = "", ...rest] = args;
  if (RUNS.includes(first)) tuneForEngine(args);
  if (first !== "--version") compileAfterStartUp();
  if (lacksProc()) (await import("./lib/os/no-proc.ts")).doWithoutProc();
  const role = Object.hasOwn(roles, first) ? roles[first] : undefined;
  // A program that starts `node` with its own runtime's arguments must not hand on Bun's.
  process.execArgv = [];
  if (role) (await role()).main(rest);
  else if (first === "--version" && rest.length === 0 && !(await mayBeBundle())) console.log(manifest.version);
  else void (await import("./lib/cli/main.ts")).main(args);
}

// No top-level await: Deno takes a pending one, once nothing else is left to do, for a failure.
void play(process.argv.slice(2));
