import { type Check, diagnose } from "../operations/doctor.ts";
import type { Command } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { indented, oneLine, paint, type Style } from "./text.ts";

const STYLES: Record<Check["status"], Style> = { ok: "green", warning: "yellow", failed: "red" };

function checksText(checks: Check[]): string {
  const width = Math.max(...checks.map(({ name }) => name.length));
  const margin = " ".repeat(width + 11);
  return checks
    .map(({ name, status, message, problems }) => {
      const lines = problems.flatMap(({ message, at, hint }) => [message, at && `at ${at}`, hint].filter(Boolean));
      const body = indented(lines.join("\n") || message, margin).trimStart();
      return `${paint(STYLES[status], status.padEnd(7))}  ${oneLine(name).padEnd(width)}  ${body}`;
    })
    .join("\n");
}

export const doctor: Command = {
  details: "It runs no program, installs nothing and changes no stack. It exits with 1 if a check fails.",
  examples: ["cairn doctor", "cairn doctor -s prod --json"],
  async run({ common }) {
    const checks = await diagnose(common);
    const errors = checks.flatMap(({ problems }) => problems);
    const ok = errors.length === 0;
    return {
      json: { format: 1, ok, checks: checks.map(({ name, status, message }) => ({ name, status, message })), errors },
      text: checksText(checks),
      exit: ok ? EXIT.done : EXIT.failed,
    };
  },
};
