import { expect, test } from "bun:test";
import { statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writePlanFile } from "../../lib/state/plan-file.ts";
import { directories } from "../support/project.ts";

const directory = directories();

test("a plan does not overwrite another kind of file, even one that is too large to read", () => {
  const path = join(directory(), "disk.img");
  writeFileSync(path, "");
  truncateSync(path, 2 ** 32);
  expect(() => writePlanFile(path, { plain: {} })).toThrow("exists, and is not a plan file");
  expect(statSync(path).size).toBe(2 ** 32);
});
