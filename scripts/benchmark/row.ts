import type { Command, Finished } from "./measure.ts";

export type Phase = "create" | "plan" | "destroy" | "change" | "rename" | "replace" | "start";

/** One whole command, and the proof that it did its work. */
export interface Step {
  command: Command;
  /** Throws unless the work was done. It is not timed. A number that it gives is reported in place of the time. */
  check(finished: Finished): Promise<number | undefined> | Promise<void> | void;
}

/** One tool, set up to do a row's work. */
export interface Side {
  name: string;
  /** Sets up a new project in an empty directory. It is not timed. */
  prepare(dir: string): Promise<Partial<Record<Phase, Step>>>;
  /** What is asked of its figure over the first side's, by phase. */
  targets?: Partial<Record<Phase, Target>>;
}

/** `orMore` excuses a ratio if the difference is at most so many seconds; `memory` asks that the first side use no more. */
export type Target = { atLeast: number; memory?: boolean } | { atMost: number; orMore?: number; underBytes?: number };

export interface Row {
  id: string;
  /** The number that the targets are for. */
  size: number;
  title(size: string): string;
  /** Each runs on what the one before it left. */
  phases: Phase[];
  /** Phases that only prepare the others. */
  unreported?: Phase[];
  /** The figure is what the check gives, in bytes, and not the time. */
  countsBytes?: boolean;
  /** How many times more often than other rows it is repeated, because it is so short. */
  repeats?: number;
  /** Programs on `PATH`, and files, without which it is skipped. */
  needs: string[];
  /** The sides, with Cairn first. A server that they share goes on `cleanUp`. */
  sides(size: number, cleanUp: AsyncDisposableStack): Promise<Side[]> | Side[];
}

/** @throws unless the count is as expected. */
export function expectCount(what: string, actual: number, expected: number): void {
  if (actual !== expected) throw new Error(`the work was not done: ${actual} ${what}, and not ${expected}`);
}
