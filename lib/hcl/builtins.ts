import { randomUUID } from "node:crypto";
import { define } from "./define.ts";
import { FORMAT_FUNCTIONS } from "./format.ts";
import { bcrypt, CRYPTO_FUNCTIONS } from "./functions-crypto.ts";
import { ENCODING_FUNCTIONS } from "./functions-encoding.ts";
import { fileFunctions } from "./functions-files.ts";
import { LIST_FUNCTIONS } from "./functions-lists.ts";
import { MAP_FUNCTIONS } from "./functions-maps.ts";
import { NETWORK_FUNCTIONS } from "./functions-network.ts";
import { NUMBER_FUNCTIONS } from "./functions-numbers.ts";
import { SET_FUNCTIONS } from "./functions-sets.ts";
import { STRING_FUNCTIONS } from "./functions-strings.ts";
import { TIME_FUNCTIONS, timestampText } from "./functions-time.ts";
import { TYPE_FUNCTIONS } from "./functions-types.ts";
import { TERRAFORM_PROVIDER_FUNCTIONS } from "./print.ts";
import { REGEX_FUNCTIONS } from "./regex.ts";
import type { HclFunction } from "./scope.ts";
import { stringValue, unknownValue } from "./value.ts";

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
}

/** The built-in functions, with those of `provider::terraform`. `try` and `can` are part of the evaluator. */
export function builtinFunctions(host: FunctionHost): ReadonlyMap<string, HclFunction> {
  const impure = (callee: HclFunction): HclFunction => ({
    ...callee,
    call: (args) => (host.preview ? unknownValue("string") : callee.call(args)),
  });
  const functions: ReadonlyMap<string, HclFunction> = new Map(
    Object.entries({
      ...CRYPTO_FUNCTIONS,
      ...ENCODING_FUNCTIONS,
      ...FORMAT_FUNCTIONS,
      ...LIST_FUNCTIONS,
      ...MAP_FUNCTIONS,
      ...NETWORK_FUNCTIONS,
      ...NUMBER_FUNCTIONS,
      ...REGEX_FUNCTIONS,
      ...SET_FUNCTIONS,
      ...STRING_FUNCTIONS,
      ...TERRAFORM_PROVIDER_FUNCTIONS,
      ...TIME_FUNCTIONS,
      ...TYPE_FUNCTIONS,
      ...fileFunctions(host, (name) => functions.get(name)),
      bcrypt: impure(define(["string"], "string", bcrypt, { variadic: "number" })),
      plantimestamp: define([], "string", () => stringValue(timestampText(host.planTime))),
      timestamp: impure(define([], "string", () => stringValue(timestampText(new Date())))),
      uuid: impure(define([], "string", () => stringValue(randomUUID()))),
    }),
  );
  return functions;
}
