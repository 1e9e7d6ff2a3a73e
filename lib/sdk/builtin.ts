/** `cairn/builtin`: the resources that need no download. Paths are relative to the project. */
import type { Input, Output } from "./input-types.ts";
import { invokeKnown, invokeOutput } from "./invoke.ts";
import { invokeSync } from "./invoke-sync.ts";
import type { CustomResourceOptions, ID, InvokeOptions, InvokeOutputOptions } from "./option-types.ts";
import { registerClasses, resourceClass } from "./package-resource.ts";
import type { CustomResource } from "./resource.ts";

export interface BuiltinClass<Args, Instance> {
  new (
    name: string,
    ...rest: Partial<Args> extends Args
      ? [args?: Args, opts?: CustomResourceOptions]
      : [args: Args, opts?: CustomResourceOptions]
  ): Instance;
  /** Reads an existing object without managing it. The ID of a file or a directory is its path. */
  get(name: string, id: Input<ID>, state?: Partial<Args>, opts?: CustomResourceOptions): Instance;
  isInstance(value: unknown): value is Instance;
}

function builtin<Args, Instance>(name: string, outputs: (keyof Instance & string)[]): BuiltinClass<Args, Instance> {
  return resourceClass(name, `builtin:index:${name}`, { outputs }) as unknown as BuiltinClass<Args, Instance>;
}

export interface FileArgs {
  path: Input<string>;
  content: Input<string>;
  /** In octal, such as `"0600"`. */
  mode?: Input<string>;
}

export interface File extends CustomResource {
  readonly path: Output<string>;
  readonly content: Output<string>;
  readonly mode: Output<string | undefined>;
  /** Of the content, in hex. */
  readonly sha256: Output<string>;
}

/** A file, written atomically. It never overwrites other content that it does not manage. */
export const File: BuiltinClass<FileArgs, File> = builtin("File", ["path", "content", "mode", "sha256"]);

export interface DirectoryArgs {
  path: Input<string>;
  /** In octal, such as `"0700"`. */
  mode?: Input<string>;
}

export interface Directory extends CustomResource {
  readonly path: Output<string>;
  readonly mode: Output<string | undefined>;
}

/** A directory. It never removes what it did not make. */
export const Directory: BuiltinClass<DirectoryArgs, Directory> = builtin("Directory", ["path", "mode"]);

/** Shell text, or a program with its arguments. */
export type CommandLine = Input<string | Input<string>[]>;

export interface CommandArgs {
  create: CommandLine;
  update?: CommandLine;
  delete?: CommandLine;
  env?: Input<Record<string, Input<string>>>;
  cwd?: Input<string>;
  stdin?: Input<string>;
  /** Values whose change runs the command again. */
  triggers?: Input<unknown[]>;
}

export interface Command extends CustomResource {
  readonly create: Output<string | string[]>;
  readonly update: Output<string | string[] | undefined>;
  readonly delete: Output<string | string[] | undefined>;
  readonly env: Output<Record<string, string> | undefined>;
  readonly cwd: Output<string | undefined>;
  readonly stdin: Output<string | undefined>;
  readonly triggers: Output<unknown[] | undefined>;
  /** Secret if any input is. */
  readonly stdout: Output<string>;
  /** Secret if any input is. */
  readonly stderr: Output<string>;
}

/** Commands to run when the resource is created, updated and deleted. */
export const Command: BuiltinClass<CommandArgs, Command> = builtin("Command", [
  "create",
  "update",
  "delete",
  "env",
  "cwd",
  "stdin",
  "triggers",
  "stdout",
  "stderr",
]);

export interface PasswordArgs {
  /** By default, 32. */
  length?: Input<number>;
  /** Whether it has punctuation. By default, true. */
  special?: Input<boolean>;
  /** Values whose change makes a new password. */
  keepers?: Input<Record<string, unknown>>;
}

export interface Password extends CustomResource {
  readonly length: Output<number>;
  readonly special: Output<boolean>;
  readonly keepers: Output<Record<string, unknown> | undefined>;
  /** Secret. */
  readonly result: Output<string>;
}

/** A random password that is made once, and kept encrypted in the state. */
export const Password: BuiltinClass<PasswordArgs, Password> = builtin("Password", [
  "length",
  "special",
  "keepers",
  "result",
]);

const READ_FILE = "builtin:index:readFile";

export interface ReadFileResult {
  readonly content: string;
}

export function readFile(args: { path: string }, opts?: InvokeOptions): Promise<ReadFileResult> {
  return invokeKnown(READ_FILE, args, opts);
}

/** Reads the file once the resources behind its path are up to date. */
export function readFileOutput(args: { path: Input<string> }, opts?: InvokeOutputOptions): Output<ReadFileResult> {
  return invokeOutput(READ_FILE, args, opts);
}

export function readFileSync(args: { path: string }, opts?: InvokeOptions): ReadFileResult {
  return invokeSync(READ_FILE, args, opts);
}

registerClasses("builtin", { File, Directory, Command, Password });
