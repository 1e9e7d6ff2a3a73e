/** Terraform's and OpenTofu's CLI configuration, as far as it says where providers come from and with which token. */
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isFile, namesIn } from "../os/paths.ts";
import { addressOf, PUBLIC_REGISTRIES, type Requirement } from "./requirement.ts";
import { readSettingsFile, type Setting } from "./settings-file.ts";

/** An entry of `provider_installation`. */
export type Method =
  | { kind: "filesystem_mirror"; path: string }
  | { kind: "network_mirror"; url: string }
  | { kind: "direct" }
  | { kind: "oci_mirror" };

/** A `provider_installation` block, less the entries that don't apply to one provider. */
export interface Installation {
  file: string;
  methods: Method[];
}

/** The files that count, the one that outranks the others first. */
function settingsFiles(): string[] {
  const { TF_CLI_CONFIG_FILE, TERRAFORM_CONFIG, HOME, XDG_CONFIG_HOME } = process.env;
  const named = TF_CLI_CONFIG_FILE || TERRAFORM_CONFIG;
  if (named) return [named].filter(isFile);
  const home = HOME || homedir();
  const xdg = XDG_CONFIG_HOME ? [join(XDG_CONFIG_HOME, "opentofu")] : [];
  const main = [join(home, ".tofurc"), join(home, ".terraformrc"), ...xdg.map((dir) => join(dir, "tofurc"))];
  const more = [join(home, ".terraform.d"), ...xdg].flatMap((dir) =>
    namesIn(dir).flatMap((name) => (/\.tfrc(\.json)?$/.test(name) ? join(dir, name) : [])),
  );
  return [...more.sort().reverse(), ...main.filter(isFile).slice(0, 1)];
}

/** By path. A command looks a provider up many times, and reads each file once. */
const parsed = new Map<string, Setting[]>();

function settingsIn(file: string): Setting[] {
  const settings = parsed.get(file) ?? readSettingsFile(file);
  parsed.set(file, settings);
  return settings;
}

const named = (settings: Setting[], key: string): Setting[] => settings.filter((setting) => setting.key === key);
const textsOf = ({ inner }: Setting, key: string): string[] => named(inner, key).flatMap(({ texts }) => texts);

/**
 * The token of the `credentials` block for a host, and the file that has it.
 * @throws `invalid_settings`
 */
export function storedToken(url: URL): { token: string; file: string } | undefined {
  for (const file of settingsFiles()) {
    const hosts = named(settingsIn(file), "credentials").flatMap(({ inner }) => inner);
    const host = hosts.findLast(({ key }) => key.toLowerCase().replace(/:443$/, "") === url.host);
    const [token] = host ? textsOf(host, "token") : [];
    if (token) return { token, file };
  }
  return undefined;
}

/**
 * Undefined if no file has a `provider_installation` block.
 * @throws `invalid_settings`
 */
export function installationFor(requirement: Requirement): Installation | undefined {
  for (const file of settingsFiles()) {
    const [block] = named(settingsIn(file), "provider_installation");
    if (!block) continue;
    const matches = (pattern: string): boolean => matchesProvider(pattern, requirement);
    const applying = block.inner.filter((entry) => {
      const include = textsOf(entry, "include");
      return (include.length === 0 || include.some(matches)) && !textsOf(entry, "exclude").some(matches);
    });
    return { file, methods: applying.flatMap((entry) => methodOf(entry) ?? []) };
  }
  return undefined;
}

function methodOf(entry: Setting): Method | undefined {
  const kind = entry.key;
  if (kind === "filesystem_mirror") return { kind, path: resolve(textsOf(entry, "path")[0] ?? "") };
  if (kind === "network_mirror") return { kind, url: textsOf(entry, "url")[0] ?? "" };
  return kind === "direct" || kind === "oci_mirror" ? { kind } : undefined;
}

/** The two public registries count as one, so that a file written for Terraform holds for Cairn's default too. */
function matchesProvider(pattern: string, requirement: Requirement): boolean {
  const { host, namespace, type } = addressOf(requirement);
  const [wantedType, wantedNamespace, wantedHost = "registry.terraform.io"] = pattern
    .toLowerCase()
    .split("/")
    .reverse();
  const hosts = PUBLIC_REGISTRIES.includes(host) ? PUBLIC_REGISTRIES : [host];
  const fits = (wanted: string | undefined, names: readonly string[]): boolean =>
    wanted === "*" || names.some((name) => name.toLowerCase() === wanted);
  return fits(wantedHost, hosts) && fits(wantedNamespace, [namespace]) && fits(wantedType, [type]);
}

/** A file that can't be read counts as naming no mirror, so that it fails only a run that goes on to download. */
export function filesystemMirrors(requirement: Requirement): string[] {
  try {
    const methods = installationFor(requirement)?.methods ?? [];
    return methods.flatMap((method) => (method.kind === "filesystem_mirror" ? method.path : []));
  } catch {
    return [];
  }
}
