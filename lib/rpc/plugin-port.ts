import type { Readable } from "node:stream";
import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";

/** The port that a plugin or a language host prints as its first line. It fails with `code` if `who` prints anything else. */
export function readPort(who: string, code: ErrorCode, stdout: Readable, emit: Emit): Promise<number> {
  return new Promise((resolve, reject) => {
    let seen = "";
    const read = (text: string): void => {
      seen += text;
      const end = seen.indexOf("\n");
      if (end < 0 && seen.length < 1000) return;
      stdout.off("data", read);
      const line = (end < 0 ? seen : seen.slice(0, end)).trim();
      if (/^[1-9]\d{0,4}$/.test(line) && Number(line) < 65536) {
        if (seen.length > end + 1) emit({ event: "print", text: seen.slice(end + 1) });
        resolve(Number(line));
        return;
      }
      const printed = line.length > 200 ? `a line of ${line.length} characters` : JSON.stringify(line);
      reject(
        new CairnError({
          code,
          message: `${who} printed ${printed} in place of its port`,
          hint: "A Pulumi plugin's first line on standard output must be the port that it listens on.",
        }),
      );
    };
    stdout.setEncoding("utf8").on("data", read);
  });
}

/** How long a plugin or a language host may take to start. */
export function startSeconds(): number {
  const seconds = Number(process.env.CAIRN_PLUGIN_TIMEOUT);
  return seconds > 0 ? seconds : 30;
}
