/** Writes the tables of docs/commands.md from the commands' own definitions. Run it with Bun. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../lib/cli/commands.ts";
import { GLOBAL_OPTIONS } from "../lib/cli/global-flags.ts";

export const PAGE: string = join(import.meta.dirname, "../docs/commands.md");

/** Each table's rows, the heading first. */
export async function commandTables(): Promise<Record<string, string[][]>> {
  const commands = COMMANDS.map(async ({ name, aliases = [], summary, load }) => {
    const { arguments: taken = {}, options = [] } = await load();
    const names = [[name, ...Object.keys(taken)].join(" "), ...aliases].map((text) => `\`${text}\``);
    const flags = options.map(({ flags }) => `\`${/--[\w-]+/.exec(flags)?.[0]}\``);
    return [names.join(", "), summary, flags.join(" ")];
  });
  return {
    commands: [["command", "does", "options"], ...(await Promise.all(commands))],
    options: [["option", "meaning"], ...GLOBAL_OPTIONS.map(({ flags, help }) => [`\`${flags}\``, help])],
  };
}

if (import.meta.main) {
  let text = readFileSync(PAGE, "utf8");
  for (const [name, [heading = [], ...rows]] of Object.entries(await commandTables())) {
    const lines = [heading, heading.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`);
    const marked = new RegExp(`(<!-- generated: ${name} -->\n\n)(\\|.*\n)*`);
    text = text.replace(marked, (_, mark: string) => mark + lines.join(""));
  }
  writeFileSync(PAGE, text);
}
