import type { Problem } from "../model/errors.ts";

export const EXIT = { done: 0, failed: 1, changes: 2, roundRemains: 3, locked: 75, SIGINT: 130, SIGTERM: 143 } as const;

export function exitCodeOf(problems: readonly Problem[]): number {
  return problems.some(({ code }) => code === "stack_locked") ? EXIT.locked : EXIT.failed;
}
