import {
  bigIntOf,
  define,
  type FunctionTable,
  integerOf,
  onStrings,
  reject,
  STRINGS,
  stringList,
  textOf,
} from "./define.ts";
import { boolValue, stringValue, type Value } from "./value.ts";

interface Network {
  readonly start: bigint;
  /** Of an address: 32 or 128. */
  readonly bits: number;
  readonly prefix: number;
}

const sizeOf = ({ bits, prefix }: Network): bigint => 1n << BigInt(bits - prefix);
const isMappedIpv4 = ({ start, bits }: Network): boolean => bits === 128 && start >> 32n === 0xffffn;

/** A leading zero is decimal, as it is to Terraform. */
function parseIpv4(text: string): bigint | undefined {
  const parts = text.split(".");
  if (parts.length !== 4 || parts.some((part) => !/^\d+$/.test(part) || Number(part) > 255)) return undefined;
  return parts.reduce((address, part) => (address << 8n) | BigInt(part), 0n);
}

function parseIpv6(text: string): bigint | undefined {
  const lastColon = text.lastIndexOf(":");
  const tail = parseIpv4(text.slice(lastColon + 1));
  const hex =
    tail === undefined
      ? text
      : `${text.slice(0, lastColon + 1)}${(tail >> 16n).toString(16)}:${(tail & 0xffffn).toString(16)}`;
  const [head = [], rest, extra] = hex.split("::").map((half) => (half === "" ? [] : half.split(":")));
  const missing = 8 - head.length - (rest?.length ?? 0);
  if (extra || (rest ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...head, ...Array<string>(missing).fill("0"), ...(rest ?? [])];
  if (groups.some((group) => !/^0*[\da-f]{1,4}$/i.test(group))) return undefined;
  return groups.reduce((address, group) => (address << 16n) | BigInt(`0x${group}`), 0n);
}

function parseAddress(text: string): Network | undefined {
  const bits = text.includes(":") ? 128 : 32;
  const start = bits === 32 ? parseIpv4(text) : parseIpv6(text);
  return start === undefined ? undefined : { start, bits, prefix: bits };
}

function parseNetwork(text: string): Network {
  const [, host = "", length] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(host);
  if (!address || Number(length) > address.bits) reject(`"${text}" is not in CIDR notation, such as 10.0.0.0/16`);
  const network = { ...address, prefix: Number(length) };
  return { ...network, start: network.start - (network.start % sizeOf(network)) };
}

/** An IPv4 address in IPv6 form is IPv4. */
function unmapped(network: Network): Network {
  return isMappedIpv4(network)
    ? { start: network.start & 0xffffffffn, bits: 32, prefix: network.prefix - 96 }
    : network;
}

function addressText(network: Network): string {
  const { start, bits } = unmapped(network);
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (start >> shift) & 255n).join(".");
  const text = Array.from({ length: 8 }, (_, index) =>
    ((start >> BigInt(112 - 16 * index)) & 0xffffn).toString(16),
  ).join(":");
  const zeros = (run: RegExpExecArray): number => run[0].replaceAll(":", "").length;
  const [longest] = [...text.matchAll(/(?:^|:)0(?::0)+(?::|$)/g)].sort((a, b) => zeros(b) - zeros(a));
  return longest ? `${text.slice(0, longest.index)}::${text.slice(longest.index + longest[0].length)}` : text;
}

const networkText = (network: Network): string => `${addressText(network)}/${unmapped(network).prefix}`;

function narrowed(network: Network, newBits: number): Network {
  const prefix = network.prefix + newBits;
  return newBits < 0 || prefix > network.bits
    ? reject(`a prefix of ${network.prefix} bits can't be extended by ${newBits}`)
    : { ...network, prefix };
}

function host(given: Value, number: Value): Value {
  const network = parseNetwork(textOf(given));
  const [index, size] = [bigIntOf(number), sizeOf(network)];
  if (index >= size || index < -size) reject(`a prefix of ${network.prefix} bits has no host ${index}`);
  return stringValue(addressText({ ...network, start: network.start + ((index + size) % size) }));
}

function subnet(given: Value, newBits: Value, number: Value): Value {
  const network = parseNetwork(textOf(given));
  const inner = narrowed(network, integerOf(newBits));
  const offset = bigIntOf(number) * sizeOf(inner);
  if (offset < 0n || offset >= sizeOf(network))
    reject(`${integerOf(newBits)} more bits make no subnet ${bigIntOf(number)}`);
  return stringValue(networkText({ ...inner, start: network.start + offset }));
}

function subnets(given: Value, ...sizes: Value[]): Value {
  const network = parseNetwork(textOf(given));
  let used = 0n;
  const texts = sizes.map(integerOf).map((newBits) => {
    if (newBits < 1 || newBits > 32) reject("each subnet must add from 1 to 32 bits");
    const inner = narrowed(network, newBits);
    const size = sizeOf(inner);
    const offset = ((used + size - 1n) / size) * size;
    used = offset + size;
    if (used > sizeOf(network)) reject(`there is no room left for a subnet with a prefix of ${inner.prefix} bits`);
    return networkText({ ...inner, start: network.start + offset });
  });
  return stringList(texts);
}

function contains(outerText: Value, innerText: Value): Value {
  const outer = unmapped(parseNetwork(textOf(outerText)));
  const inner = unmapped(parseAddress(textOf(innerText)) ?? parseNetwork(textOf(innerText)));
  if (outer.bits !== inner.bits) reject("one is IPv4 and the other IPv6");
  return boolValue(inner.start >= outer.start && inner.start + sizeOf(inner) <= outer.start + sizeOf(outer));
}

function netmask(text: string): string {
  const network = parseNetwork(text);
  return network.bits === 32
    ? addressText({ ...network, start: (1n << 32n) - sizeOf(network) })
    : reject("an IPv6 network has no netmask");
}

export const NETWORK_FUNCTIONS: FunctionTable = {
  cidrcontains: define(["string", "string"], "bool", contains, { nullable: true }),
  cidrhost: define(["string", "number"], "string", host),
  cidrnetmask: onStrings(netmask),
  cidrsubnet: define(["string", "number", "number"], "string", subnet),
  cidrsubnets: define(["string"], STRINGS, subnets, { variadic: "number" }),
};
