import { CairnError } from "./errors.ts";
import { didYouMean } from "./suggest.ts";
import { hasTypeOf, terraformAddress } from "./terraform-address.ts";
import { isDefaultProvider, isUrn, parseUrn, STACK_TYPE, shortType, type Urn } from "./urn.ts";

const MOST_LISTED = 20;

/** A `*` that stands for any text. `\*` is the character itself. */
const STAR = /(?<!\\)\*/;

/** Whether an address may name several resources. */
export function isPattern(address: string): boolean {
  return STAR.test(address);
}

/** The address in which each `*` of the text is that character. */
export function literally(text: string): string {
  return text.replaceAll("*", "\\*");
}

/** The text that an address with no pattern spells: the inverse of {@link literally}. */
export function spelledBy(address: string): string {
  return address.replaceAll("\\*", "*");
}

/**
 * The address, made to mean only the resource that it spells out, if there is one. So `*.example.com`, or a URN that
 * ends so, is a pattern only where no resource has that name.
 */
export function preferExact(address: string, urns: readonly Urn[]): string {
  const exact = literally(address);
  return exact !== address && urns.some((urn) => matchesAddress(exact, urn)) ? exact : address;
}

/** Whether an address names a resource. It is a URN, `type::name`, a bare name or Terraform's; `*` is any text. */
export function matchesAddress(address: string, urn: Urn): boolean {
  return spells(address, urn) && !isBystander(address, urn);
}

/**
 * Nobody named the stack or a default provider, and picking one picks all that is under it. So `web*` does not mean
 * the stack "web-dev", and neither `d*` nor `default` means a provider.
 */
function isBystander(address: string, urn: Urn): boolean {
  if (address === "*") return false;
  if (isDefaultProvider(urn)) return isPattern(address) || !address.includes("::");
  return isPattern(address) && parseUrn(urn).type === STACK_TYPE;
}

function spells(address: string, urn: Urn): boolean {
  // A name may start like a URN, but a whole URN means only the resource that has it.
  if (isUrn(address) || (address.startsWith("urn:") && isPattern(address))) return matchesGlob(address, urn);
  const { qualifiedType, type, name } = parseUrn(urn);
  if (matchesGlob(address, name)) return true;
  const translated = terraformAddress(address);
  if (translated) return translated.name === name && hasTypeOf(translated, urn);
  const cut = address.indexOf("::");
  if (cut < 0 || !matchesGlob(address.slice(cut + 2), name)) return false;
  const wanted = address.slice(0, cut);
  return [type, shortType(type), qualifiedType].some((spelling) => matchesGlob(wanted, spelling));
}

/**
 * The URNs that an address names: exactly one, or for a pattern, at least one.
 * @throws `address_not_found`, or `address_ambiguous` with the matches.
 */
export function resolveAddress(address: string, urns: Iterable<Urn>): [Urn, ...Urn[]] {
  const known = [...new Set(urns)];
  const meant = preferExact(address, known);
  const [first, ...more] = known.filter((urn) => matchesAddress(meant, urn));
  if (first === undefined) {
    const names = known.filter((urn) => !isDefaultProvider(urn)).map((urn) => parseUrn(urn).name);
    throw new CairnError({
      code: "address_not_found",
      message: `no resource matches ${JSON.stringify(address)}`,
      hint:
        instancesHint(address, known) ??
        didYouMean(address, names) ??
        "Give a name, type::name or a URN; `cairn state ls` lists them.",
    });
  }
  if (more.length > 0 && !isPattern(meant)) throw ambiguous(address, [first, ...more]);
  return [first, ...more];
}

/** In Terraform an address with no key means all the instances. */
function instancesHint(address: string, known: Urn[]): string | undefined {
  const block = terraformAddress(address);
  const instance =
    block && known.find((urn) => parseUrn(urn).name.startsWith(`${block.name}[`) && hasTypeOf(block, urn));
  return (
    instance && `Give an instance's key, or '${shortType(parseUrn(instance).type)}::${block.name}[*]' for them all.`
  );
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
  const [head = "", ...parts] = pattern.split(STAR).map(spelledBy);
  const tail = parts.pop();
  if (tail === undefined) return head === text;
  if (!text.startsWith(head)) return false;
  let at = head.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - at >= tail.length && text.endsWith(tail);
}
