import { fileURLToPath } from "node:url";
import { runtime } from "./runtime.ts";

export interface SelfCommand {
  command: string;
  args: string[];
  /** The whole environment: a copy of this process's. */
  env: Record<string, string | undefined>;
}

/** Without these arguments, Bun writes "development" into a program in place of each of the two that is not set. */
export const KEEP_VARIABLES: string[] = ["NODE_ENV", "BUN_ENV"].map(
  (name) => `--define=process.env.${name}=process.env.${name}`,
);

/**
 * How to start this same tool in one of the roles that main.ts lists. The role is an argument and not a variable,
 * so that a `cairn` which the child starts in turn is an ordinary one.
 */
export function selfCommand(role: string, args: string[]): SelfCommand {
  return { command: process.execPath, args: [...launcher(), `--role=${role}`, ...args], env: { ...process.env } };
}

function launcher(): string[] {
  if (runtime === "executable") return [];
  const main = fileURLToPath(new URL("../../main.ts", import.meta.url));
  // As in the executable, nothing is installed unasked, and no .env or bunfig.toml is read from the directory.
  if (runtime === "bun") return ["--no-install", "--no-env-file", "--config=/dev/null", ...KEEP_VARIABLES, main];
  return ["run", "-A", "--quiet", "--no-lock", "--sloppy-imports", "--unstable-detect-cjs", main];
}
