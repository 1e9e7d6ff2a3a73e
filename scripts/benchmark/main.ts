import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../lib/model/errors.ts";
import { against } from "./against.ts";
import { HCL_ROWS } from "./hcl-rows.ts";
import { measure } from "./measure.ts";
import { PEER_ROWS } from "./peer-rows.ts";
import { POLICY_ROW } from "./policy-row.ts";
import type { Row, Side } from "./row.ts";
import { setting } from "./setting.ts";
import { SHAPE_ROWS } from "./shape-rows.ts";
import { STORAGE_ROWS } from "./storage-rows.ts";
import { HEADING, linesOf, type Result } from "./table.ts";
import { TYPES_ROW } from "./types-row.ts";
import { scratch } from "./workbench.ts";

const ROWS = [...PEER_ROWS, ...HCL_ROWS, ...STORAGE_ROWS, ...SHAPE_ROWS, POLICY_ROW, TYPES_ROW];
const DEFAULT_ROWS = ["random", "chain", "one", "version"];

const USAGE = `Usage: scripts/bench [ROW...] [options]

Prints a Markdown table. With no ROW it runs: ${DEFAULT_ROWS.join(", ")}.

  --all        every row
  --runs N     runs of each side (3)
  --scale F    multiplies each row's size; targets are then not judged (1)
  --alone      leave out the peers
  --against F  compare with the Cairn executable F, and not with the peers

${ROWS.map((row) => `  ${row.id.padEnd(14)}${row.title(row.size.toLocaleString("en-US"))}`).join("\n")}`;

function fail(message: string): never {
  console.error(`error: ${message}\n\n${USAGE}`);
  process.exit(1);
}

function readArguments(): { rows: Row[]; runs: number; scale: number; alone: boolean } {
  const flag = { type: "boolean" } as const;
  const options = {
    all: flag,
    alone: flag,
    against: { type: "string" },
    help: { ...flag, short: "h" },
    runs: { type: "string" },
    scale: { type: "string" },
  } as const;
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const [runs, scale] = [Number(values.runs ?? 3), Number(values.scale ?? 1)];
    if (!Number.isInteger(runs) || runs < 1 || !(scale > 0)) fail("--runs and --scale take numbers above zero");
    const ids = positionals.length > 0 ? positionals : DEFAULT_ROWS;
    const rows = values.all
      ? ROWS
      : ids.map((id) => ROWS.find((row) => row.id === id) ?? fail(`there is no row "${id}"`));
    const build = values.against && resolve(values.against);
    return { rows: build ? rows.map((row) => against(build, row)) : rows, runs, scale, alone: values.alone ?? false };
  } catch (error) {
    return fail(messageOf(error));
  }
}

/** Takes one side through the row's phases in a new project, and adds its figures to the result. */
async function runOnce(row: Row, { side, phases }: Result): Promise<void> {
  const base = mkdtempSync(join(scratch, "run"));
  const dir = join(base, "project");
  mkdirSync(dir);
  const steps = await side.prepare(dir);
  for (const phase of row.phases) {
    const step = steps[phase];
    if (!step) throw new Error(`${side.name} has no way to ${phase}`);
    const finished = await measure(step.command);
    const figure = (await step.check(finished)) ?? finished.seconds;
    const samples = phases.get(phase) ?? { figures: [], peaks: [] };
    samples.figures.push(figure);
    if (finished.peakBytes !== undefined) samples.peaks.push(finished.peakBytes);
    phases.set(phase, samples);
  }
  rmSync(base, { recursive: true, force: true });
}

/** The sides take turns, and each run starts with the next one, so that a drift of the machine favours none. */
async function runRow(row: Row, size: number, runs: number, wanted: (side: Side) => boolean): Promise<Result[]> {
  await using cleanUp = new AsyncDisposableStack();
  const results = (await row.sides(size, cleanUp)).filter(wanted).map((side) => ({ side, phases: new Map() }));
  for (let run = 0; run < runs; run++) {
    const start = run % results.length;
    for (const result of [...results.slice(start), ...results.slice(0, start)]) {
      if (interrupted) throw new Error("it was interrupted");
      if (run % (row.repeats ?? 1) === 0)
        console.error(`${row.id} (${size}), run ${run + 1} of ${runs}: ${result.side.name}`);
      await runOnce(row, result);
    }
  }
  return results;
}

const { rows, runs, scale, alone } = readArguments();
const wanted = (side: Side): boolean => !alone || !/^(OpenTofu|Pulumi)/.test(side.name);
const notes: string[] = [];
// Ctrl-C reaches the running command too. Its failure then unwinds the row, which stops the servers,
// and the rows that are done are printed.
let interrupted = false;
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    interrupted = true;
  });
}

const lines = [...setting(rows, runs), "", ...HEADING];
for (const row of rows) {
  const missing = row.needs.filter((need) => !existsSync(need) && !Bun.which(need));
  if (missing.length > 0) {
    notes.push(`Skipped \`${row.id}\`: it needs ${missing.map((need) => relative(".", need)).join(", ")}.`);
    continue;
  }
  const size = Math.max(1, Math.round(row.size * scale));
  try {
    // One small run that does not count fills the caches of the system and of each tool.
    await runRow(row, 1, 1, wanted);
    lines.push(...linesOf(row, size, await runRow(row, size, runs * (row.repeats ?? 1), wanted)));
  } catch (error) {
    console.error(`${row.id}: ${messageOf(error)}`);
    notes.push(`**Failed** \`${row.id}\`: ${messageOf(error).split("\n", 1)[0]}`);
    process.exitCode = 1;
  }
  if (interrupted) break;
}
console.log([...lines, "", ...notes].join("\n").trim());
