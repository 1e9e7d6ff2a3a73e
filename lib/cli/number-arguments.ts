import { usageError } from "./command.ts";

/** @throws `usage`, which says that the text is not `what`. */
export function parseWholeNumber(text: string, what: string, hint?: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw usageError(`${JSON.stringify(text)} is not ${what}`, hint);
}

/** @throws `usage` */
export function parseSerial(text: string): number {
  return parseWholeNumber(text, "a serial", "`cairn stack history` lists them.");
}
