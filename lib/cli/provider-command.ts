import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import {
  addProvider,
  installProviders,
  listProviders,
  mirrorProviders,
  type ProviderStatus,
} from "../operations/providers.ts";
import { type Command, type Option, success } from "./command.ts";
import { counted, importLine, oneLine, table } from "./text.ts";

const PLATFORM: Option = {
  flags: "--platform <os_arch>",
  help: "also fetch and pin the package for this platform, such as darwin_arm64",
  repeat: true,
};

export const add: Command<{ source: string; name?: string; url?: string; platform: string[] }> = {
  arguments: { "<source>": "[HOST/]NAMESPACE/TYPE[@VERSION], pulumi:NAME@VERSION, or a TypeScript file" },
  options: [
    { flags: "--name <name>", help: "its name in the project, as in cairn/providers/NAME" },
    { flags: "--url <url>", help: "a Pulumi plugin's download URL" },
    PLATFORM,
  ],
  examples: [
    "cairn provider add hashicorp/random",
    "cairn provider add 'hashicorp/aws@~> 6.0'",
    "cairn provider add pulumi:command@1.1.0",
    "cairn provider add ./providers/users.ts",
  ],
  async run({ input, common }) {
    const provider = await addProvider(common, input);
    const { name, kind, source, version } = provider;
    const use = PROVIDER_KINDS[kind].generated
      ? importLine("providers", name)
      : "A program uses it through its npm package.";
    return {
      json: success({ provider }),
      text: `Added ${name}: ${oneLine(source)}${version ? ` ${version}` : ""}\n${use}`,
    };
  },
};

export const install: Command<{ upgrade?: boolean; platform: string[] }> = {
  details: "What cairn.lock pins is installed as it is pinned. CAIRN_PLUGIN_PATH is searched before any download.",
  options: [
    { flags: "--upgrade", help: "take the newest versions that the project allows, and pin them anew" },
    PLATFORM,
  ],
  examples: [
    "cairn provider install",
    "cairn provider install --upgrade",
    "cairn provider install --platform darwin_arm64",
  ],
  async run({ input, common, ui }) {
    const result = await installProviders(common, input);
    if (result.lockChanged) ui.note("Wrote cairn.lock. Commit it with the project.");
    return { json: success(result), text: providerTable(result.providers) };
  },
};

export const ls: Command = {
  examples: ["cairn provider ls", "cairn provider ls --json"],
  async run({ common }) {
    const providers = await listProviders(common);
    return { json: success({ providers }), text: providerTable(providers) };
  },
};

export const mirror: Command<{ dir: string; platform: string[] }> = {
  details: "Name the directory in CAIRN_PLUGIN_PATH, or serve it over HTTP and name it in CAIRN_MIRROR.",
  arguments: { "<dir>": "the mirror; what it holds already stays" },
  options: [{ ...PLATFORM, help: "a platform to copy the packages of, such as linux_arm64; by default, this one" }],
  examples: [
    "cairn provider mirror ./mirror",
    "cairn provider mirror ./mirror --platform linux_amd64 --platform linux_arm64",
  ],
  async run({ input, common }) {
    const result = await mirrorProviders(common, input);
    const lines = result.packages.map(({ name, version, platform }) => `${name} ${version} for ${platform}`).sort();
    const total = `Copied ${counted(lines.length, "package")} to ${oneLine(result.dir)}`;
    return { json: success(result), text: [...lines, total].join("\n") };
  },
};

function providerTable(providers: ProviderStatus[]): string {
  if (providers.length === 0) return 'The project has no providers. "cairn provider add SOURCE" adds one.';
  const rows = providers.map((each) => [
    each.name,
    each.source,
    each.constraint ?? "",
    each.version ?? "",
    stateOf(each),
  ]);
  return table(rows, ["NAME", "SOURCE", "ALLOWS", "VERSION", "STATE"]);
}

function stateOf({ kind, platforms, problem }: ProviderStatus): string {
  if (problem) return problem.code === "provider_missing" ? "not installed" : problem.code.replaceAll("_", " ");
  if (kind === "typescript") return "in the project";
  return `installed, ${platforms.length > 0 ? `pinned for ${counted(platforms.length, "platform")}` : "not pinned"}`;
}
