import { nearest } from "../model/suggest.ts";
import { type Option, usageError } from "./command.ts";
import { COMMANDS, type Entry, GROUPS } from "./commands.ts";
import { COLOR_MODES, GLOBAL_OPTIONS, PLAN_OPTIONS } from "./global-flags.ts";
import { refuseSingleDash } from "./single-dash.ts";

/** Where a command line leads. It is found without loading any command's code. */
type Route =
  | { to: "command"; entry: Entry; args: string[] }
  /** The list of all commands, or of a group's. `asked` is false when a command is simply missing. */
  | { to: "list"; group?: string; asked: boolean }
  | { to: "version" };

/** The names in an option's `flags`: `-o` and `--out` for `-o, --out <file>`. */
export const spellings = (flags: string): string[] => flags.match(/(?<![^ ])--?[\w-]+/g) ?? [];

/** The spellings of all the options, and of those among them that take a value. */
export function spellingsOf(options: Option[]): { all: Set<string>; withValue: Set<string> } {
  const of = (some: Option[]): Set<string> => new Set(some.flatMap(({ flags }) => spellings(flags)));
  return { all: of(options), withValue: of(options.filter(({ flags }) => flags.includes("<"))) };
}

/** The options that may come before the command's name. */
const LEADING = spellingsOf([...GLOBAL_OPTIONS, ...Object.values(PLAN_OPTIONS)]);

/** Other tools' names for commands, each with Cairn's name. */
const ELSEWHERE = new Map([
  ["deploy", "up"],
  ["new", "init"],
  ["outputs", "output"],
  ["show", "state show"],
  ["validate", "plan"],
  ["workspace", "stack"],
  ["plugin", "provider"],
  ["list", "ls"],
  ["remove", "rm"],
  ["delete", "rm"],
  ["move", "mv"],
  ["rename", "mv"],
  ["init", "new"],
  ["create", "new"],
]);

const FREEING_A_LOCK = "A lock is freed when its holder ends. --lock-timeout 5m waits for that.";

/** What to do in place of another tool's command that has no equivalent here. */
const INSTEAD = new Map([
  ["stack select", "No stack is remembered. Pass -s NAME, or set CAIRN_STACK."],
  ["stack output", 'Did you mean "cairn output"?'],
  ["login", "There is no account. Name a backend in cairn.yaml, or with --backend."],
  ["cancel", FREEING_A_LOCK],
  ["force-unlock", FREEING_A_LOCK],
  ["taint", 'Use "cairn up --replace ADDRESS".'],
]);

/** Gives `--color` and `--no-color` the value that they imply, so that a bare one never swallows a command. */
export function normalised(args: string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.map((arg, index) => {
    if (index >= end) return arg;
    if (arg === "--no-color") return "--color=never";
    const next = args[index + 1];
    const bare =
      next === undefined || next.startsWith("-") || (!COLOR_MODES.some((mode) => mode === next) && startsCommand(next));
    return arg === "--color" && bare ? "--color=always" : arg;
  });
}

function startsCommand(word: string): boolean {
  return Object.hasOwn(GROUPS, word) || find(word) !== undefined;
}

function find(name: string): Entry | undefined {
  return COMMANDS.find((entry) => entry.name === name || entry.aliases?.includes(name));
}

/** @throws `usage`, with the nearest command. */
export function route(args: string[]): Route {
  const rest: string[] = [];
  let group: string | undefined;
  let help = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as string;
    if (!group && ["--version", "-V", "-v", "version"].includes(arg)) return { to: "version" };
    if (arg === "--help" || arg === "-h" || arg === "help") help = true;
    else if (LEADING.withValue.has(arg)) rest.push(...args.slice(index, ++index + 1));
    else if (arg.startsWith("-")) {
      refuseSingleDash(arg, LEADING.all, "cairn");
      rest.push(arg);
    } else if (!group && Object.hasOwn(GROUPS, arg)) group = arg;
    else {
      const entry = find(group ? `${group} ${arg}` : arg);
      if (!entry) throw unknownCommand(arg, group);
      return { to: "command", entry, args: help ? ["--help"] : [...rest, ...args.slice(index + 1)] };
    }
  }
  return { to: "list", group, asked: help };
}

function unknownCommand(word: string, group: string | undefined): Error {
  const prefix = group ? `${group} ` : "";
  const names = COMMANDS.flatMap((entry) => [entry.name, ...(entry.aliases ?? [])]);
  const known = [...Object.keys(GROUPS), ...names].flatMap((name) =>
    name.startsWith(prefix) ? [name.slice(prefix.length)] : [],
  );
  const near =
    known.find((name) => name === ELSEWHERE.get(word)) ??
    nearest(word, known) ??
    known.find((name) => name.endsWith(` ${word}`) || (word.length > 2 && name.startsWith(word)));
  return usageError(
    `${JSON.stringify(prefix + word)} is not a command`,
    INSTEAD.get(prefix + word) ??
      (near ? `Did you mean "cairn ${prefix}${near}"?` : `"cairn ${prefix}--help" lists the commands.`),
  );
}
