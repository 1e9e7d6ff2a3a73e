import type { Phase, Row, Side, Target } from "./row.ts";

/** What one side gave for one phase, in each run. */
export interface Samples {
  figures: number[];
  peaks: number[];
}

export interface Result {
  side: Side;
  phases: Map<Phase, Samples>;
}

export const HEADING = [
  "| work | tool | median | range | peak memory | over the first | target |",
  "|---|---|--:|--:|--:|--:|---|",
];

const PHASES: Record<Phase, string> = {
  create: ": create",
  plan: ": plan, no change",
  destroy: ": destroy",
  change: ": one change",
  rename: ": rename them all",
  replace: ": replace them all",
  start: "",
};

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** A row's lines. Targets are judged only at the size that they are for. */
export function linesOf(row: Row, size: number, results: Result[]): string[] {
  const unit = row.countsBytes ? "B" : "s";
  const show = (figure: number): string =>
    row.countsBytes || figure >= 100 ? figure.toFixed(0) : figure.toPrecision(3);
  return row.phases
    .filter((phase) => !row.unreported?.includes(phase))
    .flatMap((phase) => {
      const first = results[0]?.phases.get(phase);
      return results.flatMap(({ side, phases }, index) => {
        const own = phases.get(phase);
        if (!own || !first) return [];
        const target = size === row.size ? side.targets?.[phase] : undefined;
        const cells = [
          index === 0 ? row.title(size.toLocaleString("en-US")) + PHASES[phase] : "",
          side.name,
          `${show(median(own.figures))} ${unit}`,
          `${show(Math.min(...own.figures))}–${show(Math.max(...own.figures))}`,
          own.peaks.length === own.figures.length ? `${Math.round(median(own.peaks) / 2 ** 20)} MB` : "",
          index === 0 ? "" : `${(median(own.figures) / median(first.figures)).toFixed(2)}×`,
          target ? `${describe(target)}: ${isMet(target, first, own) ? "met" : "**missed**"}` : "",
        ];
        return `| ${cells.join(" | ")} |`;
      });
    });
}

function describe(target: Target): string {
  if ("atLeast" in target)
    return `≥ ${Number(target.atLeast.toFixed(2))}×${target.memory ? ", in no less memory" : ""}`;
  const memory = target.underBytes ? `, under ${Math.round(target.underBytes / 2 ** 20)} MB` : "";
  return `≤ ${target.atMost}×${target.orMore ? ` or ${target.orMore} s more` : ""}${memory}`;
}

export function isMet(target: Target, first: Samples, own: Samples): boolean {
  const [base, figure] = [median(first.figures), median(own.figures)];
  if ("atLeast" in target) {
    return figure >= base * target.atLeast && (!target.memory || median(first.peaks) <= median(own.peaks));
  }
  const quick = figure <= base * target.atMost || figure - base <= (target.orMore ?? 0);
  return quick && (!target.underBytes || median(own.peaks) < target.underBytes);
}
