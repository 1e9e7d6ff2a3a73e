/**
 * What the executable is made of, and the licence texts that go with it. This runs only where the sources are.
 * scripts/compile.ts runs it once, and the executable carries the result.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { ancestors } from "../os/paths.ts";
import { type Component, isLicenceFile, statedLicence } from "./components.ts";
import { findPackage, type PlacedPackage, placePackages } from "./packages.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** TypeScript only emits the SDK's declarations at build time: none of its code is in the executable. */
const { bun: bunVersion, typescript: _, ...libraries } = manifest.dependencies;

const BUN = `Cairn's executable holds the Bun runtime, which is under the MIT licence. Bun links JavaScriptCore, parts of
WebKit, TinyCC and other libraries statically. Its licence file lists them all with their licences, and says how to
link Bun with a changed JavaScriptCore:
https://github.com/oven-sh/bun/blob/bun-v${bunVersion}/LICENSE.md
To run Cairn on such a Bun, run scripts/build.ts in Cairn's sources with it. "cairn bundle --runtime" then makes a
bundle with the result, and "cairn extract" gives back the project in a bundle.`;

const OPENPGP = `The source of OpenPGP.js is at https://github.com/openpgpjs/openpgpjs. To run Cairn with a changed copy, put
it in node_modules/openpgp in Cairn's sources, and run scripts/build. The LGPL 3.0 adds to the GPL 3.0, which follows.`;

const read = (...path: string[]): string => readFileSync(join(...path), "utf8").trim();
const licenceText = (id: string): string => read(root, "licences", `${id}.txt`);

export function makeOwnComponents(): Component[] {
  const uses = Object.keys(libraries).map((name) => {
    const real = findPackage(name, root);
    if (!real) throw new Error(`${name} is not installed; run scripts/setup`);
    return { importer: root, name, real };
  });
  const packages = new Map(placePackages(uses, root).map((each) => [`${each.name} ${each.file.version}`, each]));
  const inBun = (name: string, licence: string, source: string): Component => ({
    kind: "runtime",
    name,
    licence: `${licence}-or-later`,
    source,
    notices: [`Bun links ${name} statically. Its source is at ${source}.`, licenceText(licence)],
  });
  return [
    {
      kind: "cairn",
      name: "cairn",
      version: manifest.version,
      licence: "Apache-2.0",
      notices: [read(root, "LICENSE")],
    },
    { kind: "runtime", name: "Bun", version: bunVersion, licence: "MIT", notices: [BUN] },
    inBun("JavaScriptCore", "LGPL-2.0", "https://github.com/oven-sh/WebKit"),
    inBun("TinyCC", "LGPL-2.1", "https://github.com/tinycc/tinycc"),
    ...[...packages].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => libraryOf(each)),
  ];
}

function libraryOf({ name, real, file }: PlacedPackage): Component {
  const notices = readdirSync(real, { withFileTypes: true })
    .filter((entry) => entry.isFile() && isLicenceFile(entry.name))
    .map((entry) => read(real, entry.name))
    .sort();
  const licence = statedLicence(file);
  if (notices.length === 0 && !licence) throw new Error(`${name} states no licence`);
  if (name === "openpgp") notices.push(OPENPGP, licenceText("GPL-3.0"));
  return { kind: "library", name, version: file.version, licence, sha512: archiveHash(real), notices };
}

/** The hash of the package's archive in the registry, from the record that npm keeps of what it installed. */
function archiveHash(real: string): string | undefined {
  const record = ancestors(real)
    .map((above) => join(above, "node_modules/.package-lock.json"))
    .find((path) => existsSync(path));
  if (!record) return undefined;
  const integrity: string =
    JSON.parse(read(record)).packages[relative(dirname(dirname(record)), real)]?.integrity ?? "";
  return integrity.startsWith("sha512-") ? Buffer.from(integrity.slice(7), "base64").toString("hex") : undefined;
}
