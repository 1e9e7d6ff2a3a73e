import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../lib/model/sha256.ts";
import { actions, builtinProgram, projects } from "../support/project.ts";
import { root } from "../support/tools.ts";

setDefaultTimeout(120_000);
const newProject = projects();
const codes = ({ errors }) => errors.map(({ code }) => code);
const ONE_FILE = builtinProgram('new File("a", { path: "a", content: "a" });');

describe("a saved plan", () => {
  test("does what it holds, and exits 3 when another round remains", async () => {
    const project = newProject("rounds");
    await project.ok(["plan", "--out", "p", "-c", "hosts=1"]);
    expect(actions(await project.json(["up", "--plan", "p"], { code: 3 }))).toEqual({
      inventory: "create",
      "host-1": "deferred",
    });
    expect(project.exists("out")).toBe(false);
    expect(codes(await project.json(["up", "--plan", "p"], { code: 1 }))).toEqual(["plan_stale"]);
  });

  test("encrypts its secrets, brings its key to a stack with none, and can be reviewed", async () => {
    const project = newProject(
      builtinProgram(`new File("f", { path: "f", content: cairn.secret("correct horse") });`),
      {
        CAIRN_PASSPHRASE: "open",
      },
    );
    const planned = await project.json(["plan", "--out", "p"]);
    expect(project.read("p")).not.toMatch(/correct horse|Y29ycmVjdCBob3JzZQ/);
    expect(project.exists(".cairn")).toBe(false);
    expect(await project.json(["plan", "--show", "p"])).toEqual(planned);
    expect(JSON.stringify(planned)).not.toContain("correct horse");
    await project.ok(["up", "--plan", "p"], { code: 1, env: { CAIRN_PASSPHRASE: "wrong" } });
    await project.ok(["up", "--plan", "p"]);
    expect(project.read("f")).toBe("correct horse");
    await project.ok(["plan", "--detailed-exitcode"]);
  });

  test("is refused when it is damaged, newer, foreign, or the program gives another value", async () => {
    const project = newProject(
      builtinProgram(`new File("f", { path: "f", content: String(process.hrtime.bigint() + BigInt(Date.now())) });`),
    );
    await project.ok(["plan", "--out", "p"]);
    const saved = project.read("p");
    project.write({
      cut: saved.slice(0, -20),
      edited: saved.replace('"create"', '"delete"'),
      newer: saved.replace('"format":2', '"format":3'),
      "cairn.other.yaml": "",
    });
    const refusal = async (...args) => codes(await project.json(["up", "--plan", ...args], { code: 1 }))[0];
    expect([await refusal("cut"), await refusal("edited"), await refusal("index.ts")]).toEqual(
      Array(3).fill("plan_damaged"),
    );
    expect([await refusal("newer"), await refusal("p", "-s", "other"), await refusal("p")]).toEqual([
      "format_too_new",
      "plan_foreign",
      "plan_mismatch",
    ]);
    expect(project.exists("f")).toBe(false);
  });

  test.each([1, 2])("of format %d still applies", async (format) => {
    const project = newProject(ONE_FILE);
    await project.ok(["up", "--plan", join(root, `tests/fixtures/plan-${format}.plan`)]);
    expect(project.read("a")).toBe("a");
  });

  test("of format 1 that deletes first is stale, since it holds no order", async () => {
    const project = newProject(ONE_FILE);
    const [, body] = readFileSync(join(root, "tests/fixtures/plan-1.plan"), "utf8").split("\n");
    const document = JSON.parse(body);
    Object.assign(document.plain.plan.changes.at(-1), { action: "replace", order: "delete-first" });
    const text = JSON.stringify(document);
    project.write({ p: `${JSON.stringify({ cairn: "plan", format: 1, sha256: sha256(text) })}\n${text}\n` });
    expect(codes(await project.json(["up", "--plan", "p"], { code: 1 }))).toEqual(["plan_stale"]);
  });

  test("is not written over another file, or under one", async () => {
    const project = newProject(ONE_FILE);
    expect(codes(await project.json(["plan", "--out", "index.ts"], { code: 1 }))).toEqual(["unwritable_file"]);
    expect(codes(await project.json(["plan", "--out", "index.ts/p"], { code: 1 }))).toEqual(["unwritable_file"]);
  });

  test("can be a destroy", async () => {
    const project = newProject(ONE_FILE);
    await project.ok(["up", "--yes"]);
    await project.ok(["plan", "--destroy", "--out", "p"]);
    expect(actions(await project.json(["up", "--plan", "p"]))).toEqual({ a: "delete" });
    expect(project.exists("a")).toBe(false);
  });
});
