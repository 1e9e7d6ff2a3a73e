import { resolve } from "node:path";
import { CommanderError, Command as Parser, Option as ParserOption } from "commander";
import { type Command, type Option, usageError } from "./command.ts";
import type { Entry } from "./commands.ts";
import { GLOBAL_OPTIONS, type GlobalFlags } from "./global-flags.ts";
import { spellings, spellingsOf } from "./route.ts";
import { refuseSingleDash } from "./single-dash.ts";

type Parsed = { help: string } | { input: Record<string, unknown>; flags: GlobalFlags };

function parserOption({ flags, help, repeat, choices, required, conflicts }: Option): ParserOption {
  const option = new ParserOption(flags, repeat ? `${help} (repeatable)` : help);
  if (choices) option.choices(choices);
  if (repeat) option.argParser((value: string, earlier: string[] = []) => [...earlier, value]);
  return option.makeOptionMandatory(required ?? false).conflicts(conflicts ?? []);
}

/** The global options, less each spelling that the command has its own meaning for: `import --file`. */
export function globalsFor(command: Command): Option[] {
  const own = spellingsOf(command.options ?? []).all;
  return GLOBAL_OPTIONS.flatMap((option) => {
    const free = spellings(option.flags).filter((spelling) => !own.has(spelling));
    return free.length === 0 ? [] : [{ ...option, flags: option.flags.replace(/^[^<]*[^< ]/, free.join(", ")) }];
  });
}

/** Looks at each argument that stands where an option may: not an option's value, and not after `--`. */
function refuseSingleDashes(entry: Entry, options: Option[], args: string[]): void {
  const { all, withValue } = spellingsOf(options);
  for (let index = 0; index < args.length && args[index] !== "--"; index++) {
    const arg = args[index] as string;
    if (withValue.has(arg)) index++;
    else refuseSingleDash(arg, all, `cairn ${entry.name}`);
  }
}

/** @throws `usage` */
export function parse(entry: Entry, command: Command, args: string[]): Parsed {
  refuseSingleDashes(entry, [...(command.options ?? []), ...globalsFor(command)], args);
  const summary = `${entry.summary.charAt(0).toUpperCase()}${entry.summary.slice(1)}.`;
  const parser = new Parser(`cairn ${entry.name}`)
    .description(command.details ? `${summary}\n\n${command.details}` : summary)
    .helpOption("-h, --help", "show this help")
    .allowUnknownOption(command.passThrough ?? false)
    .configureOutput({ writeOut: () => {}, writeErr: () => {} })
    .exitOverride();
  for (const [name, help] of Object.entries(command.arguments ?? {})) parser.argument(name, help);
  const own = (command.options ?? []).map((option) => [option, parserOption(option)] as const);
  for (const [, option] of own) parser.addOption(option);
  const globals = globalsFor(command).map((option) => parserOption(option).helpGroup("Global options:"));
  for (const option of globals) parser.addOption(option);
  parser.action(() => {});
  try {
    parser.parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.code === "commander.helpDisplayed") {
      const examples = command.examples.map((line) => `  ${line}\n`).join("");
      return { help: `${parser.helpInformation()}\nExamples:\n${examples}` };
    }
    const [message = "", near] = error.message.replace(/^error: /, "").split("\n");
    // What follows `=` in a mistyped option may be a secret.
    const said = message.replace(/^(unknown option '[^=]*)=.*/, "$1'");
    throw usageError(said, near?.replace(/^\(|\)$/g, "") ?? `"cairn ${entry.name} --help" shows how to call it.`);
  }
  const values = parser.opts();
  // Where the command has taken a global option's long name, as `import --file` does, only the short one is left.
  const nameOf = (option: ParserOption): string =>
    GLOBAL_OPTIONS.find(({ flags }) => flags.startsWith(`${option.short}, `))?.flags.match(/--(\w+)/)?.[1] ??
    option.attributeName();
  const flags: GlobalFlags = Object.fromEntries(
    globals.map((option) => [nameOf(option), values[option.attributeName()]]),
  );
  const input: Record<string, unknown> = {};
  for (const [{ repeat }, option] of own) {
    const value = values[option.attributeName()] ?? (repeat ? [] : undefined);
    const placed = (given: string | undefined): string | undefined =>
      /<(file|dir)>/.test(option.flags) ? within(flags.cwd, given) : given;
    input[option.attributeName()] = Array.isArray(value) ? value.map(placed) : placed(value);
  }
  for (const [index, argument] of parser.registeredArguments.entries()) {
    const value = parser.processedArgs[index];
    input[argument.name()] = /^(file|dir|path)$/.test(argument.name()) ? within(flags.cwd, value) : value;
  }
  return { input, flags: { ...flags, events: within(flags.cwd, flags.events) } };
}

/** As with git and make, a path on the command line is relative to the directory of `-C`. */
function within(dir: string | undefined, path: string | undefined): string | undefined {
  return dir && path && path !== "-" ? resolve(dir, path) : path;
}
