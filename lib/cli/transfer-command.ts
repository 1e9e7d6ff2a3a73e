import { renameStack } from "../operations/stack-rename.ts";
import { moveToStack } from "../operations/state-move.ts";
import { type Command, NEEDLESS_YES, success, YES } from "./command.ts";
import { nameOf } from "./names.ts";
import { counted, oneLine } from "./text.ts";

const AGAIN = "No object is touched. If it is interrupted, run it again: until then, neither stack can change.";

export const move: Command<{ address: string[]; to: string; toBackend?: string; force?: boolean; yes?: boolean }> = {
  details: `Their children, provider instances and secrets go with them. ${AGAIN}`,
  arguments: { "<address...>": "a name, type::name or a URN; * matches any text" },
  options: [
    { flags: "--to <stack>", help: "the other stack, as STACK or PROJECT/STACK", required: true },
    { flags: "--to-backend <backend>", help: "where the other stack's state is, if not in the same backend" },
    { flags: "--force", help: "use the other stack's provider instances though their settings differ" },
    YES,
  ],
  examples: ["cairn state move db --to data", "cairn state move 'vpc*' --to network/prod -s prod"],
  async run({ input, common, ui }) {
    const confirm = (urns: string[]): Promise<void> => {
      const names = urns.map((urn) => `  ${nameOf(urn)}\n`).join("");
      return ui.confirmOnTerminal(
        input.yes,
        `${names}Move ${counted(urns.length, "resource")} to ${oneLine(input.to)}?`,
      );
    };
    const result = await moveToStack(common, { ...input, addresses: input.address, confirm });
    const lines = [
      ...result.moved.map(({ urn }) => `${nameOf(urn)}: moved to ${result.to}`),
      ...(result.moved.length === 0 ? [`The move to ${result.to} is finished.`] : []),
      `Move their code and config too: an up deletes what ${result.to} does not declare, and creates what ${result.from} still does.`,
    ];
    return { json: success(result), text: lines.join("\n") };
  },
};

export const rename: Command<{ name: string; from?: string }> = {
  details: `Its history and its config file follow. ${AGAIN}`,
  arguments: { "<name>": "the new name, as STACK or PROJECT/STACK" },
  options: [
    { flags: "--from <stack>", help: "the old name as PROJECT/STACK, if the project file no longer has it" },
    NEEDLESS_YES,
  ],
  examples: ["cairn stack rename staging -s dev", "cairn stack rename shop/prod -s prod"],
  async run({ input, common }) {
    const result = await renameStack(common, input.name, input.from);
    const next =
      result.projectName &&
      `\nRename the project's other stacks, then set "name: ${result.projectName}" in its file, and in any config key there.`;
    return { json: success(result), text: `Renamed the stack ${result.from} to ${result.to}.${next ?? ""}` };
  },
};
