import type { Readable } from "node:stream";

/** A line that grows beyond this many characters is passed on in parts. */
const LONGEST_LINE = 1 << 20;

/**
 * Passes on a stream's text in whole lines, and settles at its end. Several children print to one place, where a
 * secret that another's text has cut in two would escape masking.
 */
export function forwardLines(stream: Readable, take: (lines: string) => void): Promise<void> {
  let held = "";
  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    const cut = held.length > LONGEST_LINE ? chunk.length : chunk.lastIndexOf("\n") + 1;
    if (cut > 0) take(held + chunk.slice(0, cut));
    held = cut > 0 ? chunk.slice(cut) : held + chunk;
  });
  return new Promise((resolve) => {
    const finish = (): void => {
      if (held !== "") take(`${held}\n`);
      held = "";
      resolve();
    };
    for (const event of ["end", "close", "error"]) stream.on(event, finish);
  });
}
