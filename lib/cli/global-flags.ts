import type { CommonOptions } from "../operations/workspace.ts";
import { type Option, usageError } from "./command.ts";
import type { ColorMode } from "./ui.ts";

export const COLOR_MODES: readonly ColorMode[] = ["auto", "always", "never"];

/** Every command takes these, before or after its name. */
export const GLOBAL_OPTIONS: Option[] = [
  { flags: "-C, --cwd <dir>", help: "use the project in this directory" },
  { flags: "-f, --file <file>", help: "run one program file, with no project file" },
  { flags: "-s, --stack <name>", help: "the stack (default: $CAIRN_STACK, or dev)" },
  { flags: "-c, --config <key=value>", help: "a config value for this run", repeat: true },
  { flags: "--var-file <file>", help: "variables for a project of .tf files", repeat: true },
  { flags: "--backend <url>", help: "where state is kept (default: $CAIRN_BACKEND, or the project's)" },
  { flags: "--sdk <which>", help: "the SDK that the program runs on", choices: ["embedded", "installed"] },
  { flags: "-p, --parallel <n>", help: "the most operations at a time" },
  { flags: "--lock-timeout <time>", help: "how long to wait for a locked stack, such as 30s or 5m" },
  { flags: "--json", help: "print exactly one JSON document" },
  { flags: "--events <file>", help: "write one JSON event a line to this file" },
  { flags: "--color <when>", help: "when to use colour", choices: COLOR_MODES },
];

/** The commands that plan take these, before or after their name. */
export const PLAN_OPTIONS = {
  target: { flags: "-t, --target <address>", help: "act only on these resources", repeat: true },
  targetDependents: { flags: "--target-dependents", help: "also act on all that depends on a target" },
  excludeProtected: { flags: "--exclude-protected", help: "keep what is protected, and all that it uses" },
  exclude: { flags: "--exclude <address>", help: "leave these resources alone", repeat: true },
  replace: { flags: "--replace <address>", help: "replace these resources, changed or not", repeat: true },
  deleteFirst: { flags: "--delete-first", help: "delete what is no longer declared before creating anything" },
  // Before its negation, or the parser makes it true by default.
  refresh: { flags: "--refresh", help: "read every object first, also in a Pulumi project" },
  noRefresh: { flags: "--no-refresh", help: "trust the state, and read no object first" },
} satisfies Record<string, Option>;

export interface GlobalFlags {
  cwd?: string;
  file?: string;
  stack?: string;
  config?: string[];
  varFile?: string[];
  backend?: string;
  sdk?: "embedded" | "installed";
  parallel?: string;
  lockTimeout?: string;
  json?: boolean;
  events?: string;
  color?: ColorMode;
}

/** @throws `usage` */
export function commonOptions(flags: GlobalFlags): Omit<CommonOptions, "emit" | "stop" | "secrets"> {
  const { cwd, file, stack, config, backend, sdk, parallel, lockTimeout } = flags;
  // An unset shell variable must not quietly mean the default stack or backend.
  for (const [name, value] of Object.entries({ cwd, file, stack, backend })) {
    if (value === "") throw usageError(`--${name} is empty`);
  }
  if (parallel !== undefined && !/^[1-9]\d{0,8}$/.test(parallel)) {
    throw usageError(`--parallel takes a whole number from 1, not ${JSON.stringify(parallel)}`);
  }
  if (config?.some((pair) => pair.indexOf("=") < 1)) throw usageError("-c takes KEY=VALUE");
  return {
    dir: cwd,
    file,
    stack,
    config,
    varFiles: flags.varFile,
    backend,
    sdk,
    parallel: parallel === undefined ? undefined : Number(parallel),
    lockTimeoutMs: lockTimeout === undefined ? undefined : milliseconds(lockTimeout),
  };
}

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Reads `90`, `90s`, `1m30s` or `500ms`. */
function milliseconds(text: string): number {
  const spelled = /^\d+(\.\d+)?$/.test(text) ? `${text}s` : text;
  if (!/^(\d+(\.\d+)?(ms|s|m|h))+$/.test(spelled)) {
    throw usageError(`--lock-timeout takes a time such as 30s, 5m or 1h, not ${JSON.stringify(text)}`);
  }
  let total = 0;
  for (const [, amount, unit = "s"] of spelled.matchAll(/([\d.]+)([a-z]+)/g))
    total += Number(amount) * (UNITS[unit] ?? 0);
  return Math.round(total);
}
