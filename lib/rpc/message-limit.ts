import { CairnError } from "../model/errors.ts";

/** The largest message on any transport, in bytes, as in Pulumi. */
export const MESSAGE_LIMIT = 400 * 1024 * 1024;

/** @throws `message_too_large` */
export function checkSize(what: string, bytes: number): void {
  if (bytes > MESSAGE_LIMIT) throw tooLarge(what, bytes);
}

export function tooLarge(what: string, bytes?: number): CairnError {
  const size = bytes === undefined ? "" : `${Math.ceil(bytes / 2 ** 20)} MB, `;
  return new CairnError({
    code: "message_too_large",
    message: `${what} is ${size}over the limit of ${MESSAGE_LIMIT / 2 ** 20} MB`,
    hint: "Keep large content in a file, and pass its path or a FileAsset.",
  });
}
