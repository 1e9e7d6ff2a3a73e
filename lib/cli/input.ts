/** Standard input. Nothing here touches it until it is asked for, so a run in the background is never stopped. */

import { CairnError } from "../model/errors.ts";

/**
 * What is left of standard input. After the first call, that is nothing.
 * @throws `file_too_large`; the signal's reason, once it is aborted.
 */
export function readAll(stop: AbortSignal, megabytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    stop.throwIfAborted();
    if (process.stdin.readableEnded) return resolve(Buffer.alloc(0));
    const chunks: Buffer[] = [];
    stop.addEventListener("abort", () => reject(stop.reason), { once: true });
    let size = 0;
    process.stdin.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= megabytes * 2 ** 20) return void chunks.push(chunk);
      process.stdin.destroy();
      chunks.length = 0;
      const message = `standard input is larger than the limit of ${megabytes} MB for this command`;
      reject(new CairnError({ code: "file_too_large", message }));
    });
    process.stdin.once("end", () => resolve(Buffer.concat(chunks)));
    process.stdin.once("error", reject);
  });
}

/** Lines that arrived together with an earlier answer. */
let unread = "";

/** Stays on standard input between questions, so that a terminal which closes does not end an approved run. */
function ignoreError(): void {}

/** One line from the terminal; undefined if it closes or the run is stopped. */
export function readLine(options: { prompt(): void; hidden: boolean; stop: AbortSignal }): Promise<string | undefined> {
  const { hidden, stop } = options;
  const { stdin } = process;
  if (stop.aborted) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    let line: string[] = [];
    const finish = (answer?: string): void => {
      stdin.off("data", take).off("end", abandon).off("error", abandon).pause();
      stop.removeEventListener("abort", abandon);
      if (hidden && !stdin.destroyed) stdin.setRawMode(false);
      resolve(answer);
    };
    const abandon = (): void => finish();
    // Without echo the terminal is raw, so its editing keys arrive as characters.
    const take = (text: string): void => {
      const keys = [...text];
      for (const [index, key] of keys.entries()) {
        if (key === "\n" || key === "\r") {
          unread = keys.slice(index + (key === "\r" && keys[index + 1] === "\n" ? 2 : 1)).join("");
          finish(line.join(""));
          return;
        }
        if (key === "\x03") process.kill(process.pid, "SIGINT");
        else if (key === "\x04") abandon();
        else if (key === "\x7f" || key === "\b") line.pop();
        else if (key === "\x15") line = [];
        else line.push(key);
      }
    };
    if (hidden) stdin.setRawMode(true);
    options.prompt();
    stop.addEventListener("abort", abandon);
    stdin.off("error", ignoreError).on("error", ignoreError);
    stdin.setEncoding("utf8").on("data", take).on("end", abandon).on("error", abandon).resume();
    const early = unread;
    unread = "";
    if (stdin.readableEnded) abandon();
    else take(early);
  });
}
