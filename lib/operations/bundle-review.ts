/** What a reviewer does with a bundle before it may run. None of it executes the file, or needs a project. */
import { resolve } from "node:path";
import { openBundle } from "../bundle/artifact.ts";
import type { BundleDifference } from "../bundle/compare.ts";
import { type Component, componentsOf, listsOwnComponents, noticesText, ownComponents } from "../bundle/components.ts";
import { type Bundle, checkWhole } from "../bundle/container.ts";
import { exportBundle } from "../bundle/export.ts";
import type { Manifest } from "../bundle/manifest.ts";
import { ownBundle } from "../bundle/own.ts";
import { sbomOf } from "../bundle/sbom.ts";
import { type BundleName, bundleName } from "../bundle/update.ts";
import { CairnError } from "../model/errors.ts";
import { writing } from "./bundle-output.ts";
import type { CommonOptions } from "./workspace.ts";

export { describeBundle } from "../bundle/update.ts";
export type { BundleDifference, Manifest };

/** The file, or without one the bundle that is running, with every byte checked. */
function checked(file: string | undefined, open: DisposableStack): Bundle {
  const own = ownBundle();
  if (file !== undefined) return openBundle(file, open, own);
  if (!own) {
    const hint = 'Name one, as in "cairn manifest FILE". "cairn bundle --out FILE" builds one.';
    throw new CairnError({ code: "not_a_bundle", message: "this executable is not a bundle", hint });
  }
  checkWhole(own);
  return own;
}

/** @throws `not_a_bundle`, `bundle_damaged` */
export function readManifest(file: string | undefined): Manifest & { id: string } {
  using open = new DisposableStack();
  const { id, manifest } = checked(file, open);
  return { id, ...manifest };
}

export function readSbom(options: CommonOptions, file: string | undefined): object {
  using open = new DisposableStack();
  return sbomOf(warnedOfGaps(options, checked(file, open)));
}

/** The notices of a bundle, or with none those of this executable. */
export async function readLicences(
  options: CommonOptions,
  file: string | undefined,
): Promise<{ components: Component[]; text: string }> {
  using open = new DisposableStack();
  const isPlain = file === undefined && !ownBundle();
  const components = isPlain ? await ownComponents() : componentsOf(warnedOfGaps(options, checked(file, open)));
  return { components, text: noticesText(components) };
}

function warnedOfGaps({ emit }: CommonOptions, bundle: Bundle): Bundle {
  const message = "this bundle has format 1, which lists neither Cairn's own libraries nor the providers' licences";
  if (!listsOwnComponents(bundle)) emit({ event: "log", severity: "warning", message });
  return bundle;
}

export function extractBundle(file: string, dir: string): BundleName & { dir: string; files: number } {
  using open = new DisposableStack();
  const bundle = checked(file, open);
  return { ...bundleName(bundle), dir: resolve(dir), files: writing(dir, () => exportBundle(bundle, resolve(dir))) };
}

/** `newer` may be an update for `older`. */
export async function diffBundles(
  older: string,
  newer: string,
): Promise<BundleDifference & { before: BundleName; after: BundleName }> {
  const { compareBundles } = await import("../bundle/compare.ts");
  using open = new DisposableStack();
  const before = openBundle(older, open);
  const after = openBundle(newer, open, before);
  return { before: bundleName(before), after: bundleName(after), ...compareBundles(before, after) };
}
