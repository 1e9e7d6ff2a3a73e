import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { readBounded, TooLarge } from "../os/bounded-read.ts";

/** How a file was saved, so that an edit can save it the same way. */
interface TextStyle {
  encoding: "utf-8" | "utf-16le" | "utf-16be";
  bom: boolean;
  crlf: boolean;
}

/** A file's text with no byte order mark and with `\n` line ends. */
export interface TextFile {
  /** The file as messages name it. */
  name: string;
  text: string;
  style: TextStyle;
}

export const PLAIN_STYLE: TextStyle = { encoding: "utf-8", bom: false, crlf: false };

/**
 * Reads UTF-8 or UTF-16, with any line ends. Undefined if there is no such file.
 * @throws `unreadable_file`, `file_too_large`, `invalid_encoding`
 */
export function readTextFile(path: string, name: string, maxBytes: number): TextFile | undefined {
  const bytes = readBytes(path, name, maxBytes);
  return bytes && decodeText(bytes, name);
}

/** Like {@link readTextFile}, but each line ends as it was saved. */
export function readExactText(path: string, name: string, maxBytes: number): string | undefined {
  const bytes = readBytes(path, name, maxBytes);
  if (!bytes) return undefined;
  const { text, style } = decodeText(bytes, name);
  return style.crlf ? new TextDecoder(style.encoding).decode(bytes) : text;
}

function readBytes(path: string, name: string, maxBytes: number): Buffer | undefined {
  try {
    return readBounded(path, maxBytes);
  } catch (error) {
    if (error instanceof TooLarge) {
      const message = `${name} is larger than the limit of ${error.maxBytes / 2 ** 20} MB for such a file`;
      throw new CairnError({ code: "file_too_large", message });
    }
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    const cause = codeOf(error) === "EISDIR" ? "it is a directory" : messageOf(error);
    throw new CairnError({ code: "unreadable_file", message: `cannot read ${name}: ${cause}` });
  }
}

/** @throws `invalid_encoding` */
export function decodeText(bytes: Uint8Array, name: string): TextFile {
  const encoding = encodingOf(bytes);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const lossy = new TextDecoder(encoding).decode(bytes);
    throw new CairnError({
      code: "invalid_encoding",
      message: `${name} is not valid ${encoding.toUpperCase()} text`,
      at: placeOf({ name, text: lossy }, Math.max(0, lossy.indexOf("\ufffd"))),
      hint: "Save the file as UTF-8.",
    });
  }
  const bom = text.startsWith("\ufeff");
  const style = { encoding, bom, crlf: text.includes("\r\n") };
  return { name, text: text.slice(bom ? 1 : 0).replace(/\r\n?/g, "\n"), style };
}

/** Without a byte order mark, UTF-16 shows in the zero byte of the first character, which is ASCII. */
function encodingOf([first, second]: Uint8Array): TextStyle["encoding"] {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

/** The inverse of {@link decodeText}. */
export function encodeText(text: string, style: TextStyle): Buffer {
  const full = (style.bom ? "\ufeff" : "") + (style.crlf ? text.replaceAll("\n", "\r\n") : text);
  if (style.encoding === "utf-8") return Buffer.from(full);
  const bytes = Buffer.from(full, "utf16le");
  return style.encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** `cairn.yaml:3:7` for an offset in the text. */
export function placeOf(file: Pick<TextFile, "name" | "text">, offset: number): string {
  let line = 1;
  let start = 0;
  for (let end = file.text.indexOf("\n"); end >= 0 && end < offset; end = file.text.indexOf("\n", start)) {
    line++;
    start = end + 1;
  }
  return `${file.name}:${line}:${offset - start + 1}`;
}
