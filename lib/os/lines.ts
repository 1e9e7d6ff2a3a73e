import type { Readable } from "node:stream";

/** In characters. A line past the first limit is left out, and one past the second is taken to have no end. */
const LINE_LIMITS = { shown: 16 * 2 ** 20, endless: 256 * 2 ** 20 } as const;

/**
 * Passes on a stream's text in whole lines, and settles at its end. Several children print to one place, where a
 * secret that another's text has cut in two would escape masking. `stop` ends the child whose line has no end.
 */
export function forwardLines(stream: Readable, take: (lines: string) => void, stop?: () => unknown): Promise<void> {
  let partial = "";
  let length = 0;
  const hold = (text: string): void => {
    const passes = (limit: number): boolean => length <= limit && length + text.length > limit;
    if (passes(LINE_LIMITS.shown)) take(`[a line is left out: it is longer than the limit of ${megabytes("shown")}]\n`);
    if (passes(LINE_LIMITS.endless) && stop) {
      take(`[the process is stopped: it printed more than the limit of ${megabytes("endless")} with no line break]\n`);
      stop();
    }
    length += text.length;
    partial = length > LINE_LIMITS.shown ? "" : partial + text;
  };
  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    const cut = chunk.lastIndexOf("\n") + 1;
    if (cut > 0) {
      const lines =
        length > LINE_LIMITS.shown ? chunk.slice(chunk.indexOf("\n") + 1, cut) : partial + chunk.slice(0, cut);
      [partial, length] = ["", 0];
      if (lines !== "") take(lines);
    }
    hold(chunk.slice(cut));
  });
  return new Promise((resolve) => {
    const finish = (): void => {
      if (partial !== "") take(`${partial}\n`);
      partial = "";
      resolve();
    };
    for (const event of ["end", "close", "error"]) stream.on(event, finish);
  });
}

function megabytes(limit: keyof typeof LINE_LIMITS): string {
  return `${LINE_LIMITS[limit] / 2 ** 20} MB`;
}
