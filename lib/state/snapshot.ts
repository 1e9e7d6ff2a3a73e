import { createHash } from "node:crypto";
import type { Deployed } from "../model/audit.ts";
import { refuseNewer } from "../model/format-version.ts";
import { ListPacker, ListUnpacker } from "../model/packed-lists.ts";
import type { Intent, ResourceState, StackState, Stamp } from "../model/resource.ts";
import { parseWrappedKey, type WrappedKey } from "../secrets/wrapped-key.ts";
import { stateDamaged } from "./damage.ts";
import { type Encrypter, encryptedJson, type Opener, opened } from "./encrypted-resource.ts";
import type { Transfer } from "./transfer.ts";

const FORMAT = "cairn-snapshot";
/** Version 3 adds `encrypt: all`. A stack without it stays version 2. */
const VERSION = 3;
const NEWLINE = 10;
const CHUNK_CHARS = 1 << 20;

/** An entry of the audit log. */
export interface LogLink {
  entry: number;
  sha256: string;
}

/** One line of a stack's history. */
export interface Version extends Deployed {
  serial: number;
  /** Random, so that two states with one serial can be told apart. */
  id: string;
  time: string;
  who: string;
  command: string;
  /** Set when the run ended without a snapshot, and a later run made this one from its journal. */
  interrupted?: boolean;
  transfer?: Transfer;
  counts: Record<string, number>;
  stamp: Stamp;
  resources: number;
  log?: LogLink;
}

export interface SnapshotHeader {
  project: string;
  stack: string;
  /** Random, and the same for the stack's whole life. */
  lineage: string;
  key?: WrappedKey;
  /** Set if every value is encrypted. It is `"starting"` until the history is too. */
  encrypt?: "all" | "starting" | undefined;
  /** This version, then the earlier ones that are kept. */
  history: [Version, ...Version[]];
}

/** A snapshot whose checksum has been verified. */
export interface Snapshot {
  header: SnapshotHeader;
  /** One resource or intent a line, encrypted. */
  body: Buffer;
}

/** Encrypts the state. Do it before making the header, since it may give the stack its key. */
export function encodeBody(state: StackState, encrypter: Encrypter): Buffer {
  const chunks: Buffer[] = [];
  const lists = new ListPacker();
  let text = "";
  for (const item of [...state.resources, ...state.intents]) {
    text += `${encryptedJson(item, encrypter, lists)}\n`;
    if (text.length < CHUNK_CHARS) continue;
    chunks.push(Buffer.from(text));
    text = "";
  }
  return Buffer.concat([...chunks, Buffer.from(text)]);
}

export function decodeBody(body: Buffer, opener: Opener): StackState {
  const state: StackState = { resources: [], intents: [] };
  const lists = new ListUnpacker(() => {
    throw stateDamaged("a snapshot", "it refers to a list of dependencies that it does not hold");
  });
  for (let at = 0; at < body.length; ) {
    const end = body.indexOf(NEWLINE, at);
    const item: ResourceState | Intent = opened(JSON.parse(body.toString("utf8", at, end)), opener, lists);
    if ("urn" in item) state.resources.push(item);
    else state.intents.push(item);
    at = end + 1;
  }
  return state;
}

/** JSON Lines: the header, the body, and the SHA-256 of both. */
export function encodeSnapshot({ header, body }: Snapshot): Buffer {
  const first = Buffer.from(
    `${JSON.stringify({ format: FORMAT, version: header.encrypt ? VERSION : 2, ...header })}\n`,
  );
  return Buffer.concat([first, body, Buffer.from(checksumLine(first, body))]);
}

/** @throws `state_damaged`, `format_too_new` */
export function decodeSnapshot(bytes: Buffer, what: string): Snapshot {
  const claimed = /^\{"format":"cairn-snapshot","version":(\d+)/.exec(bytes.toString("latin1", 0, 64))?.[1];
  if (claimed === undefined) throw stateDamaged(what, bytes.length === 0 ? "it is empty" : "it has no header");
  refuseNewer(what, Number(claimed), VERSION);
  const bodyStart = bytes.indexOf(NEWLINE) + 1;
  const bodyEnd = bytes.lastIndexOf(NEWLINE, -2) + 1;
  const [first, body] = [bytes.subarray(0, bodyStart), bytes.subarray(bodyStart, bodyEnd)];
  if (bytes.toString("latin1", bodyEnd, bodyEnd + 128) !== checksumLine(first, body)) {
    throw stateDamaged(what, "its checksum does not match");
  }
  const { project, stack, lineage, key, encrypt, history }: SnapshotHeader = JSON.parse(first.toString());
  return { header: { project, stack, lineage, key: key && parseWrappedKey(key, what), encrypt, history }, body };
}

function checksumLine(first: Buffer, body: Buffer): string {
  return `{"sha256":"${createHash("sha256").update(first).update(body).digest("hex")}"}\n`;
}
