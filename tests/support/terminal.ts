import { command } from "./project.ts";

/** Starts the command on a pseudo-terminal. Options: `env`, `cols`, `rows`. */
export function onTerminal(project, args, options = {}) {
  const decoder = new TextDecoder();
  let screen = "";
  let read = 0;
  let changed = () => {};
  const child = Bun.spawn([...command, ...args], {
    cwd: project.dir,
    env: { ...project.env, TERM: "xterm", ...options.env },
    terminal: {
      cols: options.cols ?? 100,
      rows: options.rows ?? 30,
      data(_, bytes) {
        screen += decoder.decode(bytes, { stream: true });
        changed();
      },
    },
  });
  const plain = () => Bun.stripANSI(screen).replaceAll("\r", "");
  return {
    child,
    type: (keys) => child.terminal.write(keys),
    /** All that was written, with its escape sequences. */
    raw: () => screen,
    /** Waits for the text, and gives what was written since the last wait, up to its end. */
    async until(text) {
      const deadline = Date.now() + 60_000;
      while (!plain().includes(text, read)) {
        if (Date.now() > deadline) throw new Error(`${JSON.stringify(text)} did not appear in:\n${plain()}`);
        await new Promise((resolve) => {
          changed = resolve;
          setTimeout(resolve, 1000);
        });
      }
      const from = read;
      read = plain().indexOf(text, read) + text.length;
      return plain().slice(from, read);
    },
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await child.exited;
      child.terminal.close();
    },
  };
}
