/** Runs a program through Pulumi's own host for its language. */
import { basename, dirname, resolve } from "node:path";
import { isFile } from "../os/paths.ts";
import { startLanguageHost } from "../rpc/language-host.ts";
import { type Departure, exitedEarly, runOverGrpc } from "./grpc-program.ts";
import { ORGANIZATION, type ProgramContext, type RunningProgram } from "./spec.ts";

/** The SDKs for Java and .NET can't connect to a Unix socket. */
const LOOPBACK = "127.0.0.1:0";

/** These are not counted on to signal their end. They register the stack's outputs only at the end of a whole program. */
const UNSIGNALLED = ["yaml", "hcl", "java"];

/** @throws `runtime_missing`, `runtime_failed` or `spawn_failed` */
export function startHosted(context: ProgramContext): Promise<RunningProgram> {
  const { spec, dryRun } = context;
  const { project, stack, config, parallel, root, emit } = spec;
  const { name: language = "", options } = spec.language ?? {};
  const main = resolve(root, spec.main);
  const [programDirectory, entryPoint] = isFile(main) ? [dirname(main), basename(main)] : [main, "."];
  const info = { rootDirectory: root, programDirectory, entryPoint, runtimeOptions: options ?? {} };
  return runOverGrpc(
    context,
    async ({ address, resources, signals }) => {
      const host = await startLanguageHost({ language, info, engine: address, emit });
      resources.defer(host.stop);
      const answered = host.run({
        ...{ project, stack, organization: ORGANIZATION, parallel, dryRun, monitorAddress: address },
        ...{ config, configSecretKeys: spec.secretConfigKeys, pwd: programDirectory, program: entryPoint },
      });
      const departed = answered.then(({ error, bail }): Departure => {
        if (error) return { whole: false, problems: [{ code: "program_failed", message: error }] };
        if (bail) return { whole: false, problems: [] };
        const cutShort = signals() && !UNSIGNALLED.includes(language);
        return cutShort ? { whole: false, problems: [exitedEarly("exited")] } : { whole: true };
      });
      return { departed };
    },
    LOOPBACK,
  );
}
