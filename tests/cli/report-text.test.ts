import { expect, test } from "bun:test";
import { planMarkdown } from "../../lib/cli/report-markdown.ts";
import { planText, resultText } from "../../lib/cli/report-text.ts";
import { forTerminal, unpainted } from "../../lib/cli/text.ts";
import { change, edit, report, urn } from "./reports.ts";

const many = (count, action, more) => Array.from({ length: count }, (_, index) => change(`f${index}`, action, more));

test("a plan says all that it holds, with changes under their components", () => {
  const [site, web] = [urn("site", "my:index:Site"), urn("web", "my:index:Web")];
  const plan = report(
    [
      change("page", "replace", {
        parent: web,
        order: "delete-first",
        diff: [edit(["path"], "a", "b", { forcesReplace: true })],
      }),
      change("new", "create", { diff: [edit(["tags"], null, { team: "ops" })] }),
      change("old", "delete"),
      change("later", "deferred", { parent: site, reason: "its provider's host is unknown" }),
      change("left-out", "skipped", { reason: "excluded" }),
    ],
    {
      parents: { [web]: site },
      drift: [
        change("lost", "delete"),
        change("page", "update", { diff: [edit(["path"], "c", "a")] }),
        change("edited", "update", { diff: [edit(["mode"], "0600", "0644")] }),
      ],
      skippedCallbacks: [{ at: "index.ts:4:9", waitedOn: [urn("page")] }],
      interrupted: [{ urn: urn("half") }],
      renames: [{ from: urn("old"), to: urn("new"), aliases: 'aliases: [{ name: "old" }]' }],
      outputDiff: [edit(["key"], null, "[secret]")],
    },
  );
  expect(unpainted(planText(plan))).toBe(`Plan for site/dev

Changed outside Cairn:
- gone builtin.File "lost"
~ changed builtin.File "page"
    ~ path: "c" → "a"

Read differently, with no effect on this plan:
  builtin.File "edited" (--full shows how)

Changes:
+ create builtin.File "new"
    + tags: { team: "ops" }
- delete builtin.File "old"
  my.Site "site"
  │ ? deferred builtin.File "later" (its provider's host is unknown)
  │   my.Web "web"
  │   │ ± replace builtin.File "page" (the old one is deleted first)
  │   │     ~ path: "a" → "b"  (forces replacement)

Skipped:
  skipped builtin.File "left-out" (excluded)

Callbacks skipped for want of a value; what they declare comes in a later round:
? a callback at index.ts:4:9, waiting on builtin.File "page"

Interrupted creates, whose objects may exist; "cairn recover" resolves them:
! builtin.File "half"

Possible renames:
  builtin.File "old" → builtin.File "new" looks like a rename. To keep the object, give it the option
    aliases: [{ name: "old" }]

Outputs:
+ key: [secret]

Plan: 1 to create, 1 to replace, 1 to delete, 1 deferred, 1 skipped.`);
});

test("a plan that failed never reads as having no changes", () => {
  expect(unpainted(planText(report([])))).toContain("No changes.");
  expect(planText(report([], { ok: false }))).toBe("");
  expect(unpainted(planText(report(many(1, "create"), { ok: false })))).toEndWith("incomplete: 1 to create.");
});

test("a provider instance that the program declares is listed, whatever its name", () => {
  const instance = { type: "pulumi:providers:aws", kind: "provider" };
  const records = ["default", "default_6_1_0", "default_eu"].map((name) => change(name, "create", instance));
  expect(unpainted(planText(report([], { records }))).match(/^\+ .*/gm)).toEqual([
    '+ create aws.Provider "default_eu"',
  ]);
});

test("many skipped resources are folded", () => {
  const plan = report(many(500, "skipped", { reason: "not targeted" }));
  expect(unpainted(planText(plan))).toContain('"f10" (not targeted)\n  … 497 more');
  expect(planText(plan, true)).toContain('"f499"');
});

test("a chain of 20,000 parents, and a loop of them, are shown whole", () => {
  const chain = many(20_000, "create").map((item, index) => ({ ...item, parent: urn(`f${(index + 1) % 20_000}`) }));
  expect(unpainted(planText(report(chain))).match(/\+ create/g)).toHaveLength(20_000);
}, 20_000);

test("a result names what did not happen", () => {
  const changes = [change("a", "create"), change("b", "failed"), change("c", "skipped", { reason: "b failed" })];
  const text = unpainted(resultText(report(changes, { ok: false })));
  expect(text).toContain('skipped builtin.File "c" (b failed)');
  expect(text).toEndWith("Not finished: 1 created, 1 skipped, 1 failed.");
});

test("names and values can neither drive the terminal nor forge a line", () => {
  const evil = "\x1b[2J\x9b1A\r\n- delete\u202e";
  const plan = report([change(evil, "create", { reason: evil, diff: [edit([evil], null, { [evil]: evil })] })]);
  const text = forTerminal(planText(plan), false);
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(text).not.toMatch(/^- delete/m);
});

test("Markdown keeps names and values as text", () => {
  const plan = report([change("```\n<b>", "create", { diff: [edit(["a"], null, "````\n@all\n")] })], {
    stack: "<i>_x_",
  });
  const markdown = planMarkdown(plan);
  expect(markdown).toStartWith("### Plan for site/&#60;i&#62;&#95;x&#95;");
  expect(markdown.match(/^`+/gm)).toEqual(["`````", "`````"]);
});

test("Markdown fits a comment, says what it cut, and keeps the warnings", () => {
  const unlike = many(9000, "create").map((item, index) => ({ ...item, diff: [edit([`key${index}`], null, 1)] }));
  const markdown = planMarkdown(report(unlike, { interrupted: [{ urn: urn("half") }] }));
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toMatch(/\d more lines did not fit/);
  expect(markdown).toContain('"half"');
});

test("a manifest's change is not shown again in the object that the server makes of it", () => {
  const diff = [
    edit(["manifest", "ports", 0], { port: 80 }, null),
    edit(["manifest", "target"], 8080, "https"),
    edit(["manifest", "replicas"], 2, 3),
    edit(["object", "ports", 0], { port: 80, protocol: "TCP" }, null),
    edit(["object", "target"], "8080", "https"),
    edit(["object", "replicas"], 5, 3),
  ];
  const text = unpainted(planText(report([change("web", "update", { diff })])));
  expect(text.match(/object\..*/g)).toEqual(["object.replicas: 5 → 3"]);
});
