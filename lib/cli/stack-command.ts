import type { Urn } from "../model/urn.ts";
import * as stacks from "../operations/stacks.ts";
import type { CommonOptions } from "../operations/workspace.ts";
import { type Command, success, usageError, YES } from "./command.ts";
import { CREDENTIAL_OPTIONS, type CredentialFlags, newCredentials } from "./key-flags.ts";
import { nameOf } from "./names.ts";
import { parseSerial } from "./number-arguments.ts";
import { counted, oneLine, table, timeText } from "./text.ts";

const MOST_NAMES = 20;

export const create: Command<{ name: string } & CredentialFlags> = {
  arguments: { "<name>": "the stack's name" },
  options: CREDENTIAL_OPTIONS,
  examples: ["cairn stack new prod", "cairn stack new prod --aws-kms alias/cairn"],
  async run({ input, common, ui }) {
    const made = await stacks.newStack(named(common, input.name), await newCredentials(input, ui));
    return {
      json: success(made),
      text: `Made the stack ${made.stack}. Use it with -s ${made.stack}, or CAIRN_STACK=${made.stack}.`,
    };
  },
};

export const ls: Command = {
  examples: ["cairn stack ls", "cairn stack ls --json"],
  async run({ common, ui }) {
    const { stacks: found, configured } = await stacks.listStacks(common);
    for (const { problem } of found) if (problem) ui.note(problem);
    if (configured.length > 0) ui.note(`With a config file and no state yet: ${configured.join(", ")}`);
    else if (found.length === 0) ui.note("There is no stack yet.");
    const rows = found.map(({ name, current, resources, serial, updated }) => [
      current ? `${name} *` : name,
      ...[resources, serial, updated && timeText(updated)].map((cell) => String(cell ?? "?")),
    ]);
    return { json: found, text: rows.length > 0 ? table(rows, ["STACK", "RESOURCES", "SERIAL", "UPDATED"]) : "" };
  },
};

export const rm: Command<{ name?: string; force?: boolean; yes?: boolean }> = {
  details: "Removes the state with its history and audit log for good. The stack's config file stays.",
  arguments: { "[name]": "the stack, if -s does not name it" },
  options: [{ flags: "--force", help: "remove it though it records resources, which are left as they are" }, YES],
  examples: ["cairn stack rm staging"],
  async run({ input: { name, force = false, yes }, common, ui }) {
    const stack = name ?? common.stack;
    if (stack === undefined) throw usageError("name the stack to remove", "For example: cairn stack rm staging");
    if (force) await ui.confirmOnTerminal(yes, `Forget all that the stack ${oneLine(stack)} records, and its history?`);
    await stacks.removeStack(named(common, stack), { force });
    return { json: success({ stack }), text: `Removed the stack ${stack}.` };
  },
};

export const history: Command = {
  examples: ["cairn stack history", "cairn stack history --json"],
  async run({ common, ui }) {
    const versions = await stacks.stackHistory(common);
    if (versions.length === 0) ui.note("The stack has no history yet.");
    const hasRelease = versions.some(({ release }) => release !== undefined);
    const rows = versions.map(({ serial, time, who, command, interrupted, counts, resources, stamp, ...deployed }) => [
      String(serial),
      timeText(time),
      who,
      interrupted ? `${command} (interrupted)` : command,
      Object.entries(counts)
        .flatMap(([action, count]) => (count > 0 && action !== "same" ? `${count} ${action}` : []))
        .join(", "),
      String(resources),
      stamp.program?.slice(0, 12) ?? "",
      deployed.release === undefined ? "" : `${deployed.release}${deployed.partial ? " (in part)" : ""}`,
    ]);
    const heading = [
      "SERIAL",
      "WHEN",
      "WHO",
      "COMMAND",
      "CHANGES",
      "RESOURCES",
      "PROGRAM",
      hasRelease ? "RELEASE" : "",
    ];
    return { json: versions, text: rows.length > 0 ? table(rows, heading) : "" };
  },
};

export const restore: Command<{ serial?: string; yes?: boolean }> = {
  details:
    "Changes the record only, and touches no object. The restore is a new version, so it can be undone too. " +
    "With no serial, a damaged state is rebuilt from all that is intact.",
  arguments: { "[serial]": "a serial from `cairn stack history` (default: the one before the last change)" },
  options: [YES],
  examples: ["cairn stack restore", "cairn stack restore 41"],
  async run({ input: { serial, yes }, common, ui }) {
    const wanted = serial === undefined ? undefined : parseSerial(serial);
    await ui.confirmOnTerminal(yes, `Put back ${serial ? `the state of serial ${serial}` : "the last good state"}?`);
    const result = await stacks.restoreStack(common, wanted);
    const lines = [
      `${result.from === undefined ? "Rebuilt the state" : `Restored serial ${result.from}`} as serial ${result.serial}.`,
      ...result.setAside.map((name) => `What was there is kept in the history as ${name}.`),
      ...listed("Recorded again:", result.added),
      ...listed("No longer recorded, though they may still exist:", result.dropped),
      "`cairn plan` compares it with what exists.",
    ];
    return { json: success(result), text: lines.join("\n") };
  },
};

export const accept: Command = {
  details:
    "Cairn refuses to change a state that is older than, or has forked from, the one that this machine last wrote.",
  examples: ["cairn stack accept"],
  async run({ common }) {
    const serial = await stacks.acceptStack(common);
    return { json: success({ serial }), text: `Accepted this state as serial ${serial}.` };
  },
};

export const copy: Command<{ to: string }> = {
  options: [{ flags: "--to <backend>", help: "a directory, or an s3:// or postgres:// URL", required: true }],
  examples: ["cairn stack copy --to s3://acme-state/cairn", "cairn stack copy --to /mnt/backup/state"],
  async run({ input, common }) {
    if (input.to === "") throw usageError("--to is empty");
    const result = await stacks.copyStack(common, input.to);
    const lines = [
      `Copied the stack ${result.stack}, with ${counted(result.versions, "version")}, to ${result.to}.`,
      `To move there, name it as the project's backend. Then remove the copy in ${result.from} with`,
      `\`cairn stack rm ${result.stack} --force --backend OLD\`, so that nobody goes on using it.`,
    ];
    return { json: success(result), text: lines.join("\n") };
  },
};

function named(common: CommonOptions, stack: string): CommonOptions {
  if (common.stack === undefined || common.stack === stack) return { ...common, stack };
  throw usageError(`two stacks are named: ${JSON.stringify(stack)} and, by -s, ${JSON.stringify(common.stack)}`);
}

function listed(heading: string, urns: Urn[]): string[] {
  const more = urns.length > MOST_NAMES ? [`  and ${urns.length - MOST_NAMES} more`] : [];
  return urns.length === 0 ? [] : [heading, ...urns.slice(0, MOST_NAMES).map((urn) => `  ${nameOf(urn)}`), ...more];
}
