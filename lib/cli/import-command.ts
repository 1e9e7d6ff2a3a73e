import { importResources } from "../operations/import.ts";
import { type Command, NEEDLESS_YES, usageError } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { reportOutcome } from "./report-outcome.ts";

interface Named {
  type: string;
  name: string;
  id: string;
  provider?: string;
}

type ImportInput = Partial<Named> & { file?: string };

export const importObjects: Command<ImportInput> = {
  details: "The object is only read. Add the printed code to the program, or the next plan will delete the object.",
  arguments: {
    "[type]": "the resource's type, such as random.Id or random:index/id:Id",
    "[name]": "its name in the program",
    "[id]": "what the provider calls the object, or its identity as a JSON object",
  },
  options: [
    { flags: "--file <file>", help: "adopt many: a JSON list of { type, name, id, provider }" },
    {
      flags: "--provider <name>",
      help: "a recorded instance of the provider, in place of the default one",
      conflicts: ["file"],
    },
    NEEDLESS_YES,
  ],
  examples: ["cairn import builtin.File motd etc/motd", "cairn import --file imports.json > imported.ts"],
  async run({ input, common, ui, abort }) {
    ui.backlog.enabled = true;
    const options = { ...common, unattended: true, approve: async () => true, abort };
    const report = await importResources(options, whatToImport(input));
    if (report.code && !ui.json)
      ui.note("Add this to the program, or the next plan will delete what was imported:\n\n");
    // The code reads its secrets from the config, and a mask in it would be written to the object.
    return { ...reportOutcome(ui, report, () => report.code, EXIT.done), raw: true, reveal: report.ok };
  },
};

function whatToImport({ type, name, id, provider, file }: ImportInput): Named | { file: string } {
  const hint = '"cairn import --help" has examples.';
  if (file !== undefined && type === undefined) return { file };
  if (file !== undefined || type === undefined || name === undefined || id === undefined) {
    throw usageError("import takes either TYPE NAME ID, or --file FILE", hint);
  }
  if (name === "" || id === "") throw usageError("import needs a NAME and an ID that are not empty", hint);
  return { type, name, id, provider };
}
