import { fileURLToPath } from "node:url";
import { runtime } from "./runtime.ts";

export interface SelfCommand {
  command: string;
  args: string[];
  /** The whole environment: a copy of this process's. */
  env: Record<string, string | undefined>;
}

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
  if (runtime === "bun") return ["--no-install", "--no-env-file", "--config=/dev/null", main];
  return ["run", "-A", "--quiet", "--no-lock", "--sloppy-imports", "--unstable-detect-cjs", main];
}
