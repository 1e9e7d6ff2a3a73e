import {
  type Edits,
  stateMove,
  stateProtect,
  stateRemove,
  stateRepair,
  stateTaint,
} from "../operations/state-edits.ts";
import { type Command, NEEDLESS_YES, type Outcome, success, YES } from "./command.ts";
import { nameOf } from "./names.ts";
import { counted, oneLine } from "./text.ts";

const UNDO = 'No object is touched, and "cairn stack restore" undoes it.';
const ADDRESSES = { "<address...>": "a name, type::name or a URN; * matches any text" };

function edited({ edits }: Edits): Outcome {
  const lines = edits.map(({ urn, message }) => `${nameOf(urn)}: ${oneLine(message)}`);
  return { json: success({ edits }), text: lines.join("\n") || "Nothing to change." };
}

export const move: Command<{ from: string; to: string }> = {
  details: `What refers to it follows. ${UNDO}`,
  arguments: { "<from>": "a name, type::name or a URN", "<to>": "the new name, type::name or URN" },
  options: [NEEDLESS_YES],
  examples: ["cairn state mv db main-db"],
  run: async ({ input, common }) => edited(await stateMove(common, input.from, input.to)),
};

export const remove: Command<{ address: string[]; force?: boolean; dependents?: boolean; yes?: boolean }> = {
  details: `On a terminal it lists them and asks first. ${UNDO}`,
  arguments: ADDRESSES,
  options: [
    { flags: "--dependents", help: "also forget all that needs them" },
    { flags: "--force", help: "go ahead though they are protected" },
    YES,
  ],
  examples: ["cairn state rm old-bucket", "cairn state rm 'legacy-*' --dependents"],
  async run({ input: { address, force, dependents, yes }, common, ui }) {
    // A pattern or --dependents may take in more than was meant.
    const confirm = ({ edits }: Edits): Promise<void> => {
      const names = edits.map(({ urn }) => `  ${nameOf(urn)}\n`).join("");
      return ui.confirmOnTerminal(yes, `${names}Forget ${counted(edits.length, "resource")}?`);
    };
    return edited(await stateRemove(common, address, { force, dependents, confirm }));
  },
};

export const protect: Command<{ address: string[] }> = {
  details: UNDO,
  arguments: ADDRESSES,
  options: [NEEDLESS_YES],
  examples: ["cairn state protect db"],
  run: async ({ input, common }) => edited(await stateProtect(common, input.address, true)),
};

export const unprotect: Command<{ address: string[] }> = {
  details: UNDO,
  arguments: ADDRESSES,
  options: [NEEDLESS_YES],
  examples: ["cairn state unprotect db", "cairn state unprotect '*'"],
  run: async ({ input, common }) => edited(await stateProtect(common, input.address, false)),
};

export const taint: Command<{ address: string[] }> = {
  details: `Unlike --replace, the mark stays until an up has replaced the object. ${UNDO}`,
  arguments: ADDRESSES,
  options: [NEEDLESS_YES],
  examples: ["cairn state taint web"],
  run: async ({ input, common }) => edited(await stateTaint(common, input.address, true)),
};

export const untaint: Command<{ address: string[] }> = {
  details: `It also keeps an object whose creation failed half way. ${UNDO}`,
  arguments: ADDRESSES,
  options: [NEEDLESS_YES],
  examples: ["cairn state untaint web"],
  run: async ({ input, common }) => edited(await stateTaint(common, input.address, false)),
};

export const repair: Command = {
  details: `It says what it did. ${UNDO}`,
  options: [NEEDLESS_YES],
  examples: ["cairn state repair"],
  run: async ({ common }) => edited(await stateRepair(common)),
};
