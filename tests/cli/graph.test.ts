import { expect, test } from "bun:test";
import { graphHtml } from "../../lib/cli/graph-html.ts";
import { layout } from "../../lib/cli/graph-layout.ts";
import { edgesOf, graphDot, graphMermaid } from "../../lib/cli/graph-text.ts";
import { change, edit, report, urn } from "./reports.ts";

const node = (name, needs = [], more = {}) => ({
  ...change(name, "create"),
  dependencies: needs.map((other) => urn(other)),
  ...more,
});
const EVIL = '"]; </script><img src=x>\n\\N&lt;`';

test("arrows lead to dependencies and parents", () => {
  const nodes = [node("a"), node("b", ["a", "absent"]), node("c", [], { parent: urn("b") })];
  expect(graphDot(nodes)).toContain("  n1 -> n0;\n  n2 -> n1 [style=dashed];\n}");
  expect(graphMermaid(nodes)).toContain("  n1 --> n0\n  n2 -.-> n1\n");
});

test("a name stays text in DOT and in Mermaid", () => {
  expect(graphDot([node(EVIL)])).toContain(String.raw`label="\"]; </script><img src=x>\\n\\N&amp;lt;`);
  expect(graphMermaid([node(EVIL)]).split("\n")[1]).toMatch(/^ {2}n0\["([\w ./()]|#\d+;|<br>)+"\]:::create$/);
});

test("names and values stay text in the page, which loads nothing", () => {
  const plan = report([change(EVIL, "create", { diff: [edit([EVIL], null, EVIL)] })], { stack: EVIL });
  const page = graphHtml([node(EVIL)], plan);
  expect(page).not.toContain("<img");
  expect(page.match(/<\/script>/g)).toHaveLength(1);
  expect(page).toContain("default-src 'none'");
  expect(page).not.toMatch(/https?:/);
});

test("no two boxes overlap, and each lies right of what it needs, in a chain of 50,000", () => {
  const nodes = Array.from({ length: 50_000 }, (_, index) => node(`n${index}`, [`n${(index | 1) + 1}`]));
  const edges = edgesOf(nodes);
  const cells = layout(nodes.length, edges);
  // The last two need a node that is not there.
  expect(edges).toHaveLength(49_998);
  expect(edges.every(({ from, to }) => cells[from].column > cells[to].column)).toBe(true);
  expect(new Set(cells.map(({ column, row }) => `${column} ${Math.floor(row)}`)).size).toBe(nodes.length);
}, 30_000);

test("the page's search goes by the whole name, the type and the action, and not by the stack", () => {
  const name = `Web${"-long".repeat(10)}`;
  const [, find] = graphHtml([node(name)], report([change(name, "create")])).match(/data-find="([^"]*)"/);
  expect(find).toStartWith(`${name.toLowerCase()} create · `);
  expect(find).not.toContain("urn:");
});
