/**
 * Whose signatures a site accepts. Each list that applies must allow the signer: the one that is pinned in the working
 * directory, the one that CAIRN_SIGNERS names, and the one that is given. So a flag can't widen what is pinned.
 */
import { lstatSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { allowedSigner, readSigners, type Signer, type Signers } from "./signers.ts";
import type { Signature } from "./ssh-signature.ts";

function pinnedPath(site: string): string {
  return join(site, ".cairn/allowed_signers");
}

/**
 * The lists that apply, the given one first.
 * @throws `invalid_signers`
 */
export function trustedLists(site: string, given: string | undefined): Signers[] {
  // A pin that is a link to nothing must refuse, and not be taken for no pin.
  const pinned = lstatSync(pinnedPath(site), { throwIfNoEntry: false }) && pinnedPath(site);
  const paths = [given, process.env.CAIRN_SIGNERS || undefined, pinned];
  return paths.flatMap((path) => (path === undefined ? [] : readSigners(path)));
}

/**
 * Who signed, or undefined if no list applies.
 * @throws `unknown_signer`
 */
export function trustedSigner(lists: Signers[], signature: Signature): Signer | undefined {
  return lists.map((list) => allowedSigner(list, signature))[0];
}

/** Copies the list into the working directory, and gives its path there. */
export function pinSigners(site: string, { text }: Signers): string {
  const path = pinnedPath(site);
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic(path, text, { sync: true });
  return path;
}
