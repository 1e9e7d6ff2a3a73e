import { type BundleInput, buildBundle, describeBundle } from "../operations/bundle.ts";
import { type Command, success } from "./command.ts";
import { sizeText } from "./size-text.ts";
import { counted, oneLine } from "./text.ts";

export const bundle: Command<BundleInput> = {
  details:
    "The file holds Cairn, the program with its npm packages, every stack's config (secrets stay encrypted), the files under include: and all providers. It takes cairn's commands, and keeps its state in the directory where it is run.",
  options: [
    { flags: "-o, --out <file>", help: "the executable to write, or with --base the update", required: true },
    { flags: "--release <name>", help: "the release's name, such as 1.4.0" },
    { flags: "--only-stack <stack>", help: "carry this stack's config alone, and make it the default" },
    { flags: "--sign <file>", help: "an OpenSSH Ed25519 private key; the signature goes beside the file, as .sig" },
    { flags: "--base <file>", help: "the bundle that the site has: write only what it lacks" },
    { flags: "--platform <platform>", help: "the machine to build for, such as linux_arm64" },
    { flags: "--runtime <file>", help: "that platform's cairn executable" },
  ],
  examples: [
    "cairn bundle --out site",
    "cairn bundle --out site-1 --release 1 --only-stack plant --sign release-key",
    "cairn bundle --out site-2.update --base site-1 --release 2 --only-stack plant --sign release-key",
    "cairn bundle --out site --platform linux_arm64 --runtime cairn-linux-arm64",
  ],
  async run({ input, common }) {
    const built = await buildBundle({ ...common, ...input });
    const { files, providers, platform } = built.manifest;
    const { update, signature } = built;
    const parts = update
      ? `an update from ${describeBundle(update.base)} to ${describeBundle(update.target)}`
      : `${counted(files.length, "file")} and ${counted(providers.length, "provider executable")}`;
    const lines = [
      `Wrote ${input.out} for ${platform}: ${parts}, ${sizeText(built.size)}`,
      `sha256 ${built.sha256}`,
      ...(signature ? [`Signed in ${input.out}.sig by the key ${signature.fingerprint}`] : []),
    ];
    return { json: success(built), text: lines.map(oneLine).join("\n") };
  },
};
