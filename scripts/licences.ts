import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findPackage, placePackages } from "../lib/bundle/packages.ts";
import manifest from "../package.json" with { type: "json" };
import { root } from "./compile.ts";

const { bun: bunVersion, ...libraries } = manifest.dependencies;

const BUN = `Bun ${bunVersion} (MIT)

Each executable holds the Bun runtime, which links JavaScriptCore and WebKit (LGPL-2) and other libraries
statically. Bun's licence lists them, and says how to link it with a changed JavaScriptCore:
https://github.com/oven-sh/bun/blob/bun-v${bunVersion}/LICENSE.md
Cairn can be built on such a Bun by running scripts/build.ts with it.`;

/** The licence texts of the libraries that Cairn depends on at run time, and of all that those depend on. */
export function thirdPartyLicences(): string {
  const uses = Object.keys(libraries).map((name) => {
    const real = findPackage(name, root);
    if (!real) throw new Error(`${name} is not installed; run scripts/setup`);
    return { importer: root, name, real };
  });
  const notices = new Set(placePackages(uses, root).map(({ real }) => noticeOf(real)));
  return `${[BUN, ...[...notices].sort()].join(`\n\n${"=".repeat(100)}\n\n`)}\n`;
}

function noticeOf(directory: string): string {
  const read = (name: string): string => readFileSync(join(directory, name), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => read(entry.name));
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence`);
  const stated = `The package has no licence file. Its package.json states the licence${author ? `, and the author ${author.name ?? author}` : ""}.`;
  return [`${name} ${version} (${license ?? "see below"})`, ...(texts.length > 0 ? texts.sort() : [stated])].join(
    "\n\n",
  );
}
