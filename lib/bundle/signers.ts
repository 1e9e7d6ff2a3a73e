/** The ALLOWED SIGNERS file of ssh-keygen(1): a line has principals, any options, a key's type and the key. */
import { CairnError } from "../model/errors.ts";
import { readTextFile } from "../project/text-file.ts";
import { fingerprint, NAMESPACE, type Signature } from "./ssh-signature.ts";

export interface Signers {
  path: string;
  text: string;
  entries: Entry[];
}

interface Entry {
  principals: string;
  publicKey: Buffer;
  /** Why the line does not let this key sign a bundle now. */
  barred?: string;
}

export interface Signer {
  principals: string;
  fingerprint: string;
}

const WORD = '(?:"[^"]*"|[^\\s"])+';
const LINE = new RegExp(`^(${WORD})\\s+(?:(${WORD})\\s+)??(?:ssh|ecdsa|sk)-\\S+\\s+(AAAA[A-Za-z0-9+/]+=*)(?:\\s|$)`);

/** @throws `invalid_signers` */
export function readSigners(path: string, now: number = Date.now()): Signers {
  const refusal = (message: string, at?: string): CairnError => {
    const hint = 'Each line is a name and then a public key, as in "release@example.com ssh-ed25519 AAAA…".';
    return new CairnError({ code: "invalid_signers", message, at, hint });
  };
  const text = readTextFile(path, path, 16 << 20)?.text;
  if (text === undefined) throw refusal(`there is no signers file ${path}`);
  const entries = text.split(/\r\n?|\n/).flatMap((line, index): Entry[] => {
    if (/^\s*(#|$)/.test(line)) return [];
    const at = `${path}:${index + 1}`;
    const [, principals, options = "", key = ""] = LINE.exec(line.trim()) ?? [];
    if (principals === undefined) throw refusal("this line does not name a signer and a public key", at);
    const bars = (options.match(/(?:"[^"]*"|[^,"])+/g) ?? []).map((option) => {
      const bar = barOf(option, now);
      if (bar === undefined) throw refusal(`the option ${option} is not valid`, at);
      return bar;
    });
    return [
      { principals: principals.replaceAll('"', ""), publicKey: Buffer.from(key, "base64"), barred: bars.find(Boolean) },
    ];
  });
  if (entries.length === 0) throw refusal(`${path} lists no signer`);
  return { path, text, entries };
}

/** Why the option bars its key; empty if it does not, and undefined if it is malformed. */
function barOf(option: string, now: number): string | undefined {
  if (option.toLowerCase() === "cert-authority") return "only as a certificate authority";
  const [, name = "", value = ""] = /^([a-z-]+)="(.*)"$/i.exec(option) ?? [];
  const time = timeOf(value);
  switch (name.toLowerCase()) {
    case "namespaces":
      return coversBundles(value.split(",")) ? "" : `only for the namespaces ${value}`;
    case "valid-after":
      return Number.isNaN(time) ? undefined : now < time ? `only from ${value}` : "";
    case "valid-before":
      return Number.isNaN(time) ? undefined : now > time ? `only until ${value}` : "";
    default:
      return undefined;
  }
}

function coversBundles(patterns: string[]): boolean {
  const matches = (pattern: string): boolean => {
    const parts = [...pattern].map((sign) => (sign === "*" ? ".*" : sign === "?" ? "." : sign.replace(/\W/, "\\$&")));
    return new RegExp(`^${parts.join("")}$`).test(NAMESPACE);
  };
  return patterns.some(matches) && !patterns.some((pattern) => pattern.startsWith("!") && matches(pattern.slice(1)));
}

/** Reads `YYYYMMDD[HHMM[SS]][Z]`, which is local time without the Z. */
function timeOf(text: string): number {
  const [, year, month, day, hour = "00", minute = "00", second = "00", zone = ""] =
    /^(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z)?$/i.exec(text) ?? [];
  return year ? Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone.toUpperCase()}`) : Number.NaN;
}

/**
 * Who holds the key that the signature names.
 * @throws `unknown_signer`
 */
export function allowedSigner({ path, entries }: Signers, { publicKey, name }: Signature): Signer {
  const listed = entries.filter((entry) => entry.publicKey.equals(publicKey));
  const allowed = listed.find(({ barred }) => barred === undefined);
  if (allowed) return { principals: allowed.principals, fingerprint: fingerprint(publicKey) };
  const fault = listed[0] ? `lists ${listed[0].barred}` : "does not list";
  throw new CairnError({
    code: "unknown_signer",
    message: `${name} was made by the key ${fingerprint(publicKey)}, which ${path} ${fault}`,
    hint: "If the sender has a new key, get it by a route that you trust, and add it to that file.",
  });
}
