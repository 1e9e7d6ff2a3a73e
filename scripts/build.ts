import { join } from "node:path";
import { compile, root } from "./compile.ts";

const given = process.argv.slice(2).join(" ");
if (given !== "" && given !== "--all") {
  console.error("usage: scripts/build [--all]");
  process.exit(1);
}
compile(join(root, "dist/cairn"));
console.error("Built dist/cairn");
if (given === "--all") (await import("./release.ts")).buildRelease();
