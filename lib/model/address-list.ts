import { matchesAddress, resolveAddress } from "./address.ts";
import { isUrn, parseUrn, type Urn } from "./urn.ts";

/**
 * The URNs that any of the addresses name. One without a `*` is looked up by name, as a script may pass thousands.
 * @throws what {@link resolveAddress} does, for the first address that is at fault.
 */
export function resolveAddresses(addresses: string[], urns: Urn[]): Set<Urn> {
  const byName = Map.groupBy(urns, (urn) => parseUrn(urn).name);
  return new Set(
    addresses.flatMap((address) => {
      const names = address.includes("*") ? [] : namesIn(address);
      const found = names.flatMap((name) => byName.get(name) ?? []).filter((urn) => matchesAddress(address, urn));
      return resolveAddress(address, found.length > 0 ? found : urns);
    }),
  );
}

/** A name may itself hold `::`, so `a::b` is either that name or the name `b` of the type `a`. */
function namesIn(address: string): string[] {
  if (isUrn(address)) return [parseUrn(address).name];
  const cut = address.indexOf("::");
  return cut < 0 ? [address] : [address, address.slice(cut + 2)];
}
