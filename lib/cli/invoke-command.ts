import { resolve } from "node:path";
import { mapProperties, mask, type PropertyMap, reveal } from "../model/value.ts";
import { invokeFunction, query as runQuery } from "../operations/query.ts";
import { type Command, type Option, success } from "./command.ts";
import { propertyLines } from "./value-text.ts";

const SHOW_SECRETS: Option = { flags: "--show-secrets", help: "print secrets in the result" };

export const invoke: Command<{ token: string; args?: string; showSecrets?: boolean }> = {
  details: "It uses the provider's default instance, configured from the stack's config, and changes nothing.",
  arguments: { "<token>": "the function or data source, such as local:index/getFile:getFile" },
  options: [{ flags: "--args <json>", help: "its arguments, as a JSON object; - reads standard input" }, SHOW_SECRETS],
  examples: [`cairn invoke builtin:index:readFile --args '{"path": "cairn.yaml"}'`],
  async run({ input: { token, args, showSecrets }, common, ui }) {
    const text = args === "-" ? await ui.piped() : args;
    const result = shown(await invokeFunction(common, token, text), showSecrets);
    return { json: success({ result }), text: () => JSON.stringify(result, null, 2), reveal: showSecrets };
  },
};

export const query: Command<{ program?: string; showSecrets?: boolean }> = {
  details: "The program may call functions, and read with get and StackReference. Its exports are printed.",
  arguments: { "[program]": "a file to run with the project's providers and config, in place of its main" },
  options: [SHOW_SECRETS],
  examples: ["cairn query report.ts", "cairn query -f report.ts --json"],
  async run({ input: { program, showSecrets }, common }) {
    const outputs = shown(await runQuery(common, program && resolve(common.dir ?? ".", program)), showSecrets);
    return { json: success({ outputs }), text: () => propertyLines(outputs, true).join("\n"), reveal: showSecrets };
  },
};

function shown(values: PropertyMap, showSecrets: boolean | undefined): PropertyMap {
  return mapProperties(values, showSecrets ? reveal : mask);
}
