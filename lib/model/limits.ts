import type { Problem } from "./errors.ts";

/** A program that goes past one of these is taken to have no end. */
export const MOST_RESOURCES = 150_000;
export const MOST_ROUNDS = 2000;

export const TOO_MANY_RESOURCES: Problem = {
  code: "run_limit",
  message: "the program declares more than the limit of 150,000 resources",
  hint: "Look for a loop with no end, or split the stack.",
};

export const TOO_MANY_ROUNDS: Problem = {
  code: "run_limit",
  message: "the run has reached the limit of 2,000 rounds; all that it has done is recorded",
  hint: "Look for an apply callback that always declares one more resource. If there is none, run up again.",
};
