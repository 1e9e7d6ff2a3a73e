/** The runtimes' errors for code that does not parse or an import that does not resolve, as problems. */

import { readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { messageOf, type Problem } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { problemsOfThrown } from "../sdk/failure.ts";
import { showFile } from "../sdk/place.ts";
import { PROVIDERS_PREFIX, servedExports } from "./modules.ts";

/** Bun's `BuildMessage` and `ResolveMessage`. */
interface LoaderMessage {
  name?: string;
  message?: string;
  specifier?: string;
  referrer?: string;
  position?: { file?: string; line?: number; column?: number } | null;
  errors?: LoaderMessage[];
}

const DENO_PLACE = /\s+at (file:\/\/\S+?):(\d+):(\d+)/;
const DENO_UNRESOLVED =
  /(?:unprepared module: |Cannot find module ')(file:[^\s',]+).*?imported from:? '?(file:[^\s']+)/;
const MISSING_MEMBER =
  /(?:^|^undefined is not a constructor \(evaluating 'new )(\w+)\.(\w+)(?: is not a (?:function|constructor)|[('])/;
const MISSING_EXPORT =
  /Export named '(?<name>.+?)' not found in module '(?<from>.+?)'|module '(?<from>.+?)' does not provide an export named '(?<name>.+?)'/;

/** Anything that loading or running a user's module threw. `packages` are the names of the project's providers. */
export function problemsOfLoad(error: unknown, root: string, packages: string[]): Problem[] {
  const thrown: LoaderMessage = Object(error);
  const first = Array.isArray(thrown.errors) && thrown.errors[0]?.name?.endsWith("Message") ? thrown.errors[0] : thrown;
  if (first.name === "BuildMessage") {
    const { file, line, column } = first.position ?? {};
    return [
      {
        code: "syntax_error",
        message: `syntax error: ${first.message}`,
        at: file && `${showFile(file, root)}:${line}:${column}`,
      },
    ];
  }
  if (first.name === "ResolveMessage") return [unresolved(first.specifier ?? "", placeOfImport(first, root), packages)];
  const text = stripVTControlCharacters(messageOf(error));
  const [, file, line, column] = DENO_PLACE.exec(text) ?? [];
  const problems = problemsOfThrown(error, root);
  const at = file ? `${showFile(file, root)}:${line}:${column}` : problems[0]?.at;
  const { name, from } = (error instanceof SyntaxError && MISSING_EXPORT.exec(text)?.groups) || {};
  if (name && from) {
    const message = `${from.startsWith("/") ? showFile(from, root) : from} has no export ${JSON.stringify(name)}`;
    return [{ code: "import_failed", message, at, hint: didYouMean(name, servedExports(from)) }];
  }
  const [, namespace = "", member] = (error instanceof TypeError && MISSING_MEMBER.exec(text)) || [];
  const served = /^(cairn|pulumi)$/.test(namespace)
    ? "cairn"
    : namespace === "builtin"
      ? "cairn/builtin"
      : PROVIDERS_PREFIX + namespace;
  const members = member ? servedExports(served) : [];
  if (member && members.length > 0 && !members.includes(member)) {
    // Pulumi's packages repeat the provider's name in some classes: RandomPassword.
    const hint = didYouMean(member, members) ?? didYouMean(member.slice(namespace.length), members);
    if (hint)
      return [{ code: "import_failed", message: `${served} has no export ${JSON.stringify(member)}`, at, hint }];
  }
  const [, wanted, referrer] = DENO_UNRESOLVED.exec(text) ?? [];
  if (wanted && referrer) {
    const specifier = specifierOf(fileURLToPath(wanted), fileURLToPath(referrer));
    return [unresolved(specifier, placeOfImport({ referrer, specifier }, root), packages)];
  }
  const missing = /^Module not found "(file:[^"]+)"/.exec(text)?.[1];
  if (missing && file) return [unresolved(specifierOf(fileURLToPath(missing), fileURLToPath(file)), at, packages)];
  const syntax = file && /^SyntaxError: (.*)/.exec(text)?.[1];
  return syntax ? [{ code: "syntax_error", message: `syntax error: ${syntax}`, at }] : problems;
}

/** Deno gives any name that it can't resolve as a path beside the importing file. */
function specifierOf(wanted: string, referrer: string): string {
  const name = relative(dirname(referrer), wanted);
  return new RegExp(`["']${RegExp.escape(name)}["']`).test(readFileSync(referrer, "utf8")) ? name : `./${name}`;
}

/** The runtimes name the importing file, but not the line. */
function placeOfImport({ referrer, specifier = "" }: LoaderMessage, root: string): string | undefined {
  const file = referrer && showFile(referrer, root);
  if (!file) return undefined;
  const lines = readFileSync(resolve(root, file), "utf8").split("\n");
  const columnIn = (text: string): number =>
    Math.max(text.indexOf(`"${specifier}"`), text.indexOf(`'${specifier}'`)) + 1;
  const line = lines.findIndex((text) => columnIn(text) > 0);
  return line < 0 ? file : `${file}:${line + 1}:${columnIn(lines[line] ?? "")}`;
}

function unresolved(specifier: string, at: string | undefined, packages: string[]): Problem {
  if (specifier.startsWith(PROVIDERS_PREFIX)) {
    const pkg = specifier.slice(PROVIDERS_PREFIX.length);
    const hint =
      didYouMean(pkg, packages) ?? `Add it with cairn provider add, such as: cairn provider add hashicorp/${pkg}`;
    return {
      code: "provider_missing",
      message: `the project file has no provider named ${JSON.stringify(pkg)}`,
      at,
      hint,
    };
  }
  const problem: Problem = {
    code: "import_failed",
    message: `cannot find the module ${JSON.stringify(specifier)}`,
    at,
  };
  if (specifier.startsWith("cairn/"))
    return {
      ...problem,
      hint: "Cairn serves cairn, cairn/builtin, cairn/hcl, cairn/policy, cairn/provider, cairn/yaml, cairn/providers/<name> and cairn/modules/<name>.",
    };
  if (specifier.startsWith("@pulumi/pulumi/"))
    return { ...problem, hint: "The embedded SDK has no such file. Run with --sdk installed." };
  return /^[./]|\.\w+$/.test(specifier)
    ? problem
    : { ...problem, hint: "Install the project's packages first, as with npm install." };
}
