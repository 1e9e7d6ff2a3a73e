/**
 * Runs what the README and the manual show. Each page is read top to bottom, in a directory that starts empty.
 * Words after the language of a fenced block say what to do with it:
 *
 * - `file=PATH` writes it to that file.
 * - `run` runs it with `bash -e`. It must exit with 0, or with `exit=N`. `example=NAME` first moves to a copy of an example.
 * - `output` lists lines that the last run printed, in that order. `…` stands for any text.
 *
 * What needs a cloud, another tool or a crash can't be run here. Its commands and options are checked to exist.
 */
import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globalsFor } from "../../lib/cli/parse.ts";
import { route, spellings } from "../../lib/cli/route.ts";
import { commandTables, PAGE } from "../../scripts/generate-docs.ts";
import { executable, projects, putOnPath } from "../support/project.ts";
import { pluginPath, root, suiteNeeding } from "../support/tools.ts";

const project = projects();
const pages = [...readdirSync(root), ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));

const FENCED = /^( *)(`{3,})\S* ?(.*)\n([\s\S]*?)^\1\2$/gm;

function blocksOf(text) {
  return [...text.matchAll(FENCED)].map(([, margin, , words, body]) => ({
    body: body.replace(new RegExp(`^${margin}`, "gm"), ""),
    marks: Object.fromEntries(words.split(" ").map((word) => [...word.split("="), true].slice(0, 2))),
  }));
}

function firstMissing(shown, printed) {
  const squeezed = (line) => line.trim().replace(/\s+/g, " ");
  let rest = printed.split("\n").map(squeezed);
  return shown.split("\n").find((line) => {
    if (/^\s*…?\s*$/.test(line)) return false;
    const pattern = new RegExp(squeezed(line).split("…").map(RegExp.escape).join(".*"));
    const at = rest.findIndex((candidate) => pattern.test(candidate));
    rest = rest.slice(at + 1);
    return at < 0;
  });
}

async function follow(blocks) {
  // Only the executable can bundle and run tests, also when the suite runs under Deno.
  const needsBun = blocks.some(({ body, marks }) => marks.run && /cairn (bundle|test)\b/.test(body));
  const start = (files) => putOnPath(project(files), needsBun ? [executable] : undefined);
  let place = start({ "cairn.yaml": null });
  let printed = "";
  for (const { body, marks } of blocks) {
    if (marks.example) place = start(marks.example);
    if (marks.file) place.write({ [marks.file]: body });
    if (marks.output) expect(firstMissing(body, printed), `it printed:\n${printed}`).toBeUndefined();
    if (!marks.run) continue;
    const { code, stdout } = await place.run(["-ec", `exec 2>&1\n${body}`], { command: ["bash"] });
    printed = stdout;
    expect(code, `${body}\n${printed}`).toBe(Number(marks.exit ?? 0));
  }
}

suiteNeeding([pluginPath], "the commands and programs in the manual", () => {
  const runnable = pages.filter(({ text }) => blocksOf(text).some(({ marks }) => marks.run));
  test("the README is among the pages that are run", () =>
    expect(runnable.map(({ path }) => path)).toContain("README.md"));
  for (const { path, text } of runnable) test(`${path} does what it says`, () => follow(blocksOf(text)), 300_000);
});

const anchorsOf = (text) =>
  [...text.replace(FENCED, "").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link leads to a file, and to a heading if it names one", () => {
  const broken = pages.flatMap(({ path, text }) =>
    [...text.replace(FENCED, "").matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, target, anchor]) => {
        const file = join(root, target ? join(dirname(path), target) : path);
        return !existsSync(file) || (anchor && !anchorsOf(readFileSync(file, "utf8")).includes(anchor));
      })
      .map(([link]) => `${path}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("every cairn command that a page shows or mentions exists, with its options", async () => {
  const shown = pages.flatMap(({ path, text }) => {
    const scripts = [...text.matchAll(/^```sh.*\n([\s\S]*?)^```/gm)].map(([, body]) => body).join("");
    const lines = [
      ...(scripts.match(/(?<=(?:^|[|(] ?|exec )cairn )[^\n|#>)]+/gm) ?? []),
      ...(text.replace(FENCED, "").match(/(?<=`cairn )[^`|>]+/g) ?? []),
    ];
    return lines.filter((line) => !/^[A-Z]/.test(line)).map((line) => ({ path, words: line.trim().split(/\s+/) }));
  });
  expect(shown.length).toBeGreaterThan(100);
  for (const { path, words } of shown) {
    const found = route(words);
    if (found.to !== "command") continue;
    const command = await found.entry.load();
    if (command.passThrough) continue;
    const known = [...(command.options ?? []), ...globalsFor(command)].flatMap(({ flags }) => spellings(flags));
    const unknown = words.filter((word) => /^--?[a-z]/i.test(word) && !known.includes(word.split("=")[0]));
    expect(unknown, `${path}: cairn ${words.join(" ")}`).toEqual([]);
  }
});

test("the tables of commands are what scripts/generate-docs.ts makes of their definitions", async () => {
  const text = readFileSync(PAGE, "utf8");
  for (const [name, rows] of Object.entries(await commandTables())) {
    const [lines] = new RegExp(`(?<=<!-- generated: ${name} -->\n\n)(\\|.*\n)*`).exec(text);
    const cells = (line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim());
    expect(lines.trimEnd().split("\n").toSpliced(1, 1).map(cells)).toEqual(rows);
  }
});

test("every variable of Cairn's own that it reads is in the table of variables", () => {
  const sources = [...new Bun.Glob("lib/**/*.ts").scanSync(root)].map((path) => readFileSync(join(root, path), "utf8"));
  const names = new Set(sources.join("").match(/(?<=env\.|["`])CAIRN_[A-Z_]*[A-Z]\b/g));
  expect([...names]).toContain("CAIRN_HOME");
  const page = readFileSync(PAGE, "utf8");
  expect([...names].filter((name) => name !== "CAIRN_CHILD" && !page.includes(`\`${name}\``))).toEqual([]);
});
