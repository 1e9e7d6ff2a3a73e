/** Runs a program on the project's own `pulumi` package for Python, in the part of Pulumi's language host. */
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { CairnError } from "../model/errors.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { KNOW_ABSENT_OUTPUTS_IN_PYTHON } from "./absent-outputs.ts";
import { type Departure, runOverGrpc, startLauncher } from "./grpc-program.ts";
import { findPython } from "./python-environment.ts";
import { ORGANIZATION, type ProgramContext, type RunningProgram } from "./spec.ts";

/**
 * It leaves a file named `finished` once the SDK has returned from a whole program, and one named `no-sdk` if there is
 * no SDK. Debug logs are dropped, since the program waits for each to be answered. Registrations block a thread each,
 * and one may be held until later ones have been declared, so the threads are many.
 */
const LAUNCHER = `
import asyncio, concurrent.futures, inspect, json, logging, os, runpy, sys, traceback

launch = json.load(sys.stdin.buffer)

def leave(name):
    open(os.path.join(os.path.dirname(__file__), name), "w").close()

try:
    import pulumi.runtime
except ModuleNotFoundError as error:
    if error.name not in ("pulumi", "pulumi.runtime"):
        raise
    leave("no-sdk")
    sys.exit(1)

if not launch["debug"]:
    pulumi.log.debug = lambda *args, **keywords: None
logging.getLogger("asyncio").setLevel(logging.CRITICAL)
loop = asyncio.new_event_loop()
asyncio.set_event_loop(loop)
loop.set_default_executor(concurrent.futures.ThreadPoolExecutor(launch["threads"]))
known = inspect.signature(pulumi.runtime.Settings).parameters
pulumi.runtime.configure(pulumi.runtime.Settings(**{k: v for k, v in launch["settings"].items() if k in known}))
pulumi.runtime.set_all_config(launch["config"], launch["secretConfigKeys"])
${KNOW_ABSENT_OUTPUTS_IN_PYTHON}
main = launch["main"]
sys.argv = [main]
sys.path[0] = os.path.dirname(main)

def run():
    runpy.run_path(main, run_name="__main__")

def describe(error):
    if isinstance(error, pulumi.RunError):
        return str(error)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != main:
        frames = frames.tb_next
    if not frames and not isinstance(error, SyntaxError):
        frames = error.__traceback__
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()

try:
    loop.run_until_complete(pulumi.runtime.run_in_stack(run))
except Exception as error:
    pulumi.log.error(describe(error))
    sys.stdout.flush()
    os._exit(32)
leave("finished")
`;

/** @throws `program_missing`, `runtime_missing` or `spawn_failed` */
export async function startPython(context: ProgramContext): Promise<RunningProgram> {
  const { spec, dryRun } = context;
  const { project, stack, parallel, root, config, secretConfigKeys } = spec;
  const main = resolve(root, spec.main);
  if (!existsSync(main)) {
    throw new CairnError({
      code: "program_missing",
      message: `there is no program at ${relative(root, main)}`,
      hint: "Write it, or name another file as main in the project file.",
    });
  }
  const python = findPython(root, dirname(main), spec.language?.options ?? {});
  return runOverGrpc(context, async (served) => {
    const directory = served.resources.use(makePrivateDir()).path;
    const launcher = join(directory, "launch.py");
    writeFileSync(launcher, LAUNCHER);
    const names = { project, stack, organization: ORGANIZATION, root_directory: root };
    const settings = { ...names, monitor: served.address, engine: served.address, parallel, dry_run: dryRun };
    const threads = Math.max(parallel * 4, 256);
    const launch = { main, settings, config, secretConfigKeys, threads, debug: process.env.CAIRN_DEBUG === "1" };
    const command = { command: python.command, args: ["-u", launcher], env: { ...process.env, ...python.env } };
    const left = (name: string): boolean => existsSync(join(directory, name));
    const { departed } = startLauncher(context, served, command, launch, () => left("finished"));
    return { departed: departed.then((departure) => (left("no-sdk") ? lacksSdk(python.command) : departure)) };
  });
}

function lacksSdk(python: string): Departure {
  const hint = `Install the project's packages, as with "${python} -m pip install pulumi".`;
  return { whole: false, problems: [{ code: "sdk_missing", message: `${python} has no package pulumi`, hint }] };
}
