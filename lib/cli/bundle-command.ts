import { buildBundle, checkedManifest, type Manifest } from "../operations/bundle.ts";
import { type Command, success } from "./command.ts";
import { counted, grouped, table } from "./text.ts";

export const bundle: Command<{ out: string; platform?: string; runtime?: string }> = {
  details:
    "The file holds Cairn, the program with its npm packages, every stack's config (secrets stay sealed), the files under include: and all providers. It takes cairn's commands, and keeps its state in the directory where it is run.",
  options: [
    { flags: "-o, --out <file>", help: "the executable to write", required: true },
    { flags: "--platform <platform>", help: "the machine to build for, such as linux_arm64" },
    { flags: "--runtime <file>", help: "that platform's cairn executable" },
  ],
  examples: ["cairn bundle --out site", "cairn bundle --out site --platform linux_arm64 --runtime cairn-linux-arm64"],
  async run({ input, common }) {
    const built = await buildBundle({ ...common, ...input });
    const { files, providers, platform } = built.manifest;
    const parts = `${counted(files.length, "file")} and ${counted(providers.length, "provider executable")}`;
    const size = `${grouped(Math.ceil(built.size / 1e6))} MB`;
    return {
      json: success(built),
      text: `Wrote ${input.out} for ${platform}: ${parts}, ${size}\nsha256 ${built.sha256}`,
    };
  },
};

export const manifest: Command = {
  details: "It works in a bundle, and checks every byte of it first. --json also lists each file of the npm packages.",
  examples: ["./site manifest", "./site manifest --json"],
  async run() {
    const checked = checkedManifest();
    return { json: success(checked), text: () => manifestText(checked) };
  },
};

function manifestText({
  id,
  project,
  cairn,
  platform,
  runtime,
  files,
  providers,
  packages,
}: Manifest & { id: string }): string {
  const rows = [
    ["cairn", `${cairn} ${platform}`, runtime.sha256],
    ...providers.map(({ package: pkg, source, version = "", sha256 }) => [
      "provider",
      `${pkg}: ${source} ${version}`,
      sha256,
    ]),
    ...files.filter(({ role }) => role !== "package").map(({ role, path, sha256 }) => [role, path, sha256]),
    ...packages.map((name) => ["package", name, ""]),
  ];
  return `Bundle of ${project}, intact\nid ${id}\n\n${table(rows, ["part", "name", "sha256"])}`;
}
