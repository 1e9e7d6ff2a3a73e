import { type Command, success, usageError } from "./command.ts";
import { counted } from "./text.ts";

export const exportCommand: Command<{ showSecrets?: boolean; format?: "deployment" | "tfstate" }> = {
  details:
    "Secrets are encrypted with the passphrase in PULUMI_CONFIG_PASSPHRASE or CAIRN_PASSPHRASE, as Pulumi would. " +
    "Without one they are encrypted with the stack's key, and only Cairn can open them.",
  options: [
    {
      flags: "--format <format>",
      help: "Pulumi's deployment (the default), or a state for OpenTofu and Terraform",
      choices: ["deployment", "tfstate"],
    },
    { flags: "--show-secrets", help: "write secrets in plain text" },
  ],
  examples: [
    "cairn stack export > dev.json",
    "cairn stack export -s prod | pulumi stack import --stack prod",
    "cairn stack export --format tfstate --show-secrets > terraform.tfstate",
  ],
  async run({ input, common }) {
    const json =
      input.format === "tfstate"
        ? await (await import("../operations/tfstate-export.ts")).exportTfState(common, input)
        : await (await import("../operations/stack-export.ts")).exportStack(common, input);
    return { json, text: () => JSON.stringify(json, undefined, 2), raw: true, reveal: true };
  },
};

export const importCommand: Command<{ path: string; force?: boolean }> = {
  details:
    "An export, from Cairn or Pulumi, becomes the stack's state. The resources of a Terraform state are added to " +
    "the stack, its secrets go to the stack's config, and a program that declares them is printed. " +
    "In a project of .tf files there is none to print. No object is changed.",
  arguments: { "<path>": "an export or a terraform.tfstate; - for standard input" },
  options: [{ flags: "--force", help: "import even if that drops or replaces what the stack records" }],
  examples: [
    "cairn stack import terraform.tfstate > index.ts",
    "pulumi stack export --stack prod | cairn stack import - -s prod",
  ],
  async run({ input: { path, force }, common, ui }) {
    const { importStack } = await import("../operations/stack-import.ts");
    const bytes = path === "-" ? await ui.pipedBytes(480) : undefined;
    if (path === "-" && bytes === undefined) throw usageError("standard input is a terminal", "Pipe the state in.");
    const result = await importStack(common, { name: path === "-" ? "standard input" : path, bytes, force });
    const { resources, interrupted, stack, program, secretConfigKeys = [] } = result;
    ui.note(`Imported ${counted(resources, "resource")} into the stack ${stack}.`);
    if (interrupted > 0) ui.note(`It has ${counted(interrupted, "interrupted step")}, which \`cairn plan\` shows.`);
    if (secretConfigKeys.length > 0) ui.note(`Encrypted ${counted(secretConfigKeys.length, "secret")} in its config.`);
    if (program !== undefined) ui.note("Put the printed code in the project's program, then run `cairn plan`.");
    // The program holds no secret, and masking a word in it that happens to equal a short one would break it.
    return { json: success(result), text: program, raw: true, reveal: true };
  },
};
