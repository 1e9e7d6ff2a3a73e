import { basename, dirname } from "node:path";
import { type Command, outputOf } from "./measure.ts";
import { expectCount, type Phase, type Side, type Step } from "./row.ts";
import { BASE_ENV, CAIRN, writeFiles } from "./workbench.ts";

/** A Cairn project, and how many objects it makes. */
export interface CairnWork {
  files: Record<string, string>;
  providers: Record<string, string>;
  objects: number;
  /** The program, if it is not `index.ts`. */
  main?: string;
  policies?: string[];
  env?: Record<string, string>;
  /** In place of the default, for the rows that show how it was chosen. */
  parallel?: number;
}

export function cairnCommand(dir: string, env: Record<string, string> | undefined, ...args: string[]): Command {
  return { argv: [CAIRN, ...args], cwd: dir, env: { ...BASE_ENV, ...env } };
}

/** Writes the project and installs its providers. The commands have Cairn's defaults, but for `parallel`. */
export async function prepareCairn(dir: string, work: CairnWork): Promise<Record<"create" | "plan" | "destroy", Step>> {
  const { files, main, policies, providers, objects, env, parallel } = work;
  const flags = parallel === undefined ? [] : [`--parallel=${parallel}`];
  const cairn = (...args: string[]): Command => cairnCommand(dir, env, ...args);
  // Each project has a name of its own, since some share a backend.
  writeFiles(dir, {
    ...files,
    "cairn.yaml": JSON.stringify({ name: basename(dirname(dir)), main, policies, providers }),
  });
  await outputOf(cairn("provider", "install"));
  const recorded = async (expected: number): Promise<void> => {
    const listed: { urn: string; type: string; id?: string }[] = JSON.parse(
      await outputOf(cairn("state", "ls", "--json")),
    );
    const made = listed.filter(({ type, id }) => id && !type.startsWith("pulumi:"));
    expectCount("objects are recorded", new Set(made.map(({ urn }) => urn)).size, expected);
  };
  const unchanged = (stdout: string): number => Number(/([\d,]+) unchanged/.exec(stdout)?.[1]?.replaceAll(",", ""));
  return {
    create: { command: cairn("up", "--yes", ...flags), check: () => recorded(objects) },
    plan: {
      command: cairn("plan", "--detailed-exitcode", ...flags),
      check: ({ stdout }) => expectCount("objects are unchanged", unchanged(stdout), objects),
    },
    destroy: { command: cairn("destroy", "--yes", ...flags), check: () => recorded(0) },
  };
}

export function cairnSide(work: CairnWork, name = "Cairn", targets?: Side["targets"]): Side {
  return { name, targets, prepare: (dir): Promise<Partial<Record<Phase, Step>>> => prepareCairn(dir, work) };
}
