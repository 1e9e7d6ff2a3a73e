/** What a site does with a file that it has been sent: checks who signed it, and applies an update. */
import { existsSync, fstatSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { naming, openFile, readArtifact, rebuildAside } from "../bundle/artifact.ts";
import { type Bundle, checkWhole } from "../bundle/container.ts";
import { ownBundle } from "../bundle/own.ts";
import type { Signer, Signers } from "../bundle/signers.ts";
import { checkSignature, parseSignature, readSignature, type Signature } from "../bundle/ssh-signature.ts";
import { pinSigners, trustedLists, trustedSigner } from "../bundle/trust.ts";
import {
  applyUpdate,
  type BundleName,
  bundleName,
  describeBundle,
  readUpdate,
  requireBase,
  requireRoom,
  type Update,
} from "../bundle/update.ts";
import { CairnError } from "../model/errors.ts";
import { fillFileAtomic, writeFileAtomic } from "../os/atomic-file.ts";
import { hashRange } from "../os/file-bytes.ts";
import { clearAtExit } from "../os/reaper.ts";
import { startDirectory } from "../project/load.ts";
import { refuseOverwrite, warnOfOldSignature, writing } from "./bundle-output.ts";
import type { CommonOptions } from "./workspace.ts";

export { describeBundle };

export interface ReceiveInput {
  file: string;
  /** An ALLOWED SIGNERS file. */
  signers?: string;
  /** By default the file's name with `.sig`, or the signature that an update carries. */
  signature?: string;
  /** The bundle that an update applies to. By default the one that is running. */
  base?: string;
  /** Whether to keep `signers` in the working directory, for every later update. */
  pin?: boolean;
}

export interface Received extends BundleName {
  /** Null unless a list of signers allowed the signature. */
  signer: Signer | null;
  /** Where the signers were pinned. */
  pinned?: string;
  /** For an update, the bundle that it applies to. */
  base?: BundleName;
}

/**
 * Checks a bundle or an update, and its signature, without running it.
 * @throws `signature_missing`, `signature_invalid`, `unknown_signer`, `bundle_damaged`, `update_damaged`, `wrong_base`
 */
export function verifyFile(options: CommonOptions, input: ReceiveInput): Received & { sha256: string } {
  using open = new DisposableStack();
  const { file } = input;
  const lists = listsFor(options, input);
  const fd = openFile(file, open);
  const artifact = readArtifact(fd, file);
  let name: Omit<Received, "signer">;
  let signer: Signer | undefined;
  if (artifact.kind === "bundle") {
    naming(file, () => checkWhole(artifact.bundle));
    name = bundleName(artifact.bundle);
    signer = checkDetached(fd, input, lists, lists.length > 0);
  } else {
    const { update } = artifact;
    const { project, release, id } = update.header.target;
    name = { project, release, id, base: update.header.base };
    const base = baseOf(input, open);
    const carried = carriedSignature(update, file);
    signer = checkDetached(fd, input, lists, lists.length > 0 && !carried);
    const carriedSigner = carried && trustedSigner(lists, carried);
    if (base) {
      const rebuilt = naming(file, () => rebuildAside(update, base, open));
      if (carried) checkSignature(rebuilt.fd, `the bundle that ${file} makes`, carried);
    } else if (carriedSigner && !signer) throw needsBase(update, file);
    signer ??= carriedSigner;
  }
  return {
    ...name,
    sha256: hashRange(fd, { offset: 0, size: fstatSync(fd).size }),
    ...conclude(options, input, lists, signer),
  };
}

/**
 * Rebuilds the whole bundle from its base and an update. It appears, once it is checked, whole or not at all.
 * @throws what {@link verifyFile} does, and `already_exists`.
 */
export function upgradeBundle(
  options: CommonOptions,
  input: ReceiveInput & { out: string },
): Received & { path: string; size: number; sha256: string } {
  using open = new DisposableStack();
  const { file } = input;
  const path = resolve(input.out);
  const lists = listsFor(options, input);
  const fd = openFile(file, open);
  if (isWholeBundle(fd, file)) {
    const hint = `Check it with "verify ${file}", and then run it.`;
    throw new CairnError({ code: "usage", message: `${file} is a whole bundle, not an update`, hint });
  }
  const update = naming(file, () => readUpdate(fd));
  const base = baseOf(input, open);
  if (!base) throw needsBase(update, file);
  naming(file, () => requireBase(update, base));
  refuseOverwrite(path, [file]);
  const carried = carriedSignature(update, file);
  const detached = !carried || input.signature !== undefined;
  const detachedSigner = detached ? checkDetached(fd, input, lists, lists.length > 0) : undefined;
  const signer = detachedSigner ?? (carried && trustedSigner(lists, carried));
  const fill = (out: number): void => {
    applyUpdate(out, update, base);
    if (!carried) return;
    checkSignature(out, `the bundle that ${file} makes`, carried);
    // The signature goes first, so that a run that is killed between the two can be repeated, also in place.
    writeFileAtomic(`${path}.sig`, carried.text, { sync: true, watch: clearAtExit });
  };
  writing(input.out, () => {
    mkdirSync(dirname(path), { recursive: true });
    requireRoom(update, dirname(path));
    naming(file, () => fillFileAtomic(path, fill, { mode: 0o755, sync: true, watch: clearAtExit }));
  });
  if (!carried) warnOfOldSignature(path, (message) => options.emit({ event: "log", severity: "warning", message }));
  const { project, release, id, size, sha256 } = update.header.target;
  return {
    project,
    release,
    id,
    path,
    size,
    sha256,
    base: bundleName(base),
    ...conclude(options, input, lists, signer),
  };
}

function isWholeBundle(fd: number, file: string): boolean {
  try {
    return readArtifact(fd, file).kind === "bundle";
  } catch {
    // Reading it as an update names the fault.
    return false;
  }
}

function listsFor({ dir }: CommonOptions, { signers, pin }: ReceiveInput): Signers[] {
  if (pin && signers === undefined) throw new CairnError({ code: "usage", message: "--pin needs --signers" });
  return trustedLists(startDirectory(dir), signers);
}

function baseOf({ base }: ReceiveInput, open: DisposableStack): Bundle | undefined {
  if (base === undefined) return ownBundle();
  const artifact = readArtifact(openFile(base, open), base);
  if (artifact.kind === "bundle") return artifact.bundle;
  throw new CairnError({ code: "not_a_bundle", message: `the base ${base} is an update, not a whole bundle` });
}

function needsBase({ header }: Update, file: string): CairnError {
  return new CairnError({
    code: "usage",
    message: `${file} is an update, and this needs the bundle that it applies to: ${describeBundle(header.base)}`,
    hint: "Name that bundle with --base, or run the command with it in place of cairn.",
  });
}

function carriedSignature({ header: { signature } }: Update, file: string): Signature | undefined {
  return signature === undefined ? undefined : parseSignature(signature, `the signature in ${file}`);
}

/** Checks the signature that lies beside the file, if there is one or it is `required`. Gives who made it. */
function checkDetached(fd: number, input: ReceiveInput, lists: Signers[], required: boolean): Signer | undefined {
  const path = input.signature ?? `${input.file}.sig`;
  if (!required && input.signature === undefined && !existsSync(path)) return undefined;
  const signature = readSignature(path);
  checkSignature(fd, input.file, signature);
  return trustedSigner(lists, signature);
}

function conclude(
  { dir, emit }: CommonOptions,
  { pin }: ReceiveInput,
  [given]: Signers[],
  signer: Signer | undefined,
): Pick<Received, "signer" | "pinned"> {
  if (!signer) {
    const message = "no signers are given or pinned, so nothing shows who made this file: pass --signers";
    emit({ event: "log", severity: "warning", message });
  }
  const pinned = pin && given ? writing("the pinned signers", () => pinSigners(startDirectory(dir), given)) : undefined;
  return { signer: signer ?? null, pinned };
}
