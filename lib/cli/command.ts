import { CairnError } from "../model/errors.ts";
import type { CommonOptions } from "../operations/workspace.ts";
import type { Ui } from "./ui.ts";

/**
 * One option. `flags` is in commander's notation: `--out <file>`, `-y, --yes`, `--no-program`.
 * A `<file>` or a `<dir>` is completed as a path, and is relative to the directory of `-C`.
 */
export interface Option {
  flags: string;
  help: string;
  /** It may be given many times, and arrives as an array, empty by default. */
  repeat?: boolean;
  choices?: readonly string[];
  required?: boolean;
  /** The camelCase names of the options that can't be given with it. */
  conflicts?: string[];
}

/** What a command is called with. `Input` holds its arguments and options, each under its camelCase name. */
export interface Call<Input> {
  input: Input;
  /** The global flags, as operations take them. */
  common: CommonOptions;
  ui: Ui;
  /** Aborted by the second signal, a moment before the process ends. */
  abort: AbortSignal;
}

/** What a command gives back. `main.ts` prints `json` or `text`, never both, with secrets masked. */
export interface Outcome {
  /** The one document of `--json`. Build an object with {@link success}. */
  json: unknown;
  /** For standard output. A last newline is added if it has none. */
  text?: string | (() => string);
  /** The text is data: unless it goes to a terminal, control characters in it stay as they are. */
  raw?: boolean;
  /** The result is not masked: the user asked for secrets, or it is a file format that masking would damage. */
  reveal?: boolean;
  exit?: number;
}

/** A command. To fail, `run` throws a `CairnError`. It never prints or exits by itself. */
export interface Command<Input = never> {
  /** More than the table's summary says, for `--help`. */
  details?: string;
  /** Help by `<required>`, `[optional]` or `[many...]`, in order. */
  arguments?: Record<string, string>;
  options?: Option[];
  /** Whole command lines. */
  examples: [string, ...string[]];
  /** Options that it does not know become arguments, for another program. */
  passThrough?: boolean;
  run(call: Call<Input>): Promise<Outcome>;
}

/** The `--json` document of a command that went well. */
export function success(fields: object = {}): object {
  return { format: 1, ok: true, ...fields };
}

export function usageError(message: string, hint?: string): CairnError {
  return new CairnError({ code: "usage", message, hint });
}

export const YES: Option = { flags: "-y, --yes", help: "go ahead without asking" };

/** For commands that never ask, since `stack restore` undoes them. Scripts may still pass `--yes` out of habit. */
export const NEEDLESS_YES: Option = { flags: "-y, --yes", help: "accepted, though nothing is asked" };
