/**
 * `base64gzip` ends up in arguments such as a machine's user data, where other bytes mean a replacement. zlib
 * compresses differently from Go, so this encoder makes Go's choices: matches of at least 4 bytes, taken one byte late
 * if that gives a longer one; blocks of 16,384 tokens; and the shortest of the three block forms (RFC 1951).
 */
import { crc32 } from "node:zlib";
import { BitWriter, type Token, writeBlock, writeStored } from "./deflate-block.ts";

const WINDOW = 32_768;
const MIN_MATCH = 4;
const MAX_MATCH = 258;
const BLOCK_TOKENS = 16_384;
/** A match this long is taken at once, and one of `LONG_ENOUGH` ends the search. */
const NO_WAITING = 16;
const LONG_ENOUGH = 128;
const MAX_TRIES = 128;
/** The shortest match pays only within this distance. */
const NEAR = 4096;

/** For each position, the last one before it whose four bytes have the same hash, or -1. */
function hashChains(input: Buffer): Int32Array {
  const latest = new Int32Array(1 << 17).fill(-1);
  const chains = new Int32Array(input.length).fill(-1);
  for (let at = 0; at + MIN_MATCH <= input.length; at++) {
    const hash = Math.imul(input.readUInt32BE(at), 0x1e35a7bd) >>> 15;
    chains[at] = latest[hash] as number;
    latest[hash] = at;
  }
  return chains;
}

function longestMatch(input: Buffer, chains: Int32Array, at: number, earliest: number): Token | undefined {
  const most = Math.min(MAX_MATCH, input.length - at);
  let best: Token | undefined;
  let from = chains[at] as number;
  for (let tries = 0; tries < MAX_TRIES && from >= earliest; tries++, from = chains[from] as number) {
    let length = 0;
    while (length < most && input[from + length] === input[at + length]) length++;
    if (length < MIN_MATCH || length <= (best?.length ?? 0) || (length === MIN_MATCH && at - from > NEAR)) continue;
    best = { length, distance: at - from };
    if (length >= Math.min(LONG_ENOUGH, most)) break;
  }
  return best;
}

function deflate(input: Buffer, out: BitWriter): void {
  const chains = hashChains(input);
  /** Go holds two windows of the input at a time. This is where they start. */
  let held = 0;
  const matchAt = (at: number): Token | undefined => {
    if (at > held + 2 * WINDOW - MIN_MATCH - MAX_MATCH && input.length > held + 2 * WINDOW) held += WINDOW;
    return at < input.length ? longestMatch(input, chains, at, Math.max(held, at - WINDOW)) : undefined;
  };
  let tokens: Token[] = [];
  let [start, at, match] = [0, 0, matchAt(0)];
  while (at < input.length) {
    const next = match && match.length >= NO_WAITING ? undefined : matchAt(at + 1);
    const token = match && match.length >= (next?.length ?? 0) ? match : { length: 1, distance: 0 };
    tokens.push(token);
    at += token.length;
    if (tokens.length === BLOCK_TOKENS || at === input.length) {
      writeBlock(out, tokens, input.subarray(start, at), start >= held);
      [tokens, start] = [[], at];
    }
    match = token === match ? matchAt(at) : next;
  }
}

export function gzip(input: Buffer): Buffer {
  const out = new BitWriter();
  out.bytes([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
  deflate(input, out);
  // Terraform flushes the stream and then closes it, and each writes an empty block.
  writeStored(out, new Uint8Array(), false);
  writeStored(out, new Uint8Array(), true);
  for (const word of [crc32(input), input.length]) out.bits(word, 32);
  return out.finish();
}
