// The ways in which a secret turns up in other text. No two URL or JSON encoders escape the same characters, so a
// search undoes the escapes in the text, and needs no list of encoders. Base64 and hex have one spelling each, so
// there the secret is encoded instead.
import type { Span } from "./substrings.ts";

/** A kind of escape, and how to read one. */
interface Escapes {
  /** Text without this character has none. */
  sign: string;
  pattern: RegExp;
  read(escaped: string): string;
}

const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v", a: "\x07" };
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** URLs and forms. Only whole UTF-8 characters are read, since some encoders leave a `%` as it is. */
const PERCENT: Escapes = {
  sign: "%",
  pattern: /%[0-7][\da-f]|%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/gi,
  read: (escaped) => Buffer.from(escaped.replaceAll("%", ""), "hex").toString(),
};

/** JSON, Go's `%q`, Python's `repr`, and shell words. */
const BACKSLASH: Escapes = {
  sign: "\\",
  pattern: /\\(?:u[\da-fA-F]{4}|U00[\da-fA-F]{6}|x[\da-fA-F]{2}|[nrtbfva]|[ -/:-@[-`{-~])/g,
  read: (escaped) =>
    escaped.length > 2
      ? character(Number.parseInt(escaped.slice(2), 16), escaped)
      : (CONTROLS[escaped.charAt(1)] ?? escaped.charAt(1)),
};

/** XML and HTML. */
const ENTITY: Escapes = {
  sign: "&",
  pattern: /&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});/g,
  read: (escaped) =>
    ENTITIES[escaped.slice(1, -1)] ?? character(Number(escaped.slice(2, -1).replace("x", "0x")), escaped),
};

/** The line breaks that `base64` and PEM put into long base64. */
const WRAPPING: Escapes = { sign: "\n", pattern: /\r?\n(?<=[\w+/-]{60}\r?\n)[ \t]*/g, read: () => "" };

const KINDS = [PERCENT, BACKSLASH, ENTITY, WRAPPING];
/** Enough for a URL in JSON that an error message quotes. */
const DEEPEST = 3;
/** A secret that is longer is not looked for inside the base64 of other text. */
const LONGEST_EMBEDDED = 16_384;

/** What `find` finds in the text, as it stands and with its escapes undone. The spans are in no order, and may overlap. */
export function findEscaped(text: string, find: (text: string) => Span[], depth = DEEPEST): Span[] {
  let spans = find(text);
  if (depth === 0) return spans;
  for (const kind of KINDS) {
    const plain = text.includes(kind.sign) ? undone(text, kind) : text;
    if (plain.length === text.length) continue;
    const inner = findEscaped(plain, find, depth - 1);
    if (inner.length > 0) spans = spans.concat(placesBefore(inner, text, kind));
  }
  return spans;
}

/** The spellings of a secret that {@link findEscaped} may meet, the secret itself among them. */
export function spellings(secret: string): string[] {
  const forms = new Set([secret, secret.trim()]);
  if (secret.length > LONGEST_EMBEDDED) return [...forms];
  // A form writes a space as `+`. An encoder that leaves `%` alone makes the secret's own `%41` look like an escape.
  for (const form of [...forms]) forms.add(form.replaceAll(" ", "+"));
  if (secret.includes("%")) for (const form of [...forms]) forms.add(undone(form, PERCENT));
  // Bytes that are escaped one by one read back as Latin-1.
  if (Buffer.byteLength(secret) > secret.length) forms.add(Buffer.from(secret).toString("latin1"));
  if (secret.includes("'"))
    forms.add(secret.replaceAll("'", "''")).add(secret.replaceAll("'", `'"'"'`)).add(secret.replaceAll("'", "'\\''"));
  return [...forms];
}

/** A secret in base64 of both alphabets, alone or inside longer text, and in hex. */
export function binaryForms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const base64 = [bytes.toString("base64").replace(/=+$/, "")];
  if (secret.length > LONGEST_EMBEDDED) return base64;
  // Credentials often travel as the base64 of JSON, or of a URL.
  for (const text of inJsonAndUrls(secret)) base64.push(...base64Inside(text));
  const urlSafe = base64
    .filter((form) => /[+/]/.test(form))
    .map((form) => form.replaceAll("+", "-").replaceAll("/", "_"));
  const hex = bytes.toString("hex");
  return [...base64, ...urlSafe, hex, hex.toUpperCase()];
}

/** The secret itself, and as the common encoders write it. */
function inJsonAndUrls(secret: string): Iterable<string> {
  if (/^[\w.-]*$/.test(secret)) return [secret];
  const json = JSON.stringify(secret).slice(1, -1);
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const [goJson, pythonJson] = [json.replace(/[<>&]/g, escaped), json.replace(/[^ -~]/g, escaped)];
  const url = secret.length <= 256 && secret.isWellFormed() ? encodeURIComponent(secret) : secret;
  return new Set([secret, json, goJson, pythonJson, url]);
}

/** What a text becomes inside the base64 of a longer one, as in a Basic header, at each of the three alignments. */
function base64Inside(text: string): string[] {
  return [0, 1, 2].map((shift) => {
    const bytes = Buffer.from(" ".repeat(shift) + text);
    return bytes.toString("base64").slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}

function undone(text: string, { pattern, read }: Escapes): string {
  return text.replace(pattern, read);
}

function character(codePoint: number, otherwise: string): string {
  return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : otherwise;
}

/** Spans of the text with its escapes undone, as spans of the text itself. */
function placesBefore(spans: Span[], text: string, { pattern, read }: Escapes): Span[] {
  const shifts = new Map<number, number>();
  const escapes = text.matchAll(pattern);
  let [next, shift] = [escapes.next().value, 0];
  for (const place of [...new Set(spans.flat())].sort((a, b) => a - b)) {
    for (; next && next.index - shift < place; next = escapes.next().value) {
      shift += next[0].length - read(next[0]).length;
    }
    shifts.set(place, shift);
  }
  return spans.map(([start, end]) => [start + (shifts.get(start) ?? 0), end + (shifts.get(end) ?? 0)]);
}
