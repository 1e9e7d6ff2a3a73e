/** The classes that packages register, so that a reference to a resource comes back as an object of its class. */
import { isProviderType, packageOf, parseUrn, type Urn } from "../model/urn.ts";
import type { Reference } from "../model/value.ts";
import type { ProviderResource, Resource } from "./resource.ts";

export interface ResourcePackage {
  readonly version?: string;
  constructProvider(name: string, type: string, urn: string): ProviderResource;
}

export interface ResourceModule {
  readonly version?: string;
  construct(name: string, type: string, urn: string): Resource;
}

type Versioned = { readonly version?: string };

const packages = new Map<string, ResourcePackage[]>();
const modules = new Map<string, ResourceModule[]>();
const lookups = new Map<string, (name: string, type: string, urn: Urn) => Resource | undefined>();

export function registerResourcePackage(pkg: string, entry: ResourcePackage): void {
  add(packages, pkg, entry);
}

export function registerResourceModule(pkg: string, module: string, entry: ResourceModule): void {
  add(modules, `${pkg}:${module}`, entry);
}

export function getResourcePackage(pkg: string, version?: string): ResourcePackage | undefined {
  return newestFor(packages.get(pkg), version);
}

export function getResourceModule(pkg: string, module: string, version?: string): ResourceModule | undefined {
  return newestFor(modules.get(`${pkg}:${module}`), version);
}

/** Registers all of a package that Cairn serves itself. */
export function registerLookup(
  pkg: string,
  lookup: (name: string, type: string, urn: Urn) => Resource | undefined,
): void {
  lookups.set(pkg, lookup);
}

/** The resource of that URN, if its class is registered. */
export function reviveResource(reference: Reference & { type?: string; name?: string }): Resource | undefined {
  const { urn, packageVersion: version, type = parseUrn(urn).type, name = parseUrn(urn).name } = reference;
  const pkg = packageOf(type);
  const revived = isProviderType(type)
    ? getResourcePackage(pkg, version)?.constructProvider(name, type, urn)
    : getResourceModule(pkg, type.split(":")[1] ?? "", version)?.construct(name, type, urn);
  return revived ?? lookups.get(pkg)?.(name, type, urn);
}

function add<T extends Versioned>(table: Map<string, T[]>, key: string, entry: T): void {
  const entries = table.get(key) ?? [];
  const isSame = (other: T): boolean => !other.version || !entry.version || compare(other.version, entry.version) === 0;
  if (!entries.some(isSame)) table.set(key, [...entries, entry]);
}

/** The newest entry of the same major version that is no older than the wanted one. */
function newestFor<T extends Versioned>(entries: T[] | undefined, wanted: string | undefined): T | undefined {
  const fits = ({ version }: T): boolean =>
    !wanted || !version || (numbersOf(version)[0] === numbersOf(wanted)[0] && compare(version, wanted) >= 0);
  return entries?.filter(fits).sort((a, b) => compare(b.version ?? "0", a.version ?? "0"))[0];
}

function compare(a: string, b: string): number {
  const [left, right] = [numbersOf(a), numbersOf(b)];
  return [0, 1, 2].map((index) => (left[index] ?? 0) - (right[index] ?? 0)).find((gap) => gap !== 0) ?? 0;
}

function numbersOf(version: string): number[] {
  return version
    .replace(/^v/, "")
    .split(".", 3)
    .map((part) => Number.parseInt(part, 10));
}
