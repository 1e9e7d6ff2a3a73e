/** A script may pass thousands of addresses, so those without a `*` are looked up by name. */
import { matchesAddress, resolveAddress } from "./address.ts";
import { isUrn, parseUrn, type Urn } from "./urn.ts";

/**
 * The URNs that any of the addresses name.
 * @throws what {@link resolveAddress} does, for the first address that is at fault.
 */
export function resolveAddresses(addresses: string[], urns: Urn[]): Set<Urn> {
  return new Set(addresses.flatMap(addressResolver(urns)));
}

/** {@link resolveAddress} among these URNs. */
export function addressResolver(urns: Urn[]): (address: string) => Urn[] {
  const byName = Map.groupBy(urns, (urn) => parseUrn(urn).name);
  return (address) => {
    const found = namesIn(address)
      .flatMap((name) => byName.get(name) ?? [])
      .filter((urn) => matchesAddress(address, urn));
    return resolveAddress(address, found.length > 0 ? found : urns);
  };
}

/** Tells whether any of the addresses names a URN. */
export function addressMatcher(addresses: string[]): (urn: Urn) => boolean {
  if (addresses.length === 0) return () => false;
  const patterns = addresses.filter((address) => address.includes("*"));
  const named = addresses.flatMap((address) => namesIn(address).map((name) => ({ name, address })));
  const byName = Map.groupBy(named, ({ name }) => name);
  return (urn) =>
    patterns.some((address) => matchesAddress(address, urn)) ||
    (byName.get(parseUrn(urn).name) ?? []).some(({ address }) => matchesAddress(address, urn));
}

/** A name may itself hold `::`, so `a::b` is either that name or the name `b` of the type `a`. */
function namesIn(address: string): string[] {
  if (address.includes("*")) return [];
  if (isUrn(address)) return [parseUrn(address).name];
  const cut = address.indexOf("::");
  return cut < 0 ? [address] : [address, address.slice(cut + 2)];
}
