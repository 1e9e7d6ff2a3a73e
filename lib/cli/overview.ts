import { COMMANDS, GROUPS } from "./commands.ts";
import { GLOBAL_OPTIONS } from "./global-flags.ts";
import { indented, paint, table } from "./text.ts";

function section(title: string, body: string): string {
  return `${paint("bold", title)}\n${indented(body, "  ")}\n`;
}

/** The help of `cairn` itself, or of a group of commands. */
export function overview(group?: string): string {
  const rows = new Map<string, string[]>();
  for (const { name, aliases, summary } of COMMANDS) {
    const [first = name, second] = name.split(" ");
    if (group === undefined && second) rows.set(first, [first, GROUPS[first] ?? ""]);
    else if (group === (second ? first : undefined)) {
      const names = [name, ...(aliases ?? [])].map((spelling) => spelling.split(" ").at(-1));
      rows.set(name, [names.join(", "), summary]);
    }
  }
  const prefix = group ? `cairn ${group}` : "cairn";
  const about = group ? `Commands to ${GROUPS[group]}.` : "Infrastructure as code in one executable.";
  const globals = [...GLOBAL_OPTIONS.map(({ flags, help }) => [flags, help]), ["--version", "print the version"]];
  const examples = group
    ? [...rows.keys()].slice(0, 1).map((name) => `cairn ${name} --help`)
    : ["cairn init", "cairn plan", "cairn up", "cairn output --json"];
  return [
    `Usage: ${prefix} <command> [options]\n\n${about}\n`,
    section("Commands:", table([...rows.values()])),
    ...(group ? [] : [section("Global options:", table(globals))]),
    section("Examples:", examples.join("\n")),
    `"${prefix} <command> --help" shows a command's options and examples.\n`,
  ].join("\n");
}
