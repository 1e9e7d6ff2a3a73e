import { didYouMean } from "../model/suggest.ts";
import { type Command, type Option, success, usageError } from "./command.ts";
import { COMMANDS, GROUPS } from "./commands.ts";
import { completionScript, type Flag, type Place, SHELLS, type Word } from "./completion.ts";
import { GLOBAL_OPTIONS } from "./global-flags.ts";
import { globalsFor } from "./parse.ts";
import { spellings } from "./route.ts";

const HELP: Option = { flags: "-h, --help", help: "show help" };

function flagOf({ flags, help, choices }: Option): Flag {
  const placeholder = flags.match(/<(.*)>/)?.[1];
  const kind = placeholder === "file" ? "file" : placeholder === "dir" ? "directory" : "text";
  return { spellings: spellings(flags), help, value: choices ?? (placeholder ? kind : undefined) };
}

async function places(): Promise<Place[]> {
  const named = COMMANDS.flatMap((entry) => [entry.name, ...(entry.aliases ?? [])].map((path) => ({ path, entry })));
  const wordsAfter = (prefix: string): Word[] =>
    named
      .filter(({ path }) => path.startsWith(prefix) && !path.includes(" ", prefix.length))
      .map(({ path, entry }) => ({ word: path.slice(prefix.length), help: entry.summary }));
  const groups = Object.entries(GROUPS).map(([word, help]) => ({ word, help }));
  const flags = [...GLOBAL_OPTIONS, HELP].map(flagOf);
  const version = flagOf({ flags: "--version", help: "print the version" });
  const commands = named.map(async ({ path, entry }): Promise<Place> => {
    const command = await entry.load();
    return {
      path,
      words: command === completion ? SHELLS.map((word) => ({ word, help: `the script for ${word}` })) : [],
      flags: [...(command.options ?? []), ...globalsFor(command), HELP].map(flagOf),
      files: Object.keys(command.arguments ?? {}).some((name) => /file|dir|path/.test(name)),
    };
  });
  return [
    { path: "", words: [...wordsAfter(""), ...groups], flags: [...flags, version], files: false },
    ...groups.map(({ word }) => ({ path: word, words: wordsAfter(`${word} `), flags, files: false })),
    ...(await Promise.all(commands)),
  ];
}

export const completion: Command<{ shell: string }> = {
  arguments: { "<shell>": "bash, zsh or fish" },
  examples: [
    'eval "$(cairn completion bash)"',
    `cairn completion zsh > "\${fpath[1]}/_cairn"`,
    "cairn completion fish > ~/.config/fish/completions/cairn.fish",
  ],
  async run({ input }) {
    const shell = SHELLS.find((name) => name === input.shell);
    if (!shell) {
      const message = `there is completion for bash, zsh and fish, not for ${JSON.stringify(input.shell)}`;
      throw usageError(message, didYouMean(input.shell, SHELLS));
    }
    const script = completionScript(shell, await places());
    return { json: success({ shell, script }), text: script, raw: true };
  },
};
