import { serveProvider } from "../operations/serve-provider.ts";
import { type Command, success } from "./command.ts";

export const serve: Command<{ provider: string; pulumiArguments: string[]; name?: string }> = {
  details:
    "Prints a port, and serves Pulumi's provider protocol there until it is stopped. " +
    'For Pulumi to find it, put a script named pulumi-resource-NAME on PATH that runs: exec cairn provider serve FILE "$@"',
  arguments: {
    "<provider>": "the provider's TypeScript file",
    "[pulumiArguments...]": "what Pulumi passes to a plugin: flags, and its engine's address",
  },
  options: [{ flags: "--name <package>", help: "the package's name; by default, the file's" }],
  examples: ["cairn provider serve providers/users.ts"],
  passThrough: true,
  async run({ input, common, ui }) {
    await serveProvider({
      ...common,
      providerFile: input.provider,
      name: input.name,
      engine: input.pulumiArguments.findLast((argument) => /^([\w.]+:\d+|unix:.+)$/.test(argument)),
      listening: (port) => (ui.json ? ui.note(String(port)) : ui.stdout.write(`${port}\n`)),
    });
    return { json: success() };
  },
};
