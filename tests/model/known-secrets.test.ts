import { expect, test } from "bun:test";
import fc from "fast-check";
import { KnownSecrets } from "../../lib/model/known-secrets.ts";
import { ASSET_SIG, SIG, secret } from "../../lib/model/value.ts";

function knowing(...values) {
  const known = new KnownSecrets();
  known.learn(values.map(secret));
  return known;
}

const percent = (safe) => (text) =>
  [...text]
    .map((mark) =>
      /[a-z\d]/i.test(mark) || safe.includes(mark) ? mark : Buffer.from(mark).toString("hex").replace(/../g, "%$&"),
    )
    .join("");
const unicodeEscapes = (marks) => (text) =>
  JSON.stringify(text).replace(marks, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

const ENCODERS = {
  "url.password": (text) => Object.assign(new URL("db://u@h"), { password: text }).password,
  URLSearchParams: (text) => new URLSearchParams({ "": text }).toString().slice(1),
  encodeURIComponent,
  encodeURI,
  "Go's userinfo": percent("-_.~$&+,;="),
  "Python's quote": percent("-_.~/"),
  "Go's JSON": unicodeEscapes(/[<>&]/g),
  "Python's JSON": unicodeEscapes(/[^ -~]/g),
  "JSON in JSON": (text) => JSON.stringify(JSON.stringify(text)),
  "a URL in Go's JSON": (text) => unicodeEscapes(/[<>&]/g)(percent("&+")(text)),
  XML: (text) => text.replace(/[<>&"']/g, (mark) => (mark === "&" ? "&amp;" : `&#${mark.charCodeAt(0)};`)),
  hex: (text) => Buffer.from(text).toString("hex"),
  base64url: (text) => Buffer.from(text).toString("base64url"),
};

test.each(Object.keys(ENCODERS))("a password is masked whole after %s", (name) => {
  const unit = fc.constantFrom(..."aZ41cF !\"#$%%&'()*+,-./:;<=>?@[\\]^_`{|}~é€😀");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 12, maxLength: 24 }), (password) => {
      expect(knowing(password).redact(`see ${ENCODERS[name](password)} there`)).toMatch(
        /^see ["\\]*\[secret\]["\\]* there$/,
      );
    }),
    { seed: 13, numRuns: 200 },
  );
});

test("a secret is found inside longer base64, also where that is wrapped", () => {
  const password = "Qf3k9xT4bN6sJ1uE0aG";
  for (let before = 40; before < 60; before++) {
    const wrapped = btoa(`${"x".repeat(before)}${password} and more`).replace(/.{76}/g, "$&\n");
    const shown = knowing(password).redact(wrapped);
    expect(wrapped.length - shown.replace("[secret]", "").length).toBeGreaterThanOrEqual(24);
  }
});

test("a line of a long secret is masked, but not a line that every key has", () => {
  const known = knowing(
    "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0B\nAQEFAASCBKcwggSjAgEAAoIB\n-----END PRIVATE KEY-----\n",
  );
  expect(known.redact("bad line AQEFAASCBKcwggSjAgEAAoIB before -----END PRIVATE KEY-----")).toBe(
    "bad line [secret] before -----END PRIVATE KEY-----",
  );
});

test("a short secret or a number is masked where it stands alone", () => {
  expect(knowing("hunter2", "admin", 48151).redact("db://admin:hunter2@h:48151 /srv/admin/x hunter22 1.48151")).toBe(
    "db://[secret]:[secret]@h:[secret] /srv/admin/x hunter22 1.48151",
  );
});

test("of a secret that is JSON the credentials are learnt, and of an asset not its hash", () => {
  const asset = { [SIG]: ASSET_SIG, text: "in an asset", hash: "0123456789abcdef" };
  const known = knowing(JSON.stringify({ region: "eu-north-1", password: "swordfish" }), asset);
  expect(known.redact("eu-north-1 swordfish in an asset 0123456789abcdef")).toBe(
    "eu-north-1 [secret] [secret] 0123456789abcdef",
  );
});

test("known secrets are masked in text, also encoded or overlapping", () => {
  const known = new KnownSecrets();
  known.learn({ a: secret({ list: ["p@ss word/1", "word/1 again"] }), b: secret("pin1"), c: "public value" });
  const text = `p@ss word/1 again ${btoa("p@ss word/1")} ${encodeURIComponent("p@ss word/1")} x=pin1 spin12 public value`;
  expect(known.redact(text)).toBe("[secret] [secret]= [secret] x=[secret] spin12 public value");
});
