import type { RunOptions } from "../operations/run.ts";
import type { Call, Option } from "./command.ts";

/** The flags that the commands which plan have in common. Each takes those that apply to it. */
export interface RunFlags {
  target?: string[];
  exclude?: string[];
  replace?: string[];
  deleteFirst?: boolean;
  targetDependents?: boolean;
  excludeProtected?: boolean;
  refresh?: boolean;
  program?: boolean;
  destroy?: boolean;
  refreshOnly?: boolean;
  full?: boolean;
  policy?: string[];
}

export const MODE_OPTIONS: Option[] = [
  { flags: "--destroy", help: "delete every resource", conflicts: ["refreshOnly", "replace"] },
  { flags: "--refresh-only", help: "only record changes that were made outside Cairn", conflicts: ["replace"] },
];
export const NO_PROGRAM: Option = {
  flags: "--no-program",
  help: "do not run the program; use the stored provider configuration",
};
export const POLICY: Option = { flags: "--policy <file>", help: "also check the policies in this file", repeat: true };
export const FULL: Option = { flags: "--full", help: "fold nothing: show long values and long lists whole" };

/** The options whose values a saved plan holds, and which therefore can't be given with one. */
export const FIXED_BY_PLAN = [
  "target",
  "exclude",
  "replace",
  "deleteFirst",
  "targetDependents",
  "excludeProtected",
  "refresh",
  "destroy",
  "refreshOnly",
];

export function runOptions({ input, common, abort }: Call<RunFlags>): RunOptions {
  return {
    ...common,
    mode: input.destroy ? "destroy" : input.refreshOnly ? "refresh-only" : "normal",
    targets: input.target,
    excludes: input.exclude,
    replaces: input.replace,
    deleteFirst: input.deleteFirst,
    targetDependents: input.targetDependents,
    excludeProtected: input.excludeProtected,
    policies: input.policy,
    refresh: input.refresh,
    program: input.program,
    abort,
  };
}
