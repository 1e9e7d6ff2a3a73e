import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { CLI } from "cliffy";

interface Shell {
  prompt: string;
  /** The commands, by name, for cliffy to pick from. */
  commands: Record<string, { description: string }>;
  /** Carries out a line. It never throws. */
  run(line: string): Promise<void>;
  /** The completions of a partly typed line, each as a whole line. */
  complete(line: string): string[];
  stop: AbortSignal;
}

/** Runs a shell on the terminal, until `exit`, the end of input or a signal. */
export async function runShell({ prompt, commands, run, complete, stop }: Shell): Promise<void> {
  const completer = (line: string): [string[], string] => [complete(line), line];
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt, completer, signal: stop });
  terminal.on("SIGINT", () => {
    if (terminal.line === "") process.kill(process.pid, "SIGINT");
    else for (const name of ["e", "u"]) terminal.write(null, { ctrl: true, name });
  });
  let closed = false;
  terminal.once("close", () => {
    closed = true;
  });

  // cliffy only picks the command. Its tokenizer would take URNs and JSON apart, so it is given just the first word.
  const names = new PassThrough();
  const cli = new CLI({ input: names, output: new PassThrough().resume() });
  let picked: (what: "run" | "leave") => void = () => {};
  for (const [name, { description }] of Object.entries(commands))
    cli.addCommand(name, { description, action: () => picked("run") });
  cli.addCommand("exit", { description: "leave the console", aliases: ["quit"], action: () => picked("leave") });
  cli.show();
  const pick = (name: string): Promise<"run" | "leave"> =>
    new Promise((resolve) => {
      picked = (what) => void setImmediate(resolve, what);
      // Its own help and its answer to an unknown name would go around masking and colour.
      if (name !== "help" && !(name in Object.prototype) && cli.hasCommand(name)) names.write(`${name}\n`);
      else resolve("run");
    });

  terminal.prompt();
  for await (const typed of terminal) {
    const line = typed.trim();
    const [name = ""] = line.split(/\s/, 1);
    if (line !== "" && (await pick(name)) === "leave") break;
    if (line !== "") await run(line);
    if (!closed) terminal.prompt();
  }
  terminal.close();
  cli.hide();
}
