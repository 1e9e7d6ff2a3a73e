/** The patterns of `fileset`: `*`, `?`, `[a-z]`, `{a,b}`, and `**` as a whole segment for any number of directories. */
import { RE2JS } from "re2js";
import { reject } from "./define.ts";
import { compile } from "./regex.ts";
import { LimitError } from "./source.ts";

const MAX_ALTERNATIVES = 10_000;
/** A class, an escaped character, or any other character. */
const TOKEN = /\[(?:\\.|[^\]\\])+\]|\\.|./gsu;
const STARS_OR_TOKEN = new RegExp(String.raw`(?<=^|/)\*\*(?:/|$)|${TOKEN.source}`, TOKEN.flags);

interface Glob {
  /** The most segments that a matching path can have. */
  depth: number;
  matches(path: string): boolean;
}

/** @throws a `ValueError` for bad syntax. */
export function parseGlob(pattern: string): Glob {
  // Whether `**` is a whole segment can differ from one alternative to the next, so the braces go first.
  const alternatives = expandBraces(pattern);
  const regex = compile(`(?s)${alternatives.map(regexSource).join("|")}`);
  return { depth: Math.max(...alternatives.map(depthOf)), matches: (path) => regex.matches(path) };
}

function depthOf(alternative: string): number {
  const segments = alternative.split("/");
  return segments.includes("**") ? Infinity : segments.length;
}

/** `a.{b,c}` as `a.b` and `a.c`. */
function expandBraces(pattern: string): string[] {
  /** For each open brace, the texts that lead up to it, and those that its finished alternatives have made. */
  const open: { before: string[]; finished: string[] }[] = [];
  let texts = [""];
  for (const [token] of pattern.matchAll(TOKEN)) {
    const brace = open.at(-1);
    if (token === "{") open.push({ before: texts, finished: [] });
    else if (brace && (token === "," || token === "}")) {
      if (brace.finished.push(...texts) > MAX_ALTERNATIVES)
        throw new LimitError(`the pattern has more than ${MAX_ALTERNATIVES} alternatives`);
      texts = token === "," ? brace.before : brace.finished;
      if (token === "}") open.pop();
    } else texts = texts.map((text) => text + token);
  }
  return open.length === 0 ? texts : reject('the pattern has an unfinished "{"');
}

function regexSource(alternative: string): string {
  return alternative.replace(STARS_OR_TOKEN, (token) => {
    if (token.startsWith("**")) return token === "**" ? ".*" : "(?:.*/)?";
    if (token === "*" || token === "?") return token === "*" ? "[^/]*" : "[^/]";
    if (token === "[" || token === "\\") reject(`the pattern has an unfinished "${token}"`);
    return token.startsWith("[") ? token.replace(/^\[!/, "[^") : RE2JS.quote(token.replace(/^\\/, ""));
  });
}
