import { pruneCaches } from "../operations/bundle-cache.ts";
import {
  describeBundle,
  type Received,
  type ReceiveInput,
  upgradeBundle,
  verifyFile,
} from "../operations/bundle-receive.ts";
import { type Command, type Option, success } from "./command.ts";
import { sizeText } from "./size-text.ts";
import { counted, oneLine } from "./text.ts";

const TRUST: Option[] = [
  { flags: "--signers <file>", help: "who may have signed it, in ssh-keygen's ALLOWED SIGNERS format" },
  { flags: "--pin", help: "keep those signers in the working directory, and hold every later file to them" },
  { flags: "--signature <file>", help: "the file's signature, if it is not beside it as .sig" },
  { flags: "--base <file>", help: "the bundle that the update applies to (default: the one that is running)" },
];

function withTrust(lines: string[], { signer, pinned }: Received): string {
  const trust = [
    signer ? `Signed by ${signer.principals}, with the key ${signer.fingerprint}` : "The signer was not checked.",
    ...(pinned ? [`Pinned the signers in ${pinned}`] : []),
  ];
  return [...lines, ...trust].map(oneLine).join("\n");
}

export const verify: Command<ReceiveInput> = {
  details: "It checks every byte, and never runs the file. With no signers given or pinned, it can only find damage.",
  arguments: { "<file>": "a bundle or an update" },
  options: TRUST,
  examples: ["cairn verify site --signers allowed_signers", "./site-1 verify site-2.update"],
  async run({ input, common }) {
    const result = verifyFile(common, input);
    const what = `${result.base ? `an update from ${describeBundle(result.base)} to ` : ""}${describeBundle(result)}`;
    return {
      json: success(result),
      text: withTrust([`${input.file} is ${what}, intact`, `sha256 ${result.sha256}`], result),
    };
  },
};

export const upgrade: Command<ReceiveInput & { out: string }> = {
  details: "It writes the new bundle, byte for byte as it was built, and changes nothing else. Then run that one.",
  arguments: { "<file>": 'the update, from "cairn bundle --base"' },
  options: [{ flags: "-o, --out <file>", help: "the bundle to write", required: true }, ...TRUST],
  examples: [
    "./site-1 upgrade site-2.update --out site-2 --signers allowed_signers",
    "cairn upgrade site-2.update --base site-1 --out site-2",
  ],
  async run({ input, common }) {
    const result = upgradeBundle(common, input);
    const lines = [
      `Wrote ${input.out}: ${describeBundle(result)}, ${sizeText(result.size)}`,
      `sha256 ${result.sha256}`,
    ];
    return { json: success(result), text: withTrust(lines, result) };
  },
};

export const prune: Command<{ all?: boolean }> = {
  details:
    "It keeps what a running bundle needs, and so in a bundle that one's own. Whatever is removed is unpacked again when needed.",
  options: [{ flags: "--all", help: "remove this bundle's own too" }],
  examples: ["./site cache prune", "cairn cache prune"],
  async run({ input, common }) {
    const result = pruneCaches(common, input);
    const { removed, kept, bytes } = result;
    return {
      json: success(result),
      text: `Removed ${counted(removed.length, "item")}, ${sizeText(bytes)}; kept ${kept.length}.`,
    };
  },
};
