import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type LocateOptions, locateProvider } from "../install/locate.ts";
import { readLock } from "../install/lock-file.ts";
import { foreignTarget } from "../install/platform.ts";
import { CairnError, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import { isPackaged } from "../model/provider-kinds.ts";
import { withFile } from "../os/file-bytes.ts";
import { isFile } from "../os/paths.ts";
import type { Project } from "../project/project.ts";
import { isLicenceFile } from "./components.ts";
import { inspectExecutable } from "./executable.ts";
import { type FileEntry, type ProviderEntry, providerFolder } from "./manifest.ts";
import type { PlacedPackage } from "./packages.ts";
import type { Loose } from "./write.ts";

type Options = Pick<LocateOptions, "emit" | "stop"> & { platform: string; warn(message: string): void };

const PAPERWORK = /^(licen[cs]e|notice|readme|changelog|copying|third.party)|\.(md|txt)$/i;

/**
 * The executables of the providers that the project names, that its lock file pins, and that its Pulumi packages
 * ask for, with their licence files. All that are missing are reported together.
 */
export async function collectProviders(
  project: Project,
  packages: PlacedPackage[],
  options: Options,
): Promise<{ providers: Loose<ProviderEntry>[]; licences: Loose<FileEntry>[] }> {
  const plugins = packages.flatMap(({ name, file: { pulumi, version } }) =>
    pulumi?.resource ? { pkg: pulumi.name ?? basename(name), version: pulumi.version ?? version } : [],
  );
  const pinned = [...readLock(project)]
    .filter(([pkg, { source }]) => source.startsWith("pulumi:") && !plugins.some((plugin) => plugin.pkg === pkg))
    .map(([pkg, { version }]) => ({ pkg, version }));
  const named = Object.keys(project.providers).map((pkg) => ({ pkg, version: undefined }));
  const found = new Map<string, Loose<ProviderEntry>>();
  const licences: Loose<FileEntry>[] = [];
  const problems: Problem[] = [];
  for (const { pkg, version } of [...named, ...plugins, ...pinned]) {
    try {
      const { origin, path, dir } = await locateProvider(project, pkg, { ...options, install: true, version });
      const key = `${pkg} ${origin.version}`;
      if (!isPackaged(origin) || found.has(key)) continue;
      checkPortable(pkg, path, dir, options);
      found.set(key, { package: pkg, ...origin, name: basename(path), from: path });
      const folder = providerFolder({ package: pkg, ...origin });
      for (const name of dir ? readdirSync(dir).filter(isLicenceFile) : []) {
        const from = join(dir ?? "", name);
        if (isFile(from)) licences.push({ path: `${folder}/${name}`, role: "licence", from });
      }
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  throwProblems(problems);
  return { providers: [...found.values()], licences };
}

function checkPortable(pkg: string, path: string, dir: string | undefined, { platform, warn }: Options): void {
  const foreign = foreignTarget(path, platform);
  if (foreign) {
    const message = `the provider ${pkg} (${path}) is built for ${foreign}, not for ${platform}`;
    throw new CairnError({ code: "bundle_incomplete", message });
  }
  if (!withFile(path, inspectExecutable))
    warn(`the provider ${pkg} is a script: the bundle does not carry what it runs`);
  const others = dir ? readdirSync(dir).filter((name) => name !== basename(path) && !PAPERWORK.test(name)) : [];
  if (others.length > 0) warn(`only the executable of the provider ${pkg} is carried, not ${others.join(", ")}`);
}
