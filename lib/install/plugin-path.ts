import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { PackagedKind } from "../model/provider-kinds.ts";
import { isFile, namesIn } from "../os/paths.ts";
import type { Project } from "../project/project.ts";
import { isVersion } from "../project/versions.ts";
import { isPlatform, type Platform } from "./platform.ts";
import { addressOf, executableName, type Requirement } from "./requirement.ts";
import { filesystemMirrors } from "./terraform-settings.ts";

/** A copy of a provider that someone put on this machine. */
export interface LocalCopy {
  /** A `directory` holds the executable and its companions. */
  form: "archive" | "directory" | "executable";
  path: string;
  /** The directory of an `executable` that has one to itself. */
  dir?: string;
  /** Each is absent where the copy's name does not say. */
  version?: string;
  platform?: Platform;
}

/** The directories of `CAIRN_PLUGIN_PATH`, in order. */
export function pluginPath(): string[] {
  return splitPath(process.env.CAIRN_PLUGIN_PATH);
}

function splitPath(text = ""): string[] {
  return text
    .split(":")
    .filter(Boolean)
    .map((dir) => resolve(dir));
}

/** Where Pulumi keeps the plugins that it has installed. */
export function pulumiPluginDir(): string {
  return join(process.env.PULUMI_HOME || join(process.env.HOME || homedir(), ".pulumi"), "plugins");
}

/** Where a kind's packages are looked for, besides the cache. */
interface Search {
  /** The places besides `CAIRN_PLUGIN_PATH`, for messages. */
  places(project: Project, requirement: Requirement): string[];
  copies(project: Project, requirement: Requirement): LocalCopy[];
}

const SEARCHES: Record<PackagedKind, Search> = {
  terraform: {
    places: (_, requirement) => filesystemMirrors(requirement),
    copies: (_, requirement) =>
      [...pluginPath(), ...filesystemMirrors(requirement)].flatMap((dir) => mirrorCopies(dir, requirement)),
  },
  pulumi: {
    places: (project, { source }) => [project.pluginDirs?.get(source) ?? pulumiPluginDir(), "PATH"],
    copies(project, requirement) {
      const name = executableName(requirement);
      const loose = (dirs: string[]): LocalCopy[] =>
        dirs.filter((dir) => isFile(join(dir, name))).map((dir) => ({ form: "executable", path: join(dir, name) }));
      const named = project.pluginDirs?.get(requirement.source);
      if (named !== undefined) return loose([named]);
      const packaged = [...pluginPath(), pulumiPluginDir()].flatMap((dir) => pluginCopies(dir, requirement));
      return [...packaged, ...loose([...pluginPath(), ...splitPath(process.env.PATH)])];
    },
  },
};

/** Every copy, of any version and platform, the preferred places first. */
export function localCopies(project: Project, requirement: Requirement): LocalCopy[] {
  return SEARCHES[requirement.kind].copies(project, requirement);
}

/** Where {@link localCopies} looks besides `CAIRN_PLUGIN_PATH`. */
export function otherPlaces(project: Project, requirement: Requirement): string[] {
  return SEARCHES[requirement.kind].places(project, requirement);
}

/** Both of Terraform's layouts, under the provider's own host first and then under any other. */
function mirrorCopies(mirror: string, requirement: Requirement): LocalCopy[] {
  const { host, namespace, type } = addressOf(requirement);
  const hosts = namesIn(mirror).sort((a, b) => Number(b === host) - Number(a === host));
  const matching = (dir: string, wanted: string): string[] =>
    namesIn(dir).flatMap((name) => (name.toLowerCase() === wanted ? join(dir, name) : []));
  const dirs = hosts.flatMap((each) => matching(join(mirror, each), namespace)).flatMap((dir) => matching(dir, type));
  const prefix = `${executableName(requirement)}_`;
  return dirs.flatMap((dir) =>
    namesIn(dir).flatMap((name): LocalCopy[] => {
      const path = join(dir, name);
      if (isVersion(name)) {
        const platforms = namesIn(path).filter(isPlatform);
        return platforms.map((platform) => ({
          form: "directory",
          path: join(path, platform),
          version: name,
          platform,
        }));
      }
      const rest = name.toLowerCase().startsWith(prefix) ? name.slice(prefix.length) : "";
      const [, version = "", platform] = /^([^_]+)_([a-z0-9]+_[a-z0-9]+)\.zip$/.exec(rest) ?? [];
      return isVersion(version) ? [{ form: "archive", path, version, platform }] : [];
    }),
  );
}

/** `pulumi-resource-NAME-vVERSION` as an archive, a file or a directory, and Pulumi's own `resource-NAME-vVERSION`. */
function pluginCopies(dir: string, requirement: Requirement): LocalCopy[] {
  const executable = executableName(requirement);
  const prefix = `resource-${requirement.source}-v`;
  return namesIn(dir).flatMap((name): LocalCopy[] => {
    const bare = name.replace(/^pulumi-/, "");
    if (!bare.startsWith(prefix)) return [];
    const [path, rest] = [join(dir, name), bare.slice(prefix.length)];
    const [, version = "", os, arch] = /^(.+)-([a-z]+)-([a-z0-9]+)\.tar\.gz$/.exec(rest) ?? [];
    if (isVersion(version)) return [{ form: "archive", path, version, platform: `${os}_${arch}` }];
    const file = [path, join(path, executable)].find(isFile);
    if (!isVersion(rest) || file === undefined) return [];
    return [{ form: "executable", path: file, dir: file === path ? undefined : path, version: rest }];
  });
}
