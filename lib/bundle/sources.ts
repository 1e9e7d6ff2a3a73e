import { existsSync, readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, extname, isAbsolute, join, relative, resolve } from "node:path";
import { type Problem, throwProblems } from "../model/errors.ts";
import { importsOf, isCode, resolveImport } from "../os/imports.ts";
import { ancestors, isInside } from "../os/paths.ts";
import { findPackage, isProvided, type PackageUse } from "./packages.ts";

/** The user's own modules and the packages that they import. Paths are as imports spell them, links unfollowed. */
interface Sources {
  files: Set<string>;
  uses: PackageUse[];
}

/**
 * Follows the imports of the entry files. Modules are carried as they are, not merged into one, so that a bundle
 * runs the same code and its errors name the same lines.
 * @throws `syntax_error`, `bundle_incomplete`
 */
export function traceSources(entries: string[], home: string, warn: (message: string) => void): Sources {
  const sources: Sources = { files: new Set(entries), uses: [] };
  const problems: Problem[] = [];
  for (const file of sources.files) {
    if (!isCode(file)) continue;
    const at = relative(home, file);
    for (const { specifier, certain } of importsOf(at, readFileSync(file, "utf8"))) {
      const fault = follow(sources, file, specifier);
      if (fault === undefined) continue;
      const message = `the import ${JSON.stringify(specifier)} ${fault}`;
      if (certain) problems.push({ code: "bundle_incomplete", message, at });
      else warn(`${at}: ${message}, and is left out`);
    }
  }
  throwProblems(problems);
  addSettings(sources, home);
  return sources;
}

/** Adds what the import leads to, or says why it can't. */
function follow(sources: Sources, file: string, specifier: string): string | undefined {
  if (isBuiltin(specifier) || /^bun(:|$)/.test(specifier) || isProvided(specifier)) return undefined;
  if (isAbsolute(specifier) || specifier.startsWith("file:")) return "has an absolute path, which a bundle can't carry";
  const realDirectory = dirname(realpathSync(file));
  const target = resolveImport(specifier, realDirectory);
  if (!specifier.startsWith(".")) {
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
    const real = findPackage(name, realDirectory);
    if (real && (!target || isInside(target, real))) {
      sources.uses.push({ importer: dirname(file), name, real });
      return undefined;
    }
  }
  if (!target) return specifier.startsWith(".") ? "leads to no file" : "leads to no installed package";
  const typed = resolve(dirname(file), specifier);
  const spellings = [typed, typed + extname(target), typed.replace(/\.[cm]?jsx?$/, extname(target))];
  const spelled = [...spellings, join(typed, basename(target))].find(
    (path) => existsSync(path) && realpathSync(path) === target,
  );
  sources.files.add(spelled ?? resolve(dirname(file), relative(realDirectory, target)));
  return undefined;
}

/** Adds the files that decide how each module is read and what its imports mean. */
function addSettings({ files, uses }: Sources, home: string): void {
  const directories = new Set([home, ...[...files].map((file) => dirname(file))]);
  const nearest = (name: string): string[] =>
    [...directories].flatMap(
      (directory) =>
        ancestors(directory)
          .map((above) => join(above, name))
          .find((path) => existsSync(path)) ?? [],
    );
  for (const path of nearest("package.json")) files.add(path);
  const configs = new Set([...nearest("tsconfig.json"), ...nearest("jsconfig.json")]);
  for (const config of configs) {
    files.add(config);
    const bases = /"extends"\s*:\s*(\[[^\]]*\]|"[^"]*")/.exec(readFileSync(config, "utf8"))?.[1] ?? "";
    for (const [, base = ""] of bases.matchAll(/"([^"]+)"/g)) {
      const path = resolve(dirname(config), base.endsWith(".json") ? base : `${base}.json`);
      if (!base.startsWith(".")) follow({ files, uses }, config, base);
      else if (existsSync(path)) configs.add(path);
    }
  }
}
