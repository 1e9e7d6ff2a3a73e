import { runProgram } from "./program.ts";
import { directories, writeFiles } from "./project.ts";

/** One line, so that a program's own first line is line 2 of index.ts. */
const PRELUDE = [
  'import * as cairn from "cairn";',
  'class Thing extends cairn.CustomResource { constructor(name, inputs = {}, opts = {}) { super("demo:index:Thing", name, { made: undefined, ...inputs }, opts); } }',
  'class Group extends cairn.ComponentResource { constructor(name, opts = {}, args = {}) { super("demo:index:Group", name, args, opts); } }',
].join(" ");

/**
 * A runner of programs given as text, which have `cairn`, `Thing` and `Group` in scope. It takes the options of
 * `runProgram`, and `files`. Call it at the top of the file.
 */
export function inlinePrograms() {
  const directory = directories();
  return (code, { files, ...options } = {}) => {
    const root = directory();
    writeFiles(root, { "index.ts": `${PRELUDE}\n${code.trim()}`, ...files });
    return runProgram(root, options);
  };
}

/** The names in a list of URNs, sorted. */
export const names = (urns) => urns?.map((urn) => urn.split("::").at(-1)).sort();
