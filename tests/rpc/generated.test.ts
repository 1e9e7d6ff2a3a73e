import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { directories } from "../support/project.ts";
import { root } from "../support/tools.ts";

const directory = directories();

test("the generated code is what scripts/generate-proto makes of proto/", () => {
  const out = directory();
  execFileSync(join(root, "scripts/generate-proto"), { env: { ...process.env, OUT: out } });
  const contents = (dir) =>
    readdirSync(dir)
      .filter((name) => name.includes(".generated."))
      .sort()
      .map((name) => [name, Bun.hash(readFileSync(join(dir, name)))]);
  expect(contents(join(root, "lib/rpc"))).toEqual(contents(out));
}, 120_000);
