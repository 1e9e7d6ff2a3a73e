import { join } from "node:path";
import { root } from "./tools.ts";

/** Runs tsc in a project: its exit code, its errors as lines and its peak memory in bytes. */
export async function tsc(project, ...args) {
  const compiler = join(root, `node_modules/@typescript/typescript-${process.platform}-${process.arch}/lib/tsc`);
  const child = Bun.spawn([compiler, "--pretty", "false", ...args], { cwd: project.dir, stderr: "inherit" });
  const [code, text] = await Promise.all([child.exited, child.stdout.text()]);
  const { maxRSS } = child.resourceUsage();
  const errors = text.split("\n").filter((line) => line.includes("error TS"));
  return { code, errors, bytes: maxRSS };
}
