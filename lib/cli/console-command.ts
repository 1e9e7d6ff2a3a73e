import { type Problem, problemsOf } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { shortType } from "../model/urn.ts";
import { listResources } from "../operations/state-view.ts";
import { type Call, type Command, type Outcome, usageError } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { output } from "./output-command.ts";
import { problemsText } from "./problem-text.ts";
import { ls, show } from "./state-view-command.ts";
import { table } from "./text.ts";

type Context = Omit<Call<object>, "input">;

interface Verb {
  description: string;
  parameters: string[];
  /** `rest` is what follows the verb on its line. */
  run(rest: string, context: Context): Promise<Outcome>;
}

/** A name needs no quotes, even with spaces in it, but may have them. */
const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, "$2");

const VERBS: Record<string, Verb> = {
  ls: {
    description: "list the resources, or those that an address matches",
    parameters: ["address"],
    run: (rest, context) => ls.run({ ...context, input: { addresses: rest ? [unquoted(rest)] : [] } }),
  },
  show: {
    description: "show a resource's inputs, outputs and dependencies",
    parameters: ["address"],
    async run(rest, context) {
      if (!rest) throw usageError("show needs a resource", '"ls" lists them.');
      return show.run({ ...context, input: { address: unquoted(rest) } });
    },
  },
  outputs: {
    description: "show the stack's outputs, or one of them",
    parameters: ["name"],
    run: (rest, context) => output.run({ ...context, input: { name: unquoted(rest) || undefined } }),
  },
  call: {
    description: 'call a function: call builtin:index:readFile {"path": "a.txt"}',
    parameters: ["token", "json"],
    async run(rest, context) {
      const [token, args] = firstWord(rest);
      if (!token) throw usageError("call needs a function's token");
      const { invoke } = await import("./invoke-command.ts");
      return invoke.run({ ...context, input: { token, args: unquoted(args) || undefined } });
    },
  },
  help: {
    description: "list these commands",
    parameters: [],
    async run() {
      const rows = Object.entries(VERBS).map(([name, { parameters, description }]) => [
        [name, ...parameters.map((parameter) => parameter.toUpperCase())].join(" "),
        description,
      ]);
      return { json: Object.keys(VERBS), text: table([...rows, ["exit", "leave the console"]]) };
    },
  },
};

const OTHER_NAMES = new Map(Object.entries({ output: "outputs", invoke: "call", list: "ls", resources: "ls" }));

function firstWord(line: string): [string, string] {
  const [word = ""] = line.split(/\s/, 1);
  return [word, line.slice(word.length).trim()];
}

async function evaluate(
  line: string,
  context: Context,
): Promise<{ line: string; result?: unknown; errors?: Problem[] }> {
  const { ui } = context;
  try {
    const [word, rest] = firstWord(line);
    const name = OTHER_NAMES.get(word) ?? word;
    const verb = Object.hasOwn(VERBS, name) ? VERBS[name] : undefined;
    if (!verb) {
      const hint = didYouMean(word, Object.keys(VERBS)) ?? '"help" lists the commands.';
      throw usageError(`${JSON.stringify(word)} is not a command of the console`, hint);
    }
    const outcome = await verb.run(rest, context);
    if (!ui.json) ui.conclude(outcome);
    return { line, result: outcome.json };
  } catch (error) {
    const errors = problemsOf(error);
    ui.note(problemsText(errors));
    return { line, errors };
  }
}

async function runPiped(text: string, context: Context): Promise<Outcome> {
  const results = [];
  for (const line of text.split("\n").map((each) => each.trim())) {
    if (line === "exit" || line === "quit") break;
    context.common.stop.throwIfAborted();
    if (line !== "" && !line.startsWith("#")) results.push(await evaluate(line, context));
  }
  const errors = results.flatMap((result) => result.errors ?? []);
  const ok = errors.length === 0;
  return { json: { format: 1, ok, results, errors }, exit: ok ? EXIT.done : EXIT.failed };
}

export const browse: Command<object> = {
  details: "It takes no lock, changes nothing and shows no secret. Without a terminal it reads one command a line.",
  examples: ["cairn console", "echo 'show db' | cairn console"],
  async run(context) {
    const { common, ui } = context;
    const { resources } = await listResources(common, { addresses: [], all: false });
    const piped = await ui.piped();
    if (piped !== undefined) return runPiped(piped, context);
    if (ui.json) throw usageError("with --json, the console reads its commands from a pipe");
    const addresses = resources.flatMap(({ name, type }) => [name, `${shortType(type)}::${name}`]);
    const typable = [...new Set(addresses)].filter((address) => !/\p{Cc}/u.test(address));
    ui.note('"help" lists the commands, Tab completes, and "exit" or Ctrl-D leaves.');
    const { runShell } = await import("./console-shell.ts");
    await runShell({
      prompt: "cairn> ",
      commands: VERBS,
      run: async (line) => void (await evaluate(line, context)),
      complete(line) {
        const verb = /^(ls|show) /.exec(line)?.[0];
        const lines = verb ? typable.map((address) => verb + address) : [...Object.keys(VERBS), "exit"];
        return lines.filter((candidate) => candidate.startsWith(line));
      },
      stop: common.stop,
    });
    return { json: null };
  },
};
