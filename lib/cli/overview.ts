import { COMMANDS, type Entry, GROUPS } from "./commands.ts";
import { GLOBAL_OPTIONS } from "./global-flags.ts";
import { indented, paint, table } from "./text.ts";

function section(title: string, body: string): string {
  return `${paint("bold", title)}\n${indented(body, "  ")}\n`;
}

function membersOf(group: string): Entry[] {
  return COMMANDS.filter(({ name }) => name.startsWith(`${group} `));
}

/** The help of `cairn` itself, or of a group of commands. */
export async function overview(group?: string): Promise<string> {
  const rows = new Map<string, string[]>();
  for (const { name, aliases, summary } of COMMANDS) {
    const [first = name, second] = name.split(" ");
    if (group === undefined && second) {
      const words = membersOf(first).map((entry) => entry.name.slice(first.length + 1));
      rows.set(first, [first, GROUPS[first] ?? ""]).set(`${first} `, ["", `  ${words.join(", ")}`]);
    } else if (group === (second ? first : undefined)) {
      const names = [name, ...(aliases ?? [])].map((spelling) => spelling.split(" ").at(-1));
      rows.set(name, [names.join(", "), summary]);
    }
  }
  const prefix = group ? `cairn ${group}` : "cairn";
  const about = group ? `Commands to ${GROUPS[group]}.` : "Infrastructure as code in one executable.";
  const globals = [...GLOBAL_OPTIONS.map(({ flags, help }) => [flags, help]), ["--version", "print the version"]];
  const examples = group
    ? await Promise.all(membersOf(group).map(async (entry) => (await entry.load()).examples[0]))
    : ["cairn init", "cairn plan", "cairn up", "cairn output --json"];
  return [
    `Usage: ${prefix} <command> [options]\n\n${about}\n`,
    section("Commands:", table([...rows.values()])),
    ...(group ? [] : [section("Global options:", table(globals))]),
    section("Examples:", examples.join("\n")),
    `"${prefix} <command> --help" shows a command's options and examples.\n`,
  ].join("\n");
}
