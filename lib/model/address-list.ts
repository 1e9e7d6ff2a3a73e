/** A script may pass thousands of addresses, so those without a `*` are looked up by name. */
import { isPattern, literally, matchesAddress, preferExact, resolveAddress, spelledBy } from "./address.ts";
import { CairnError } from "./errors.ts";
import { terraformAddress } from "./terraform-address.ts";
import { isUrn, parseUrn, type Urn } from "./urn.ts";

/**
 * The URNs that any of the addresses name.
 * @throws what {@link resolveAddress} does, for the first address that is at fault.
 */
export function resolveAddresses(addresses: string[], urns: Urn[]): Set<Urn> {
  return new Set(preferExactAmong(addresses, urns).flatMap(addressResolver(urns)));
}

/** {@link preferExact} for each of the addresses. */
export function preferExactAmong(addresses: string[], urns: Urn[]): string[] {
  const starred = urns.filter((urn) => urn.includes("*"));
  return addresses.map((address) => preferExact(address, starred));
}

/**
 * {@link resolveAddress} among these URNs, for addresses that an {@link addressMatcher} takes as they are.
 * It also throws `address_ambiguous` for a pattern that spells out one resource and matches others.
 */
export function addressResolver(urns: Urn[]): (address: string) => Urn[] {
  const byName = Map.groupBy(urns, (urn) => parseUrn(urn).name);
  const starred = urns.filter((urn) => urn.includes("*"));
  return (address) => {
    const exact = preferExact(address, starred);
    if (exact !== address && urns.some((urn) => matchesAddress(address, urn) !== matchesAddress(exact, urn))) {
      throw new CairnError({
        code: "address_ambiguous",
        message: `${JSON.stringify(address)} is the address of a new resource, and a pattern that matches others`,
        hint: `Write '${literally(address)}' for that resource alone, or double a * for the pattern.`,
      });
    }
    const found = namesIn(address)
      .flatMap((name) => byName.get(name) ?? [])
      .filter((urn) => matchesAddress(address, urn));
    return resolveAddress(address, found.length > 0 ? found : urns);
  };
}

/** Tells whether any of the addresses names a URN. */
export function addressMatcher(addresses: string[]): (urn: Urn) => boolean {
  if (addresses.length === 0) return () => false;
  const patterns = addresses.filter(isPattern);
  const named = addresses.flatMap((address) => namesIn(address).map((name) => ({ name, address })));
  const byName = Map.groupBy(named, ({ name }) => name);
  return (urn) =>
    patterns.some((address) => matchesAddress(address, urn)) ||
    (byName.get(parseUrn(urn).name) ?? []).some(({ address }) => matchesAddress(address, urn));
}

/** A name may itself hold `::`, so `a::b` is either that name or the name `b` of the type `a`. */
function namesIn(given: string): string[] {
  if (isPattern(given)) return [];
  const address = spelledBy(given);
  if (isUrn(address)) return [parseUrn(address).name];
  const translated = terraformAddress(address);
  if (translated) return [address, translated.name];
  const cut = address.indexOf("::");
  return cut < 0 ? [address] : [address, address.slice(cut + 2)];
}
