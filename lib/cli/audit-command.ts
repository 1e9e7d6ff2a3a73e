import type { LoggedAction } from "../model/audit.ts";
import { type PendingRun, type ReadEntry, stackLog } from "../operations/audit.ts";
import { diffVersions, type VersionDifference } from "../operations/stack-diff.ts";
import { type Command, success, usageError } from "./command.ts";
import { diffLines } from "./diff-lines.ts";
import { type Line, linesText } from "./line.ts";
import { nameOf } from "./names.ts";
import { parseSerial, parseWholeNumber } from "./number-arguments.ts";
import { FULL } from "./run-flags.ts";
import { counted, oneLine, paint, timeText } from "./text.ts";

export const log: Command<{ addresses: string[]; last?: string; verify?: boolean; head?: string }> = {
  details: "It needs no key. Entries are kept until the stack is removed, and each holds the hash of the one before.",
  arguments: { "[addresses...]": "show only what was done to these resources" },
  options: [
    { flags: "--last <count>", help: "show only the newest entries" },
    { flags: "--verify", help: "fail if an entry was changed or removed" },
    { flags: "--head <sha256>", help: "verify, and require this hash, from an earlier --verify, to be in the log" },
  ],
  examples: ["cairn stack log", "cairn stack log db --last 5", "cairn stack log --verify"],
  async run({ input, common, ui }) {
    const last = input.last === undefined ? undefined : parseWholeNumber(input.last, "a count");
    if (input.head !== undefined && !/^[0-9a-f]{64}$/i.test(input.head)) throw usageError("--head takes 64 hex digits");
    const result = await stackLog(common, { ...input, last, head: input.head?.toLowerCase() });
    const { entries, pending, total, head } = result;
    if (total === 0 && !pending) ui.note("The stack has no audit log yet.");
    const count = total === 1 ? "1 entry" : `${total} entries`;
    const text = (): string =>
      input.verify || input.head !== undefined
        ? `The audit log is intact: ${count}.${head ? `\nhead ${head}` : ""}`
        : [...(pending ? [pending] : []), ...entries].map(entryText).join("\n\n");
    return { json: success(result), text };
  },
};

function entryText(run: ReadEntry | PendingRun): string {
  const { time, who, sudoUser, command, outcome, release, bundle, previousRelease, config, approvals, actions } = run;
  const label = "entry" in run ? `Entry ${run.entry}, serial ${run.serial}` : "No entry yet";
  const by = sudoUser ? `${who} (sudo by ${sudoUser})` : who;
  const title = `${label}: ${command} by ${by} at ${timeText(time)}, ${outcome}`;
  const origin = `${release === undefined ? "" : `release ${release}, `}bundle ${bundle?.slice(0, 12)}`;
  const facts = [
    bundle && `${origin}${previousRelease === undefined ? "" : `, in place of release ${previousRelease}`}`,
    !bundle && previousRelease !== undefined && `in place of release ${previousRelease}`,
    ...approvals.map(({ round, how, plan }) => `round ${round} approved by ${how}, plan ${plan}`),
    config && `${config.secret ? "secret" : "key"} ${config.key}`,
    "unstored" in run && "the run ended before it stored this version of the state",
  ];
  const lines = [...facts.flatMap((fact) => (fact ? oneLine(fact) : [])), ...actions.map(actionText)];
  return [paint("bold", oneLine(title)), ...lines.map((line) => `  ${line}`)].join("\n");
}

function actionText({ urn, action, outcome, movedFrom }: LoggedAction): string {
  // An entry that was tampered with may hold anything.
  const name = (text: string): string => (/^urn:pulumi:.*::.*::.*::/s.test(text) ? nameOf(text) : oneLine(text));
  const moved = movedFrom === undefined ? "" : `, from ${name(movedFrom)}`;
  return `${oneLine(action).padEnd(9)} ${name(urn)}${moved}${outcome ? `: ${paint("red", oneLine(outcome))}` : ""}`;
}

export const diff: Command<{ from: string; to?: string; full?: boolean }> = {
  details: "It compares what the state recorded, and reads no object. Secrets are compared, and never shown.",
  arguments: { "<from>": "a serial from `cairn stack history`", "[to]": "another (default: the newest)" },
  options: [FULL],
  examples: ["cairn stack diff 3 4", "cairn stack diff 3"],
  async run({ input: { from, to, full = false }, common }) {
    const result = await diffVersions(common, parseSerial(from), to === undefined ? undefined : parseSerial(to));
    return { json: success(result), text: () => differenceText(result, full) };
  },
};

function differenceText({ from, to, resources, outputDiff }: VersionDifference, full: boolean): string {
  const side = ({ serial, release }: VersionDifference["from"]): string =>
    `serial ${serial}${release === undefined ? "" : ` (release ${oneLine(release)})`}`;
  const signs = { added: "+", removed: "-", changed: "~" } as const;
  const lines = resources.flatMap(({ urn, change, diff }): Line[] => [
    { sign: signs[change], margin: "", text: nameOf(urn) },
    ...(change === "changed" || full ? diffLines(diff, "    ", full) : []),
  ]);
  const counts = [...Map.groupBy(resources, ({ change }) => change)].map(
    ([change, each]) => `${counted(each.length, "resource")} ${change}`,
  );
  return [
    paint("bold", `From ${side(from)} to ${side(to)}`),
    ...(lines.length > 0 ? [linesText(lines)] : []),
    ...(outputDiff.length > 0 ? [`Outputs:\n${linesText(diffLines(outputDiff, "", full))}`] : []),
    counts.length > 0 ? `${counts.join(", ")}.` : "No resource differs.",
  ].join("\n\n");
}
