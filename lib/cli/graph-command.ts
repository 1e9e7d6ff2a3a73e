import { planGraph, stateGraph } from "../operations/graph.ts";
import { type Command, success } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { PLAN_OPTIONS } from "./global-flags.ts";
import { graphHtml } from "./graph-html.ts";
import { graphDot, graphMermaid } from "./graph-text.ts";
import { reportOutcome } from "./report-outcome.ts";
import { FIXED_BY_PLAN, MODE_OPTIONS, type RunFlags, runOptions } from "./run-flags.ts";

const FORMATS = ["dot", "mermaid", "html"] as const;

export const graph: Command<RunFlags & { format?: (typeof FORMATS)[number]; state?: boolean }> = {
  details: "An arrow points at what a resource needs; a dashed one, at its parent. The HTML page needs no network.",
  options: [
    { flags: "--format <format>", help: "what to print (default: dot)", choices: FORMATS },
    { flags: "--state", help: "draw what is recorded, and plan nothing", conflicts: FIXED_BY_PLAN },
    ...MODE_OPTIONS,
    ...Object.values(PLAN_OPTIONS),
  ],
  examples: [
    "cairn graph | dot -Tsvg > plan.svg",
    "cairn graph --format html > plan.html",
    "cairn graph --state --format mermaid",
  ],
  async run(call) {
    const { format = "dot", state } = call.input;
    const { nodes, about } = await (state ? stateGraph(call.common) : planGraph(runOptions(call)));
    if ("ok" in about && !about.ok) return reportOutcome(call.ui, about, () => "", EXIT.failed);
    const draw = { dot: graphDot, mermaid: graphMermaid, html: () => graphHtml(nodes, about) }[format];
    // The report is masked already. Masking a drawing again could break its syntax.
    return { json: success({ nodes }), text: () => draw(nodes), raw: true, reveal: true };
  },
};
