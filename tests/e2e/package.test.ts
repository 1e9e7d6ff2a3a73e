import { expect, setDefaultTimeout, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { mkdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { directories, projects } from "../support/project.ts";
import { root } from "../support/tools.ts";

setDefaultTimeout(240_000);
const directory = directories();
const project = projects();

// scripts/try-package does the same through npm itself, which needs the registry.
test("the npm tarball holds no binary, and its bin deploys with only the run-time dependencies beside it", async () => {
  const modules = join(directory(), "my app/node_modules");
  const installed = join(modules, manifest.name);
  mkdirSync(installed, { recursive: true });
  const pack = ["pack", "--silent", "--offline", "--no-update-notifier", "--pack-destination", modules];
  const tarball = join(modules, execFileSync("npm", pack, { cwd: root, encoding: "utf8" }).trim());
  expect(statSync(tarball).size).toBeLessThan(5_000_000);
  execFileSync("tar", ["-xzf", tarball, "-C", installed, "--strip-components=1"]);
  const link = (name, target) => {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(target, join(modules, name));
  };
  for (const name of Object.keys(manifest.dependencies)) link(name, join(root, "node_modules", name));
  link(".bin/cairn", join("..", manifest.name, manifest.bin.cairn));

  const hello = project("hello");
  const command = [join(modules, ".bin/cairn")];
  expect((await hello.json(["up", "--yes"], { command })).outputs.shouted).toBe("HELLO, WORLD!");
  const built = () => statSync(join(installed, "dist/cairn")).ino;
  const first = built();
  await hello.ok(["plan", "--detailed-exitcode", "-c", "name=npm"], { command, code: 2 });
  expect(built()).toBe(first);
});
