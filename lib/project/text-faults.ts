// What goes wrong with files on their way through git, chat and word processors, and that a parser would misread or
// report as something else.
import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError } from "../model/errors.ts";
import { placeOf, type TextFile } from "./text-file.ts";

type Text = Pick<TextFile, "name" | "text">;

/** Characters that look like a space, or like nothing, and are not white space to a parser. */
export const FALSE_SPACE = /[\u00a0\u1680\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]/;

/** @throws the code, if git has left the markers of a conflict. */
export function refuseConflict(file: Text, code: ErrorCode): void {
  const marker = /^(?:<{7}|>{7})(?: .*)?$/m.exec(file.text);
  if (!marker) return;
  throw new CairnError({
    code,
    message: `${file.name} holds the markers of a merge conflict`,
    at: placeOf(file, marker.index),
    hint: "Keep one side, and remove the lines of <<<<<<<, ======= and >>>>>>>.",
  });
}

export function falseSpace(file: Text, offset: number, code: ErrorCode): CairnError {
  const point = file.text.charCodeAt(offset).toString(16).toUpperCase().padStart(4, "0");
  const kind = /^(00A0|202F)$/.test(point) ? "a no-break space" : "an unusual or invisible space";
  return new CairnError({
    code,
    message: `${file.name} has ${kind} (U+${point}) where a plain space belongs`,
    at: placeOf(file, offset),
    hint: "Text copied from a web page or a chat often has these. Type the spaces again.",
  });
}
