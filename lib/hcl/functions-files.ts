import { posix } from "node:path";
import type { FunctionHost } from "./builtins.ts";
import { define, type FunctionTable, MARKED, onStrings, reject, textOf, wrongType } from "./define.ts";
import { evaluate } from "./evaluate.ts";
import { DIGESTS } from "./functions-crypto.ts";
import { utf8Text } from "./functions-encoding.ts";
import { parseGlob } from "./glob.ts";
import { parseTemplate } from "./parse.ts";
import { referencesIn } from "./references.ts";
import { isName } from "./scanner.ts";
import type { Scope } from "./scope.ts";
import { setValue } from "./set.ts";
import { fail, fromText, LimitError } from "./source.ts";
import type { Expression } from "./syntax.ts";
import { boolValue, isMapping, mark, stringValue, type Value } from "./value.ts";

/** How deep templates may render templates. */
const MAX_TEMPLATE_DEPTH = 64;

/** With no `.`, no needless `..` and no slash at the end. */
const clean = (path: string): string => posix.normalize(path).replace(/(?<=.)\/$/, "");

function expandHome(path: string, host: FunctionHost): string {
  if (!path.startsWith("~")) return path;
  return /^~(?:\/|$)/.test(path)
    ? clean(host.homeDirectory() + path.slice(1))
    : reject("another user's home directory can't be expanded");
}

function fileSet(directory: string, pattern: string, host: FunctionHost): Value {
  const segments = clean(pattern).replace(/^\//, "").split("/");
  const firstWild = segments.findIndex((segment) => /[*?[{\\]/.test(segment));
  const base = segments.splice(0, firstWild < 0 ? segments.length - 1 : firstWild).join("/");
  const { matches, depth } = parseGlob(segments.join("/"));
  const files = host.listFiles(posix.join(directory, base), depth);
  return setValue(
    "string",
    files
      .filter(matches)
      .map((file) =>
        stringValue(posix.relative(host.absolutePath(directory), host.absolutePath(posix.join(directory, base, file)))),
      ),
  );
}

function templateFunctions(readText: (path: string) => string, functionNamed: Scope["function"]): FunctionTable {
  const parsed = new Map<string, { text: string; template: Expression }>();
  let depth = 0;

  function render(name: string, text: string, variables: Value): Value {
    if (!isMapping(variables)) wrongType("a map of variables", variables);
    for (const key of variables.entries.keys()) if (!isName(key)) reject(`"${key}" can't be the name of a variable`);
    if (depth === MAX_TEMPLATE_DEPTH)
      throw new LimitError(`templates render templates more than ${MAX_TEMPLATE_DEPTH} deep`);
    depth++;
    try {
      const earlier = parsed.get(name);
      const template = earlier?.text === text ? earlier.template : parseTemplate({ name, text });
      parsed.set(name, { text, template });
      for (const { root, range } of referencesIn(template)) {
        if (!variables.entries.has(root))
          fail(range, `the template is given no variable "${root}"`, 'For a plain "${", write "$${".');
      }
      const resolve: Scope["resolve"] = ({ root }) => ({ value: variables.entries.get(root) as Value, used: 0 });
      return mark(evaluate(template, { resolve, function: functionNamed }), variables.marks);
    } finally {
      depth--;
    }
  }

  return {
    templatefile: define(
      ["string", "dynamic"],
      "dynamic",
      (path, variables) => render(textOf(path), readText(textOf(path)), variables),
      { nullable: true },
    ),
    templatestring: define(
      ["string", MARKED],
      "dynamic",
      (text, variables) => fromText(() => render("template", textOf(text), variables)),
      { nullable: true },
    ),
  };
}

/** `functionNamed` gives the functions that templates may call. */
export function fileFunctions(host: FunctionHost, functionNamed: Scope["function"]): FunctionTable {
  const read = (path: string): Uint8Array =>
    host.readFile(expandHome(path, host)) ?? reject(`there is no file "${path}"`);
  const readText = (path: string): string =>
    utf8Text(read(path), `"${path}" is not UTF-8: save it as UTF-8, or read it with filebase64`);
  return {
    ...Object.fromEntries(
      Object.entries(DIGESTS).map(([name, digest]) => [`file${name}`, onStrings((path) => digest(read(path)))]),
    ),
    ...templateFunctions(readText, functionNamed),
    abspath: onStrings((path) => host.absolutePath(path)),
    basename: onStrings((path) => (path === "" ? "." : posix.basename(path) || "/")),
    dirname: onStrings((path) => clean(path.slice(0, path.lastIndexOf("/") + 1))),
    file: onStrings(readText),
    filebase64: onStrings((path) => Buffer.from(read(path)).toString("base64")),
    fileexists: define(["string"], "bool", (path) => {
      const kind = host.fileKind(expandHome(textOf(path), host));
      return kind === "other" ? reject(`"${textOf(path)}" is not a regular file`) : boolValue(kind === "file");
    }),
    fileset: define(["string", "string"], ["set", "string"], (path, pattern) =>
      fileSet(textOf(path), textOf(pattern), host),
    ),
    pathexpand: onStrings((path) => expandHome(path, host)),
  };
}
