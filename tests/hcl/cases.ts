// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL
import { constants, generateKeyPairSync, publicEncrypt } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/tools.ts";

export const WRITTEN = readFileSync(join(root, "tests/fixtures/hcl/expressions.txt"), "utf8")
  .split(/\n(?! {2})/)
  .filter((text) => text !== "" && !text.startsWith("#"))
  .map((text) => text.replaceAll("\n  ", "\n"));

export const GLOBS = [
  "{**/*.txt,binary}",
  "{a.txt,sub/**}",
  "sub/{**,none}/*.txt",
  "{a,{none,**/c}}.*",
  "{**,none}.txt",
  "sub{**/*.txt,none}",
  "{,sub/}[ab].txt",
  "{a,b",
].map((pattern) => `fileset("files", "${pattern}")`);

export const IN_JSON = readFileSync(join(root, "tests/fixtures/hcl/json.txt"), "utf8")
  .trim()
  .split("\n")
  .map((json) => ({ json }));

const TYPES = [
  "string",
  "number",
  "bool",
  "any",
  "list",
  "map",
  "list(string)",
  "set(number)",
  "map(bool)",
  "list(any)",
  "set(any)",
  "map(any)",
  "tuple([string, number])",
  "list(list(any))",
  "map(list(string))",
  "object({})",
  "object({ a = string })",
  "object({ a = any, b = optional(any) })",
  "object({ a = optional(number, 5), b = optional(list(string), []) })",
  'list(object({ a = optional(string, "x"), b = optional(any) }))',
  "set(object({ a = optional(number, 1) }))",
  "map(object({ a = optional(any, {}), c = optional(object({ d = optional(bool, true) }), {}) }))",
  "object({ a = optional(object({ b = optional(number, 2) })) })",
];
const DEFAULTS = [
  "null",
  '"1"',
  "true",
  "[]",
  "{}",
  '["2", 1]',
  "[[1], []]",
  "[null]",
  "{ a = 1 }",
  "{ a = null, z = 1 }",
  '{ a = {}, b = ["x"] }',
  '[{}, { a = 2, b = "y" }]',
  "[{ a = 1 }, null]",
  "{ a = { a = { k = 1 } }, b = { c = { d = null } } }",
];
const BAD_TYPES = [
  '"string"',
  "text",
  "set",
  "list(string, number)",
  "optional(string)",
  "list(optional(string))",
  "object({ a = optional(number, []) })",
  "tuple(string)",
];

export const CONSTRAINED = [
  ...TYPES.flatMap((type) => DEFAULTS.map((value) => ({ type, value }))),
  ...BAD_TYPES.map((type) => ({ type, value: "null" })),
];

function openSshKey(privateKey) {
  const field = (bytes) =>
    Buffer.concat([Buffer.from([0, 0, bytes.length >> 8, bytes.length & 255]), Buffer.from(bytes)]);
  const jwk = privateKey.export({ format: "jwk" });
  const integer = (name) => {
    const bytes = Buffer.from(jwk[name], "base64url");
    return field(bytes[0] > 127 ? [0, ...bytes] : bytes);
  };
  const key = (names) => Buffer.concat([field("ssh-rsa"), ...names.map(integer)]);
  const secret = Buffer.concat([Buffer.alloc(8), key(["n", "e", "d", "qi", "p", "q"]), field("")]);
  const body = Buffer.concat([
    Buffer.from("openssh-key-v1\0"),
    ...["none", "none", ""].map(field),
    Buffer.from([0, 0, 0, 1]),
    field(key(["e", "n"])),
    field(secret),
  ]);
  return `-----BEGIN OPENSSH PRIVATE KEY-----\n${body.toString("base64")}\n-----END OPENSSH PRIVATE KEY-----\n`;
}

/** What the file functions read. */
export function caseFiles() {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return {
    "keys/pkcs1": privateKey.export({ type: "pkcs1", format: "pem" }),
    "keys/pkcs8": privateKey.export({ type: "pkcs8", format: "pem" }),
    "keys/openssh": openSshKey(privateKey),
    "keys/message": publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from("é secret")),
    "files/a.txt": "héllo\n",
    "files/marked.txt": "\uFEFFa\r\n",
    "files/binary": Buffer.from([0xff, 0, 1]),
    "files/.hidden": "",
    "files/sub/b.txt": "",
    "files/sub/deep/c.txt": "",
    "templates/list.tftpl": '# ${upper(title)} \\n "q"\n%{ for item in items ~}\n  - ${item}\n%{ endfor ~}\n',
    "templates/windows.tftpl": "%{ for item in items ~}\r\n${item}\r\n%{ endfor ~}\r\n",
    "templates/marked.tftpl": "\uFEFFa ${value}",
    "templates/value.tftpl": "${value}",
    "templates/count.tftpl":
      '${n}%{ if n > 0 } ${n > 0 ? templatefile(n > 0 ? "templates/count.tftpl" : "none", { n = n - 1 }) : ""}%{ endif }',
  };
}
