import type { Emit } from "../model/events.ts";
import type { Child } from "../os/child.ts";
import { forwardLines } from "../os/lines.ts";

/** How long to wait, once the child is gone, for a stream that a process which it detached still holds. */
const LINGER_MS = 200;

/** Passes on what a child prints, in whole lines. Settles once the child is gone and all has been passed on. */
export async function forwardPrinting(child: Child, emit: Emit): Promise<void> {
  const streams = [child.stdout, child.stderr];
  const print = (text: string): void => emit({ event: "print", text });
  const finished = Promise.all(streams.map((stream) => forwardLines(stream, print, () => child.stop(0))));
  await child.exited;
  const timer = setTimeout(() => {
    for (const stream of streams) stream.destroy();
  }, LINGER_MS);
  await finished;
  clearTimeout(timer);
}
