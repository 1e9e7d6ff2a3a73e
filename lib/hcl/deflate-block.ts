/** The blocks of RFC 1951. gzip.ts says why they are written here. */

/** A match, or with no distance one literal byte. */
export interface Token {
  readonly length: number;
  readonly distance: number;
}

export class BitWriter {
  readonly #bytes: number[] = [];
  /** How many bits of the last byte are used. 0 if all are. */
  #used = 0;

  /** The least significant bit first. */
  bits(value: number, count: number): void {
    for (let bit = 0; bit < count; bit++) {
      const byte = this.#used === 0 ? 0 : (this.#bytes.pop() as number);
      this.#bytes.push(byte | (((value >>> bit) & 1) << this.#used));
      this.#used = (this.#used + 1) % 8;
    }
  }

  /** From the next whole byte. */
  bytes(values: Iterable<number>): void {
    this.#used = 0;
    for (const value of values) this.#bytes.push(value);
  }

  finish(): Buffer {
    return Buffer.from(this.#bytes);
  }
}

/** A symbol of one of a block's alphabets, and the plain bits that follow its code. */
interface Coded {
  readonly alphabet: 0 | 1;
  readonly symbol: number;
  readonly extra: number;
  readonly extraBits: number;
}

const END_OF_BLOCK = 256;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const FIXED = [
  Array.from({ length: 288 }, (_, symbol) => (symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8)),
  Array<number>(30).fill(5),
];

const plain = (symbol: number, extra = 0, extraBits = 0): Coded => ({ alphabet: 0, symbol, extra, extraBits });

/** Lengths and distances are coded by their highest bits: `2 ** kept` symbols for each power of two. */
function ranged(value: number, kept: number, first: number): Coded {
  const extraBits = Math.max(0, 31 - Math.clz32(value) - kept);
  return plain(first + (extraBits << kept) + (value >> extraBits), value, extraBits);
}

function symbolsOf(tokens: readonly Token[], input: Uint8Array): Coded[] {
  const symbols: Coded[] = [];
  let at = 0;
  for (const { length, distance } of tokens) {
    if (distance === 0) symbols.push(plain(input[at] as number));
    else
      symbols.push(length === 258 ? plain(285) : ranged(length - 3, 2, 257), {
        ...ranged(distance - 1, 1, 0),
        alphabet: 1,
      });
    at += length;
  }
  return [...symbols, plain(END_OF_BLOCK)];
}

/** The best code lengths of at most `limit` bits, by package-merge. In a tie, a package goes before a symbol. */
function codeLengths(symbols: readonly Coded[], limit: number): number[] {
  const groups = Map.groupBy(symbols, ({ symbol }) => symbol);
  const leaves = Array.from(groups, ([symbol, { length }]) => ({ weight: length, members: [symbol] }));
  leaves.sort((a, b) => a.weight - b.weight || (a.members[0] as number) - (b.members[0] as number));
  const lengths = Array<number>(Math.max(...groups.keys()) + 1).fill(0);
  let level = leaves;
  for (let depth = 1; depth < Math.min(limit, leaves.length - 1); depth++) {
    const packages = level.flatMap((second, index, all) => {
      const first = index % 2 === 1 ? all[index - 1] : undefined;
      return first ? [{ weight: first.weight + second.weight, members: [...first.members, ...second.members] }] : [];
    });
    level = [...packages, ...leaves].sort((a, b) => a.weight - b.weight);
  }
  for (const { members } of level.slice(0, Math.max(1, 2 * leaves.length - 2))) {
    for (const symbol of members) lengths[symbol] = (lengths[symbol] as number) + 1;
  }
  return lengths;
}

function runLengths(lengths: readonly number[]): Coded[] {
  const symbols: Coded[] = [];
  for (let at = 0; at < lengths.length; ) {
    const length = lengths[at] as number;
    let run = 0;
    while (lengths[at + run] === length && run < (length === 0 ? 138 : 6)) run++;
    if (run < 3 || (length !== 0 && lengths[at - 1] !== length)) run = 1;
    if (run === 1) symbols.push(plain(length));
    else symbols.push(length !== 0 ? plain(16, run - 3, 2) : run < 11 ? plain(17, run - 3, 3) : plain(18, run - 11, 7));
    at += run;
  }
  return symbols;
}

type Tables = readonly (readonly number[])[];

function sizeOf(symbols: readonly Coded[], tables: Tables): number {
  return symbols.reduce(
    (size, { alphabet, symbol, extraBits }) => size + (tables[alphabet]?.[symbol] ?? 0) + extraBits,
    0,
  );
}

function canonicalCodes(lengths: readonly number[]): number[] {
  const codes: number[] = [];
  for (let [length, next] = [1, 0]; length <= 15; length++, next *= 2) {
    for (const [symbol, own] of lengths.entries()) if (own === length) codes[symbol] = next++;
  }
  return codes;
}

function writeSymbols(out: BitWriter, symbols: readonly Coded[], tables: Tables): void {
  const codes = tables.map(canonicalCodes);
  for (const { alphabet, symbol, extra, extraBits } of symbols) {
    for (let bit = (tables[alphabet]?.[symbol] ?? 0) - 1; bit >= 0; bit--)
      out.bits((codes[alphabet]?.[symbol] ?? 0) >> bit, 1);
    out.bits(extra, extraBits);
  }
}

export function writeStored(out: BitWriter, input: Uint8Array, last: boolean): void {
  out.bits(last ? 1 : 0, 3);
  out.bytes([input.length, input.length >> 8, ~input.length, ~input.length >> 8].map((byte) => byte & 0xff));
  out.bytes(input);
}

/** Writes `input`, which the tokens cover, as a block that is not the last. */
export function writeBlock(out: BitWriter, tokens: readonly Token[], input: Uint8Array, storable: boolean): void {
  const symbols = symbolsOf(tokens, input);
  const distances = symbols.filter(({ alphabet }) => alphabet === 1);
  // A block with no match has one distance code all the same, and Go counts it as used.
  const unused: Coded[] = distances.length === 0 ? [{ ...plain(0), alphabet: 1 }] : [];
  const own = [
    codeLengths(
      symbols.filter(({ alphabet }) => alphabet === 0),
      15,
    ),
    codeLengths([...distances, ...unused], 15),
  ] as const;
  const header = runLengths(own.flat());
  const headerLengths = codeLengths(header, 7);
  const listed = LENGTH_ORDER.slice(0, Math.max(4, LENGTH_ORDER.findLastIndex((symbol) => headerLengths[symbol]) + 1));
  const fixedSize = 3 + sizeOf([...symbols, ...unused], FIXED);
  const ownSize = 17 + 3 * listed.length + sizeOf(header, [headerLengths]) + sizeOf([...symbols, ...unused], own);
  if (storable && input.length <= 0xffff && (input.length + 5) * 8 < Math.min(fixedSize, ownSize)) {
    writeStored(out, input, false);
    return;
  }
  out.bits(ownSize < fixedSize ? 4 : 2, 3);
  if (ownSize < fixedSize) {
    out.bits(own[0].length - 257, 5);
    out.bits(own[1].length - 1, 5);
    out.bits(listed.length - 4, 4);
    for (const symbol of listed) out.bits(headerLengths[symbol] ?? 0, 3);
    writeSymbols(out, header, [headerLengths]);
  }
  writeSymbols(out, symbols, ownSize < fixedSize ? own : FIXED);
}
