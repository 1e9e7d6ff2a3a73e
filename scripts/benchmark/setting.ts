import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { basename } from "node:path";
import type { Row } from "./row.ts";
import { TUNING } from "./tofu.ts";
import { BASE_ENV, CAIRN, providerDir, providerVersion, tool } from "./workbench.ts";

function versionOf(program: string, flag: string): string {
  return /\d+\.\d+\.\d+/.exec(spawnSync(program, [flag], { env: BASE_ENV, encoding: "utf8" }).stdout)?.[0] ?? "unknown";
}

/** The machine, the versions and the method, for the rows that are run. */
export function setting(rows: Row[], runs: number): string[] {
  const uses = (path: string): boolean => existsSync(path) && rows.some((row) => row.needs.includes(path));
  const programs = [
    ["OpenTofu", tool("tofu"), "version"],
    ["Pulumi", tool("pulumi"), "version"],
    ["Node", tool("node"), "--version"],
  ] as const;
  const providers = ["random", "aws"]
    .map(providerDir)
    .filter(uses)
    .map((dir) => basename(dir));
  const versions = [
    `Cairn ${versionOf(CAIRN, "--version")} on Bun ${Bun.version}`,
    ...programs.filter(([, path]) => uses(path)).map(([name, path, flag]) => `${name} ${versionOf(path, flag)}`),
    ...providers.map((name) => `the \`${name}\` provider ${providerVersion(name)}`),
  ];
  const tuning = [...Object.entries(TUNING.env).map((pair) => pair.join("=")), ...TUNING.flags].join(" ");
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return [
    `Machine: ${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${process.platform} ${process.arch}; load ${loadavg()[0]?.toFixed(1)} at the start.`,
    `Versions: ${versions.join("; ")}.`,
    `Method: whole commands with local state; the median of ${runs} alternating runs (more for the shortest), each checked for its work.`,
    "Peak memory is the sampled sum of resident memory over the process tree.",
    ...(uses(tool("tofu"))
      ? [`Tuned is \`${tuning}\`. The floor is the provider under a gRPC client with no engine.`]
      : []),
    ...(uses(tool("pulumi"))
      ? ["Pulumi runs with `--skip-preview` and does not refresh; Cairn plans and refreshes."]
      : []),
  ];
}
