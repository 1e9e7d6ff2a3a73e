import { CairnError } from "./errors.ts";
import { didYouMean } from "./suggest.ts";
import { isDefaultProvider, parseUrn, STACK_TYPE, shortType, type Urn } from "./urn.ts";

const MOST_LISTED = 20;

/** Whether an address names a resource. An address is a URN, `type::name` or a bare name; `*` is any text. */
export function matchesAddress(address: string, urn: Urn): boolean {
  return spells(address, urn) && !isBystander(address, urn);
}

/**
 * Nobody named the stack or a default provider, and picking one picks all that is under it. So `web*` does not mean
 * the stack "web-dev", and neither `d*` nor `default` means a provider.
 */
function isBystander(address: string, urn: Urn): boolean {
  if (address === "*") return false;
  if (isDefaultProvider(urn)) return address.includes("*") || !address.includes("::");
  return address.includes("*") && parseUrn(urn).type === STACK_TYPE;
}

function spells(address: string, urn: Urn): boolean {
  if (address.startsWith("urn:")) return matchesGlob(address, urn);
  const { qualifiedType, type, name } = parseUrn(urn);
  if (matchesGlob(address, name)) return true;
  const cut = address.indexOf("::");
  if (cut < 0 || !matchesGlob(address.slice(cut + 2), name)) return false;
  const wanted = address.slice(0, cut);
  return [type, shortType(type), qualifiedType].some((spelling) => matchesGlob(wanted, spelling));
}

/**
 * The URNs that an address names: exactly one, or with a `*`, at least one.
 * @throws `address_not_found`, or `address_ambiguous` with the matches.
 */
export function resolveAddress(address: string, urns: Iterable<Urn>): [Urn, ...Urn[]] {
  const known = [...new Set(urns)];
  const [first, ...more] = known.filter((urn) => matchesAddress(address, urn));
  if (first === undefined) {
    const names = known.filter((urn) => !isDefaultProvider(urn)).map((urn) => parseUrn(urn).name);
    throw new CairnError({
      code: "address_not_found",
      message: `no resource matches ${JSON.stringify(address)}`,
      hint: didYouMean(address, names) ?? "Give a name, type::name or a URN; `cairn state ls` lists them.",
    });
  }
  if (more.length > 0 && !address.includes("*")) throw ambiguous(address, [first, ...more]);
  return [first, ...more];
}

/** As {@link resolveAddress}, where even a `*` must name only one. */
export function resolveOneAddress(address: string, urns: Iterable<Urn>): Urn {
  const matches = resolveAddress(address, urns);
  if (matches.length > 1) throw ambiguous(address, matches);
  return matches[0];
}

function ambiguous(address: string, matches: Urn[]): CairnError {
  const lines = matches.slice(0, MOST_LISTED);
  if (matches.length > MOST_LISTED) lines.push(`and ${matches.length - MOST_LISTED} more`);
  return new CairnError({
    code: "address_ambiguous",
    message: `${JSON.stringify(address)} matches ${matches.length} resources:\n  ${lines.join("\n  ")}`,
    hint: "Name one by type::name or by its URN.",
  });
}

function matchesGlob(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return pattern === text;
  const [head = "", ...parts] = pattern.split("*");
  const tail = parts.pop() ?? "";
  if (!text.startsWith(head)) return false;
  let at = head.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - at >= tail.length && text.endsWith(tail);
}
