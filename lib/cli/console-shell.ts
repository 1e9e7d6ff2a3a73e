import type { Interface } from "node:readline";
import { CLI } from "cliffy";

/** The parts of cliffy's shell that it does not publish. */
interface Inside {
  readline: Interface & { completer?: (line: string) => [string[], string] };
  isActive: boolean;
  executeCommand(line: string): Promise<void>;
}

interface Shell {
  prompt: string;
  /** By name. Each is given the rest of its line, as it was typed. */
  commands: Record<string, { description: string; parameters: string[] }>;
  /** Carries out a line. It never throws. */
  run(line: string): Promise<void>;
  /** The lines that a begun one may become. */
  complete(line: string): string[];
  stop: AbortSignal;
}

/** Runs a shell on the terminal, until `exit`, the end of input or a signal. */
export function runShell({ prompt, commands, run, complete, stop }: Shell): Promise<void> {
  const cli = new CLI({ output: process.stderr, quietBlank: true }).setDelimiter(prompt);
  const inside = cli as unknown as Inside;
  let typed = "";
  let running = Promise.resolve();
  const act = (): Promise<void> => (running = run(typed));
  for (const [name, { description, parameters }] of Object.entries(commands)) {
    cli.addCommand(name, {
      description,
      parameters: parameters.map((label) => ({ label, optional: true })),
      action: act,
    });
  }
  cli.addCommand("exit", { description: "leave the console", action: () => inside.readline.close() });

  // Its tokenizer would take URNs and JSON apart, so it is given only a command's name.
  const execute = inside.executeCommand.bind(cli);
  inside.executeCommand = (line) => {
    typed = line.trim();
    const [name = ""] = typed.split(/\s/, 1);
    if (name === "") return execute(name);
    if (name === "exit" || name === "quit") return execute("exit");
    // Its own help and its answer to an unknown name go around masking and colour.
    return name !== "help" && Object.hasOwn(commands, name) ? execute(name) : act();
  };
  inside.readline.completer = ((line: string, answer: (error: null, result: [string[], string]) => void) =>
    answer(null, [complete(line), line])) as never;

  return new Promise((resolve) => {
    inside.readline.once("close", () => {
      inside.isActive = false;
      resolve(running);
    });
    inside.readline.on("SIGINT", () => {
      if (inside.readline.line === "") process.kill(process.pid, "SIGINT");
      else for (const name of ["e", "u"]) inside.readline.write(null, { ctrl: true, name });
    });
    stop.addEventListener("abort", () => inside.readline.close(), { once: true });
    cli.show();
  });
}
