import { addModule, listModules } from "../operations/modules.ts";
import { type Command, success } from "./command.ts";
import { importLine, oneLine, table } from "./text.ts";

export const add: Command<{ source: string; name?: string }> = {
  details: "The providers that it requires are installed too.",
  arguments: { "<source>": "[HOST/]NAMESPACE/NAME/SYSTEM[@VERSION], ./PATH, git::URL, or an archive's URL" },
  options: [{ flags: "--name <name>", help: "its name in the project, as in cairn/modules/NAME" }],
  examples: [
    "cairn module add terraform-aws-modules/vpc/aws",
    "cairn module add ./modules/site",
    "cairn module add 'git::https://example.com/network.git//vpc?ref=v1.2.0' --name network",
  ],
  async run({ input, common }) {
    const module = await addModule(common, input);
    const { name } = module;
    const added = `Added ${name}: ${oneLine(module.source)} ${module.version ?? ""}`.trim();
    return { json: success({ module }), text: `${added}\n${importLine("modules", name)}` };
  },
};

export const ls: Command = {
  examples: ["cairn module ls", "cairn module ls --json"],
  async run({ common }) {
    const modules = await listModules(common);
    const rows = modules.map(({ name, source, constraint = "", version = "", hash, installed }) => [
      name,
      source,
      constraint,
      version,
      installed ? `installed${hash ? ", pinned" : ""}` : "not installed",
    ]);
    const none = 'The project has no modules. "cairn module add SOURCE" adds one.';
    const text = rows.length > 0 ? table(rows, ["NAME", "SOURCE", "ALLOWS", "VERSION", "STATE"]) : none;
    return { json: success({ modules }), text };
  },
};
