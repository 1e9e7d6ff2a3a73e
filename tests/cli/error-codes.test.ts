import { expect, test } from "bun:test";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/tools.ts";

const read = (path) => readFileSync(join(root, path), "utf8");
const source = globSync("lib/*/*.ts", { cwd: root, exclude: ["lib/model/error-codes.ts"] })
  .map(read)
  .join("\n");
const published = new Set(read("docs/errors.md").match(/(?<=`)[a-z_]+(?=`)/g)).difference(
  new Set(["errors", "code", "message", "hint"]),
);

test("every error code in the source is in docs/errors.md", () => {
  const used = new Set(read("lib/model/error-codes.ts").match(/(?<=")[a-z_]+(?=")/g));
  expect(used).toContain("stack_locked");
  expect([...used.difference(published)]).toEqual([]);
});

test("no published error code has left the source", () => {
  expect([...published].filter((code) => !source.includes(`"${code}"`))).toEqual([]);
});
