import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs, stripVTControlCharacters } from "node:util";
import { compile, root } from "./compile.ts";

/** One test file, in a process of its own, so that its output stays together and a crash takes nothing else along. */
interface Job {
  file: string;
  runtime: "bun" | "deno";
}

/** The end-to-end files that every full run repeats under Deno. */
const UNDER_DENO = ["tests/e2e/builtins.test.ts", "tests/e2e/private-ca.test.ts"];
const TEST_TIMEOUT_MS = 120_000;
const FILE_TIMEOUT_MS = 900_000;

const { values: flags, positionals: patterns } = parseArgs({
  options: { quick: { type: "boolean" }, deno: { type: "boolean" } },
  allowPositionals: true,
});
const failures: string[] = [];
const skips: string[] = [];
const totals = { passed: 0, failed: 0 };

/** Whether the file runs real programs. Those take longest. */
function isHeavy(file: string): boolean {
  return file.startsWith("tests/e2e/") || /suiteNeeding|projects\(/.test(readFileSync(join(root, file), "utf8"));
}

function chooseJobs(): Job[] {
  const files = [...new Bun.Glob("tests/**/*.test.ts").scanSync(root)].filter((file) => !/\/fixtures\//.test(file));
  const heavy = files.filter(isHeavy).sort();
  const light = files.filter((file) => !heavy.includes(file)).sort();
  const under = (runtime: Job["runtime"], some: string[]): Job[] => some.map((file) => ({ file, runtime }));
  const endToEnd = heavy.filter((file) => file.startsWith("tests/e2e/"));
  if (flags.deno) return under("deno", endToEnd);
  if (flags.quick) return under("bun", light);
  // The short files come last, to fill the lanes evenly.
  return [...under("bun", heavy), ...under("deno", UNDER_DENO), ...under("bun", light)];
}

function check(name: string, ...args: string[]): void {
  if (spawnSync(name, args, { cwd: root, stdio: "inherit" }).status === 0) return void console.log(`ok    ${name}`);
  failures.push(name);
  totals.failed++;
}

async function run({ file, runtime }: Job): Promise<void> {
  const started = performance.now();
  const child = Bun.spawn([process.execPath, "test", `--timeout=${TEST_TIMEOUT_MS}`, "--only-failures", `./${file}`], {
    cwd: root,
    env: { ...process.env, CAIRN_TEST_RUNTIME: runtime },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: FILE_TIMEOUT_MS,
  });
  const [status, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  const output = stripVTControlCharacters(stdout + stderr);
  const count = (word: string): number =>
    Number([...output.matchAll(new RegExp(`^ *(\\d+) ${word}$`, "gm"))].at(-1)?.[1] ?? 0);
  const name = runtime === "deno" ? `${file} (Deno)` : file;
  const skipped: string[] = output.match(/^SKIPPED .*/gm) ?? [];
  if (count("skip") > 0) skipped.push(`SKIPPED ${count("skip")} in ${name}`);
  skips.push(...skipped);
  const idle = count("pass") + skipped.length === 0;
  const failed = status !== 0 || idle || (process.env.CI === "true" && skipped.length > 0);
  totals.passed += count("pass");
  totals.failed += failed ? Math.max(1, count("fail")) : 0;
  if (failed) failures.push(name);
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(`${failed ? "FAIL" : "ok  "}  ${name}: ${count("pass")} in ${seconds} s${failed ? `\n${output}` : ""}`);
}

const jobs = chooseJobs().filter(({ file }) => patterns.length === 0 || patterns.some((text) => file.includes(text)));
if (jobs.length === 0) {
  console.error(`error: no test file matches ${patterns.join(" or ")}`);
  process.exit(1);
}
check("biome", "check", "--error-on-warnings");
check("tsc");
compile(join(root, "dist/cairn"));

const queue = jobs.values();
const lane = async (): Promise<void> => {
  for (const job of queue) await run(job);
};
await Promise.all(Array.from({ length: Math.min(availableParallelism(), 4) }, lane));

console.log(["", ...skips, ...failures.map((name) => `FAILED ${name}`)].join("\n"));
console.log(`${totals.passed} passed, ${totals.failed} failed${skips.length > 0 ? `, ${skips.length} skipped` : ""}`);
process.exitCode = failures.length > 0 ? 1 : 0;
