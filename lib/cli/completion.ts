import { shellQuoted as quoted } from "./shell-variables.ts";

/** A word that may be typed, with what it is for. */
export interface Word {
  word: string;
  help: string;
}

export interface Flag {
  spellings: string[];
  help: string;
  /** What follows it, if anything. */
  value?: "file" | "directory" | "text" | readonly string[];
}

/** What may be typed after `path`, which is empty, a group such as `stack`, or a whole command such as `stack ls`. */
export interface Place {
  path: string;
  words: Word[];
  flags: Flag[];
  /** Whether its arguments are files. */
  files: boolean;
}

export const SHELLS = ["bash", "zsh", "fish"] as const;
type Shell = (typeof SHELLS)[number];

const fishQuoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

/** The flags whose next word is their value, and not a command. */
function takingValues(places: Place[]): string[] {
  return [...new Set(places.flatMap(({ flags }) => flags.flatMap(({ spellings, value }) => (value ? spellings : []))))];
}

/** The arms of a `case` on `PATH/FLAG` that complete a flag's value. Flags that always mean the same share one. */
function valueArms(places: Place[], body: (value: NonNullable<Flag["value"]>) => string): string {
  const uses = places.flatMap(({ path, flags }) =>
    flags.flatMap(({ spellings, value }) =>
      value ? spellings.map((flag) => ({ path, flag, does: body(value) })) : [],
    ),
  );
  return [...Map.groupBy(uses, ({ flag }) => flag)]
    .flatMap(([flag, same]) =>
      same.every(({ does }) => does === same[0]?.does)
        ? [`    */${flag}) ${same[0]?.does}; return ;;`]
        : same.map(({ path, does }) => `    ${quoted(`${path}/${flag}`)}) ${does}; return ;;`),
    )
    .join("\n");
}

/** Sets `at` to the command that the words before the cursor name. Bash and zsh read it alike. */
function findPlace(places: Place[], before: string): string {
  return `  for word in ${before}; do
    [[ $word == '=' ]] && continue
    if [[ -n $skip ]]; then skip=; continue; fi
    case $word in ${takingValues(places).join("|")}) skip=1; continue ;; esac
    case "\${at:+$at }$word" in ${places.flatMap(({ path }) => (path ? [quoted(path)] : [])).join("|")})
      at="\${at:+$at }$word" ;;
    esac
  done`;
}

function bash(places: Place[]): string {
  const reply = (how: string): string => `COMPREPLY=($(compgen ${how} -- "$current"))`;
  const arms = places.map(({ path, words, flags, files }) => {
    const lists = [words.map(({ word }) => word), flags.flatMap(({ spellings }) => spellings)];
    const [next, options] = lists.map((list) => quoted(list.join(" ")));
    return `    ${quoted(path)}) next=${next} flags=${options}${files ? " files=1" : ""} ;;`;
  });
  const values = valueArms(places, (value) => {
    if (typeof value !== "string") return reply(`-W ${quoted(value.join(" "))}`);
    return value === "text" ? "COMPREPLY=()" : `_cairn_paths ${value === "file" ? "-f" : "-d"}`;
  });
  return `_cairn_paths() {
  local IFS=$'\\n'
  compopt -o filenames 2>/dev/null
  ${reply('"$1"')}
}

_cairn() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} at= skip= word next= flags= files=
${findPlace(places, `"\${COMP_WORDS[@]:1:COMP_CWORD-1}"`)}
  case "$at/$previous" in
${values}
  esac
  case $at in
${arms.join("\n")}
  esac
  if [[ $current == -* ]]; then ${reply('-W "$flags"')}
  elif [[ -n $files ]]; then _cairn_paths -f
  else ${reply('-W "$next"')}
  fi
}

complete -F _cairn cairn
`;
}

function zsh(places: Place[]): string {
  const list = (words: Word[]): string => `(${words.map(({ word, help }) => quoted(`${word}:${help}`)).join(" ")})`;
  const arms = places.map(({ path, words, flags, files }) => {
    const options = flags.flatMap(({ spellings, help }) => spellings.map((word) => ({ word, help })));
    return `    ${quoted(path)}) next=${list(words)} flags=${list(options)}${files ? " files=1" : ""} ;;`;
  });
  const values = valueArms(places, (value) => {
    if (typeof value !== "string") return `compadd -- ${value.map(quoted).join(" ")}`;
    return { file: "_files", directory: "_files -/", text: "_message value" }[value];
  });
  return `#compdef cairn

_cairn() {
  local at= skip= word files=
  local -a next flags
${findPlace(places, `"\${(@)words[2,CURRENT-1]}"`)}
  case "$at/\${words[CURRENT-1]}" in
${values}
  esac
  case $at in
${arms.join("\n")}
  esac
  if [[ $PREFIX == -* ]]; then _describe option flags
  elif [[ -n $files ]]; then _files
  else _describe command next
  fi
}

if [[ \${funcstack[1]} == _cairn ]]; then _cairn "$@"; else compdef _cairn cairn; fi
`;
}

function fishFlag({ spellings, help, value }: Flag): string {
  const names = spellings.map((flag) => (flag.startsWith("--") ? `-l ${flag.slice(2)}` : `-s ${flag.slice(1)}`));
  const kinds = { file: " -r -F", directory: " -x -a '(__fish_complete_directories)'", text: " -x" };
  const takes = typeof value === "object" ? ` -x -a ${fishQuoted(value.join(" "))}` : value ? kinds[value] : "";
  return `${names.join(" ")}${takes} -d ${fishQuoted(help)}`;
}

function fish(places: Place[]): string {
  const offers = places.flatMap(({ path, words, flags, files }) =>
    [
      ...words.map(({ word, help }) => `-a ${word} -d ${fishQuoted(help)}`),
      ...flags.map(fishFlag),
      ...(files ? ["-F"] : []),
    ].map((offer) => ({ path, offer })),
  );
  const lines = [...Map.groupBy(offers, ({ offer }) => offer)].map(([offer, uses]) => {
    const where = uses.map(({ path }) => `"${path}"`).join(" ");
    return `complete -c cairn ${uses.length === places.length ? "" : `-n '__cairn_at ${where}' `}${offer}`;
  });
  return `function __cairn_at
    set -l at ''
    set -l skip 0
    for word in (commandline -opc)[2..-1]
        set -l longer (string trim -- "$at $word")
        if test $skip = 1
            set skip 0
        else if contains -- $word ${takingValues(places).join(" ")}
            set skip 1
        else if contains -- "$longer" ${places.map(({ path }) => fishQuoted(path)).join(" ")}
            set at $longer
        end
    end
    contains -- "$at" $argv
end

complete -c cairn -f
${lines.join("\n")}
`;
}

export function completionScript(shell: Shell, places: Place[]): string {
  return { bash, zsh, fish }[shell](places);
}
