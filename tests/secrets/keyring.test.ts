import { expect, setDefaultTimeout, test } from "bun:test";
import { readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { secret } from "../../lib/model/value.ts";
import { passphrase, readKeyFile, readPassphraseFile } from "../../lib/secrets/credentials.ts";
import { encryptDocument, openDocument } from "../../lib/secrets/document.ts";
import { Keyring } from "../../lib/secrets/keyring.ts";
import { pulumiPassphrases } from "../../lib/secrets/pulumi-passphrase.ts";
import { formatWrappedKey, parseWrappedKey, recipientFor } from "../../lib/secrets/wrapped-key.ts";
import { failure } from "../state/support.ts";
import { directories } from "../support/project.ts";

setDefaultTimeout(60_000);
const directory = directories();
const keyring = (env = {}, more = {}) => new Keyring({ env, home: directory(), automatic: true, notify() {}, ...more });

function fileWith(content) {
  const path = join(directory(), "file");
  writeFileSync(path, content);
  return path;
}

test("a key file is made on first need, for its owner alone, and announced once", () => {
  const home = directory();
  const notes = [];
  const local = () => keyring({}, { home, notify: (note) => notes.push(note) });
  expect(encryptDocument(local(), { a: 1 })).toEqual({ plain: { a: 1 } });
  expect(readdirSync(home)).toEqual([]);
  const first = local();
  const encrypted = first.encrypt("päss\n");
  local().encrypt("another stack's");
  expect(notes).toEqual([expect.stringContaining("Back it up")]);
  expect(statSync(join(home, "keys/default.key")).mode & 0o777).toBe(0o600);
  expect(local().adopt(first.wrapped).open(encrypted)).toBe("päss\n");
  expect(first.encrypt("päss\n")).not.toBe(encrypted);
});

test("a shared backend asks for a key, even where this machine has a default one", async () => {
  const home = directory();
  keyring({}, { home }).ensure();
  expect(await failure(() => keyring({}, { home, automatic: false }).ensure())).toBe("key_required");
});

test("a passphrase is the same from any variable or file, and in either Unicode form", () => {
  const first = keyring({ CAIRN_PASSPHRASE: "caf\u00e9" });
  const encrypted = first.encrypt("x");
  for (const env of [
    { CAIRN_PASSPHRASE_FILE: fileWith("caf\u00e9\r\n") },
    { PULUMI_CONFIG_PASSPHRASE: "cafe\u0301" },
  ]) {
    expect(
      keyring(env)
        .adopt(parseWrappedKey(formatWrappedKey(first.wrapped), "it"))
        .open(encrypted),
    ).toBe("x");
  }
});

test("each fault of a key or an encrypted value has its own code", async () => {
  const env = { CAIRN_KEY_FILE: fileWith("k".repeat(32)) };
  const first = keyring(env);
  const encrypted = first.encrypt("x");
  const open = (otherEnv, text = encrypted, key = first.wrapped) =>
    failure(() => keyring(otherEnv).adopt(key).open(text));
  expect(await open({})).toBe("key_missing");
  expect(await open({ CAIRN_KEY_FILE: fileWith("j".repeat(32)) })).toBe("key_wrong");
  expect(await open({ CAIRN_KEY_FILE: fileWith("short") })).toBe("key_unreadable");
  expect(await open({ CAIRN_KEY_FILE: join(directory(), "missing") })).toBe("key_unreadable");
  expect(await open(env, keyring().encrypt("x"))).toBe("key_missing");
  for (const text of [encrypted.slice(0, -4), encrypted.slice(0, 30), "plain"])
    expect(await open(env, text)).toBe("secret_damaged");
  expect(await open(env, encrypted.replace(":v1:", ":v2:"))).toBe("format_too_new");
  const stranger = keyring().ensure().wraps;
  expect(await open(env, encrypted, { ...first.wrapped, wraps: [...first.wrapped.wraps, ...stranger] })).toBe(
    "key_damaged",
  );
  expect(await failure(() => parseWrappedKey(formatWrappedKey(first.wrapped).slice(0, -9), "it"))).toBe("key_damaged");
});

test("a rotation keeps a passphrase that the rotator does not know, and opens what earlier keys encrypted", async () => {
  const owner = keyring();
  const old = owner.encrypt("old");
  const before = owner.rewrap([...owner.wrapped.wraps, recipientFor(passphrase("ann's", "test"))], { fresh: false });
  owner.rewrap(before.wraps, { fresh: true });
  const after = owner.rewrap(before.wraps, { fresh: true });
  const ann = () => keyring({ CAIRN_PASSPHRASE: "ann's" });
  expect(after.id).not.toBe(before.id);
  expect([old, owner.encrypt("new")].map((text) => ann().adopt(after).open(text))).toEqual(["old", "new"]);
  const without = owner.rewrap(before.wraps.slice(0, 1), { fresh: true });
  expect(await failure(() => ann().adopt(after).adopt(without).open(owner.encrypt("newer")))).toBe("key_wrong");
});

test("a document with a secret is encrypted whole, and a stack with no key adopts the one that it carries", () => {
  const home = directory();
  const document = { native: "planted-a", inputs: { token: secret("planted-b") } };
  const stored = JSON.stringify(encryptDocument(keyring({}, { home }), document));
  expect(stored).not.toContain("planted");
  const later = keyring({}, { home });
  expect(openDocument(later, JSON.parse(stored), "it")).toEqual(document);
  expect(later.wrapped).toEqual(JSON.parse(stored).key);
});

test("Pulumi's passphrase is the same characters from a file as from a variable", () => {
  const file = fileWith("cafe\u0301\n");
  expect(pulumiPassphrases({ PULUMI_CONFIG_PASSPHRASE_FILE: file })).toEqual(["cafe\u0301"]);
});

test("a key or passphrase file over the limit is refused", () => {
  const path = fileWith("k");
  truncateSync(path, 17 * 2 ** 20);
  for (const read of [readKeyFile, readPassphraseFile]) expect(() => read(path)).toThrow("limit of 16 MB");
});

test.each(["cairn-key-file:v1:cGxhbnRlZA==", `${"ab/Cd+9".repeat(6)}x=`, "0f".repeat(32), "q7Wd&3xK9pLm"])(
  "%s, given in place of its file's path, is not repeated in the error",
  (text) => {
    expect(() => readKeyFile(text)).toThrow(/^cannot read the key file: .* looks like its content$/);
  },
);

test("a ciphertext is reused only for the same source object under the same key", () => {
  const [ring, source] = [keyring(), {}];
  const first = ring.encrypt("x", source);
  expect([ring.encrypt("x", source) === first, ring.encrypt("x", {}) === first]).toEqual([true, false]);
  expect(keyring().encrypt("x", source)).not.toBe(first);
});
