import type { HclFunction } from "./scope.ts";

/** What the functions need from outside. Paths are as the configuration spells them. */
export interface FunctionHost {
  /** Undefined if there is no such file. @throws a `ValueError` if it can't be read. */
  readFile(path: string): Uint8Array | undefined;
  /** Follows links. `other` is a directory or a device. */
  fileKind(path: string): "file" | "other" | "missing";
  /** The files under a directory, to at most `depth` levels, relative to it and with `/`. None if it is missing. */
  listFiles(directory: string, depth: number): string[];
  absolutePath(path: string): string;
  homeDirectory(): string;
  /** In a preview, `uuid`, `timestamp` and `bcrypt` are unknown. */
  readonly preview: boolean;
  /** For `plantimestamp`: the same in a plan and its apply. */
  readonly planTime: Date;
  /** For a template that calls a provider's function. */
  providerFunction?(name: string): HclFunction | undefined;
}

/** Every built-in function but `try` and `can`, which are the evaluator's. */
export function builtinFunctions(_host: FunctionHost): ReadonlyMap<string, HclFunction> {
  return new Map();
}
