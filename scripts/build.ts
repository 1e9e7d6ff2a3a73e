import { join } from "node:path";
import { compile, root } from "./compile.ts";

compile(join(root, "dist/cairn"));
console.error("Built dist/cairn");
