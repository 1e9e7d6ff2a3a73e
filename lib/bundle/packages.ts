import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { CairnError, messageOf } from "../model/errors.ts";
import { ancestors, filesThroughLinks } from "../os/paths.ts";

/** A directory of modules that imports a package, which is really at `real`. */
export interface PackageUse {
  importer: string;
  name: string;
  real: string;
}

/** The part of a package.json that matters here. */
interface PackageFile {
  version?: string;
  license?: unknown;
  dependencies?: object;
  optionalDependencies?: object;
  peerDependencies?: object;
  /** Set in Pulumi's generated packages: the plugin that they need. */
  pulumi?: { resource?: boolean; name?: string; version?: string };
}

export interface PlacedPackage {
  name: string;
  real: string;
  /** Its directory in the bundle's tree. */
  place: string;
  file: PackageFile;
}

const DEEPEST_NESTING = 32;

/** Whether the executable itself serves the import. */
export function isProvided(specifier: string): boolean {
  return /^(cairn|@pulumi\/pulumi)(\/|$)/.test(specifier);
}

/** The real directory of the package that modules in `directory` get by this name. */
export function findPackage(name: string, directory: string): string | undefined {
  const files = ancestors(directory).map((above) => join(above, "node_modules", name, "package.json"));
  const found = files.find((path) => existsSync(path));
  return found && realpathSync(dirname(found));
}

/**
 * Gives each package that is used, and each that those depend on, a place under `top` where its importers find it.
 * A package goes to the top unless another version is in the way. So the result needs no links, and is the same
 * whichever package manager installed them, and wherever.
 */
export function placePackages(uses: PackageUse[], top: string): PlacedPackage[] {
  const placed = new Map<string, PlacedPackage>();
  // Importers come before those below them, so that nothing placed later hides what an earlier one found.
  const queue = uses.toSorted((a, b) => a.importer.length - b.importer.length);
  for (const { importer, name, real } of queue) {
    const seen = ancestors(importer)
      .map((above) => placed.get(join(above, "node_modules", name)))
      .find((other) => other !== undefined);
    if (seen?.real === real) continue;
    const place = join(seen ? importer : top, "node_modules", name);
    if (place.split("/node_modules/").length > DEEPEST_NESTING) {
      const message = `versions of the package ${name} depend on each other in a circle`;
      throw new CairnError({ code: "bundle_incomplete", message });
    }
    const file = readPackageFile(real);
    placed.set(place, { name, real, place, file });
    for (const needed of Object.keys({
      ...file.dependencies,
      ...file.optionalDependencies,
      ...file.peerDependencies,
    })) {
      const found = isProvided(needed) ? undefined : findPackage(needed, real);
      if (found) queue.push({ importer: place, name: needed, real: found });
    }
  }
  return [...placed.values()];
}

/** Whether a walk passes over the name. Packages are not swept up: each is found by an import or a dependency. */
export function isNeverCarried(name: string): boolean {
  return name === ".git" || name === ".cairn" || name === "node_modules";
}

/** A package is carried whole, as it may read any of its files, but without what only editors and developers use. */
export function packageFiles({ real }: PlacedPackage): string[] {
  const unused = (name: string): boolean =>
    isNeverCarried(name) || /^(\.env(\..*)?|\.npmrc)$|\.d\.[cm]?ts$|[jt]s\.map$/.test(name);
  return filesThroughLinks(real, unused);
}

function readPackageFile(directory: string): PackageFile {
  const path = join(directory, "package.json");
  try {
    return { ...JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, "")) };
  } catch (error) {
    throw new CairnError({ code: "bundle_incomplete", message: `cannot read ${path}: ${messageOf(error)}` });
  }
}
