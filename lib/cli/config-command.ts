import { CairnError } from "../model/errors.ts";
import { type ConfigKey, configGet, configList, configRemove, configSet } from "../operations/config.ts";
import { type Command, type Option, success } from "./command.ts";
import { oneLine, table } from "./text.ts";
import type { Ui } from "./ui.ts";
import { bareText } from "./value-text.ts";

const KEY = "NAME for the program's own config, or NAMESPACE:NAME, such as aws:region";
const PATH: Option = { flags: "--path", help: "the key is a path into a list or map, such as db.ports[0]" };
const SHOW_SECRETS: Option = { flags: "--show-secrets", help: "print secrets in the clear" };

export const set: Command<ConfigKey & { value?: string; secret?: boolean; plaintext?: boolean; type?: string }> = {
  details: "The stack's config file keeps its comments and order. A key that holds a secret stays secret.",
  arguments: { "<key>": KEY, "[value]": "without it, standard input is read, less one last newline" },
  options: [
    { flags: "--secret", help: "encrypt the value" },
    { flags: "--plaintext", help: "store it in the clear, though the key holds a secret", conflicts: ["secret"] },
    PATH,
    { flags: "--type <type>", help: "with --path, string stores 100 or true as text", choices: ["auto", "string"] },
  ],
  examples: [
    "cairn config set aws:region eu-west-1",
    "cairn config set --secret dbPassword < password.txt",
    "cairn config set --path 'db.ports[0]' 5432",
  ],
  async run({ input, common, ui }) {
    const value = async (secret: boolean): Promise<string> => input.value ?? readValue(ui, secret);
    const written = await configSet(common, { ...input, value });
    ui.note(`Set ${oneLine(input.key)} in ${written.file}.`);
    return { json: success(written) };
  },
};

async function readValue(ui: Ui, hidden: boolean): Promise<string> {
  const otherwise = "Give the value after the key, or on standard input.";
  const piped = await ui.piped();
  if (piped === undefined) return ui.ask("Value:", { hidden, otherwise });
  if (piped !== "") return piped.replace(/\r?\n$/, "");
  throw new CairnError({ code: "input_required", message: "no value was given", hint: otherwise });
}

export const get: Command<ConfigKey & { showSecrets?: boolean }> = {
  details: "Text prints bare, and a list or map as JSON.",
  arguments: { "<key>": KEY },
  options: [PATH, SHOW_SECRETS],
  examples: ["cairn config get aws:region", "cairn config get dbPassword --show-secrets"],
  async run({ input, common, ui }) {
    const item = await configGet(common, input);
    if (item.secret && !input.showSecrets && !ui.json) {
      const message = `${item.key} is secret`;
      throw new CairnError({ code: "secret_config", message, hint: "Pass --show-secrets to print it." });
    }
    return { json: success(item), text: bareText(item.value), raw: true, reveal: input.showSecrets };
  },
};

export const rm: Command<ConfigKey> = {
  arguments: { "<key>": KEY },
  options: [PATH],
  examples: ["cairn config rm aws:profile", "cairn config rm --path 'db.ports[0]'"],
  async run({ input, common, ui }) {
    const written = await configRemove(common, input);
    ui.note(`Removed ${oneLine(input.key)} from ${written.file}.`);
    return { json: success(written) };
  },
};

export const ls: Command<{ showSecrets?: boolean }> = {
  options: [SHOW_SECRETS],
  examples: ["cairn config ls", "cairn config ls -s prod --json"],
  async run({ input, common, ui }) {
    const config = await configList(common, input);
    if (config.length === 0) ui.note('Nothing is set. "cairn config set KEY VALUE" sets a value.');
    const rows = config.map(({ key, value }) => [key, bareText(value)]);
    const text = rows.length > 0 ? table(rows, ["KEY", "VALUE"]) : undefined;
    return { json: success({ config }), text, reveal: input.showSecrets };
  },
};
