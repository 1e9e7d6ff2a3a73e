import type { Readable } from "node:stream";
import type { Emit } from "../model/events.ts";
import type { Child } from "../os/child.ts";

/** A line that grows beyond this many characters is passed on in parts. */
const LONGEST_LINE = 1 << 20;
/** How long to wait, once the child is gone, for a stream that a process which it detached still holds. */
const LINGER_MS = 200;

/** Passes on what a child prints, in whole lines. Settles once the child is gone and all has been passed on. */
export async function forwardPrinting(child: Child, emit: Emit): Promise<void> {
  const streams = [child.stdout, child.stderr];
  const finished = Promise.all(streams.map((stream) => forwardLines(stream, emit)));
  await child.exited;
  const timer = setTimeout(() => {
    for (const stream of streams) stream.destroy();
  }, LINGER_MS);
  await finished;
  clearTimeout(timer);
}

function forwardLines(stream: Readable, emit: Emit): Promise<void> {
  let held = "";
  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    const cut = held.length > LONGEST_LINE ? chunk.length : chunk.lastIndexOf("\n") + 1;
    if (cut > 0) emit({ event: "print", text: held + chunk.slice(0, cut) });
    held = cut > 0 ? chunk.slice(cut) : held + chunk;
  });
  return new Promise((resolve) => {
    const finish = (): void => {
      if (held !== "") emit({ event: "print", text: `${held}\n` });
      held = "";
      resolve();
    };
    for (const event of ["end", "close", "error"]) stream.on(event, finish);
  });
}
