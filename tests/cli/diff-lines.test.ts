import { expect, test } from "bun:test";
import fc from "fast-check";
import { diffLines } from "../../lib/cli/diff-lines.ts";
import { linesText } from "../../lib/cli/line.ts";
import { unpainted } from "../../lib/cli/text.ts";
import { identical } from "../../lib/model/equality.ts";
import { edit } from "./reports.ts";

const shown = (before, after, full = false) =>
  unpainted(linesText(diffLines([edit(["content"], before, after)], "", full))).split("\n");
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index}`);

test("a short value changes on one line", () => {
  expect(shown("a", "[unknown]")).toEqual(['~ content: "a" → [unknown]']);
  expect(shown("a\nb\n", "[unknown]")).toEqual(["~ content: (2 lines) → [unknown]"]);
  expect(shown("1", 1)).toEqual(['~ content: "1" → 1']);
});

test("long text changes line by line, with the rest folded", () => {
  const before = numbered(20);
  expect(shown(`${before.join("\n")}\n`, `${before.with(10, "new").join("\n")}\n`)).toEqual([
    "~ content: |",
    "      … 8 unchanged lines",
    "      line 8",
    "      line 9",
    "    - line 10",
    "    + new",
    "      line 11",
    "      line 12",
    "      … 7 unchanged lines",
  ]);
});

test("a JSON string changes by key", () => {
  const policy = (...Action) => JSON.stringify({ Version: 1, Statement: [{ Effect: "Allow", Action }] });
  expect(shown(policy("get", "list"), policy("put", "get", "list"))).toEqual([
    "~ content: (JSON)",
    '    + Statement[0].Action[0]: "put"',
    "      … 4 unchanged",
  ]);
});

test("a long JSON string that comes or goes is shown by key, and not cut", () => {
  const text = JSON.stringify({ Statement: numbered(30), Action: "*" });
  expect([shown(null, text).at(0), shown(null, text).at(-2)]).toEqual(["+ content: (JSON) {", '+   Action: "*"']);
  expect(shown(null, text, true)).toEqual([`+ content: ${JSON.stringify(text)}`]);
});

test("JSON that differs only in layout, or in digits that a double drops, is shown as text", () => {
  expect(shown('{"a":1}', '{"a": 1}')).toEqual([String.raw`~ content: "{\"a\":1}" → "{\"a\": 1}"`]);
  expect(shown("[1,12345678901234567890]", "[2,12345678901234567891]")[0]).toContain("567891");
});

test("a long line is shown where it differs", () => {
  const long = "x".repeat(5000);
  const [from, to] = shown(`${long}old${long}`, `${long}new${long}`);
  expect(from).toContain("xold");
  expect(to).toContain("xnew");
  expect(to.length).toBeLessThan(300);
  expect(shown(`a\n${long}old`, `a\n${long}new`).at(-1)).toEndWith("xnew");
});

test("a long new value is folded, and says so, unless all is asked for", () => {
  const text = numbered(1000).join("\n");
  expect(shown(null, text).at(-1)).toBe("+   … 961 more lines (--full shows all)");
  expect(shown(null, text, true)).toHaveLength(1001);
});

test("texts with nothing in common are compared in bounded time", () => {
  const lines = numbered(200_000);
  expect(shown(lines.join("\n"), lines.join("!\n")).at(-1)).toContain("more lines");
}, 20_000);

test("the lines of a text diff give back both texts", () => {
  const text = fc
    .array(fc.constantFrom("a", "b", "", "c d"), { maxLength: 12 })
    .map((lines) => ["x", "y", ...lines, "z"]);
  fc.assert(
    fc.property(text, text, (before, after) => {
      fc.pre(before.join() !== after.join());
      const lines = diffLines([edit(["t"], before.join("\n"), after.join("\n"))], "", true).slice(1);
      expect(lines.filter(({ sign }) => sign !== "+").map(({ text }) => text)).toEqual(before);
      expect(lines.filter(({ sign }) => sign !== "-").map(({ text }) => text)).toEqual(after);
    }),
    { seed: 1 },
  );
});

test("values that differ always show a changed line, and no control character", () => {
  const value = fc.jsonValue({ maxDepth: 3, stringUnit: "binary-ascii" }).map((item) => ({ item }));
  fc.assert(
    fc.property(value, value, fc.boolean(), (before, after, asText) => {
      fc.pre(!identical(before, after));
      const pair = asText ? [JSON.stringify(before), JSON.stringify(after)] : [before, after];
      const lines = diffLines([edit(["v"], ...pair)], "", false);
      expect(lines.some(({ sign, text }) => sign === "+" || sign === "-" || text.includes("→"))).toBe(true);
      for (const { text } of lines) expect(text).not.toMatch(/\p{Cc}/u);
    }),
    { seed: 2, numRuns: 500 },
  );
});
