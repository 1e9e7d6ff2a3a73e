import { expect, test } from "bun:test";
import { createHash } from "node:crypto";
import {
  closeSync,
  copyFileSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { openBundle } from "../../lib/bundle/artifact.ts";
import { closingBytes } from "../../lib/bundle/container.ts";
import { readSigningKey, signFile } from "../../lib/bundle/ssh-signature.ts";
import { UPDATE_MARK, writeUpdate } from "../../lib/bundle/update.ts";
import { CairnError } from "../../lib/model/errors.ts";
import { sha256 } from "../../lib/model/sha256.ts";
import { upgradeBundle, verifyFile } from "../../lib/operations/bundle-receive.ts";
import { diffBundles, extractBundle, readManifest } from "../../lib/operations/bundle-review.ts";
import { withFile } from "../../lib/os/file-bytes.ts";
import { directories } from "../support/project.ts";
import { SSH_KEYGEN, sshKey } from "../support/ssh.ts";
import { root, suiteNeeding } from "../support/tools.ts";
import { sampleBundle } from "./samples.ts";

const directory = directories();
const at = (dir) => ({ dir, emit() {} });
const noise = (size, seed) => createHash("shake256", { outputLength: size }).update(seed).digest();
const bundleOf = (contents) => sampleBundle(directory(), contents);

function updateOf(base, target, key) {
  using open = new DisposableStack();
  const [from, to] = [base, target].map((path) => openBundle(path, open));
  const path = join(directory(), "update");
  const fd = open.adopt(openSync(path, "w"), closeSync);
  writeUpdate(fd, from, to, key && signFile(to.fd, readSigningKey(key)));
  return path;
}

function refusal(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof CairnError) return `${error.code}: ${error.message}`;
    throw error;
  }
  return "accepted";
}

/** Applies the update at a new site. A refusal must leave that site empty. */
function upgrade(input) {
  const site = directory();
  const out = join(site, "new");
  const verdict = refusal(() => upgradeBundle(at(site), { out, ...input }));
  if (verdict !== "accepted") expect(readdirSync(site)).toEqual([]);
  return { verdict, out };
}

function written(bytes) {
  const path = join(directory(), "file");
  writeFileSync(path, bytes);
  return path;
}

const [first, second] = ["one\n", "two\n"].map((motd) => bundleOf({ files: { motd }, provider: "binary" }));

test("an update holds only what changed, also within a large file, and rebuilds every byte", () => {
  const [data, provider] = [noise(3e6, "data"), noise(3e6, "provider")];
  const inserted = Buffer.concat([data.subarray(0, 1e6), Buffer.from("a new line\n"), data.subarray(1e6)]);
  const base = bundleOf({ files: { data, gone: "x", old: noise(2e5, "moved") }, provider });
  const files = { data: inserted, empty: "", new: noise(2e5, "moved"), text: "the same line\n".repeat(4e5) };
  const target = bundleOf({ files, provider });
  const file = updateOf(base, target);
  expect(statSync(file).size).toBeLessThan(20_000);
  expect(readFileSync(upgrade({ file, base }).out).equals(readFileSync(target))).toBe(true);
});

test("an update with any byte changed, or cut off anywhere, is refused", () => {
  const sound = readFileSync(updateOf(first, second));
  const [file, site] = [written(sound), directory()];
  for (let index = 0; index < sound.length; index++) {
    for (const bytes of [sound.subarray(0, index), sound.map((byte, place) => (place === index ? byte ^ 1 : byte))]) {
      writeFileSync(file, bytes);
      const verdict = refusal(() => upgradeBundle(at(site), { file, base: first, out: join(site, "new") }));
      expect(verdict).toStartWith("update_damaged");
    }
  }
  expect(readdirSync(site)).toEqual([]);
});

test("an update for another base names both, and a damaged base is blamed", () => {
  const file = updateOf(first, second);
  const [needed, given] = [first, second].map((path) => readManifest(path).id.slice(0, 12));
  expect(upgrade({ file, base: second }).verdict).toMatch(new RegExp(`^wrong_base: .*${needed}.*not to.*${given}`));
  const base = written(Buffer.from(readFileSync(first, "latin1").replace("answer", "ANSWER"), "latin1"));
  expect(upgrade({ file, base }).verdict).toMatch(/^bundle_damaged: .*applied to is damaged: index.ts/);
});

/** An update for `first` with a sound checksum, whatever it holds. */
function assembled(target, ...blocks) {
  const sized = (bytes) => Buffer.concat([Buffer.from(bytes.length.toString(16).padStart(8, "0"), "hex"), bytes]);
  const base = { project: "sample", id: readManifest(first).id };
  const header = Buffer.from(JSON.stringify({ format: 1, base, target: { ...base, sha256: sha256(""), ...target } }));
  const body = Buffer.concat([UPDATE_MARK, sized(header), ...blocks.map((block) => sized(zstdCompressSync(block)))]);
  return written(Buffer.concat([body, Buffer.from(sha256(body), "hex")]));
}

function adding(bytes) {
  const instruction = Buffer.alloc(13);
  instruction[0] = 1;
  instruction.writeUIntBE(bytes.length, 7, 6);
  return Buffer.concat([instruction, bytes]);
}

const updateTo = (bytes, name) => assembled({ size: bytes.length, sha256: sha256(bytes), ...name }, adding(bytes));

/** The bytes of `second` with its first file at another path. */
function withPath(path) {
  const { id: _, ...manifest } = readManifest(second);
  const parts = readFileSync(second).subarray(0, -closingBytes(manifest).length);
  return Buffer.concat([
    parts,
    closingBytes({ ...manifest, files: manifest.files.with(0, { ...manifest.files[0], path }) }),
  ]);
}

test("an update that expands past its stated size, or makes another bundle than it names, is refused", () => {
  const verdictOf = (file) => upgrade({ file, base: first }).verdict;
  expect(verdictOf(assembled({ size: 1000 }, adding(Buffer.alloc(1001))))).toContain("past its stated size of 1000");
  expect(verdictOf(assembled({ size: 1e8 }, adding(Buffer.alloc(5e6))))).toContain("a block expands past its size");
  expect(verdictOf(assembled({ size: 2 ** 52 }, adding(Buffer.alloc(1))))).toMatch(/^unwritable_file: .*no room/);
  const { id } = readManifest(second);
  expect(verdictOf(updateTo(readFileSync(second), { id }))).toBe("accepted");
  expect(verdictOf(updateTo(readFileSync(second), { id, release: "9" }))).toContain("not the bundle that it names");
  expect(verdictOf(updateTo(withPath("../outside")))).toMatch(/^update_damaged: .*"..\/outside" does not stay inside/);
});

test("extract writes nothing for a path that leaves its folder, hides another file, or into a used directory", () => {
  const site = directory();
  for (const path of ["../outside", "/outside", "a/../../outside", ".cairn/cairn", ".cairn/manifest.json"]) {
    const verdict = refusal(() => extractBundle(written(withPath(path)), join(site, "out")));
    expect(verdict).toStartWith("bundle_damaged");
    expect(verdict).toContain(path);
    expect(readdirSync(site)).toEqual([]);
  }
  extractBundle(second, site);
  expect(readFileSync(join(site, "motd"), "utf8")).toBe("two\n");
  expect(readFileSync(join(site, ".cairn/providers/thing@1.0.0/terraform-provider-thing"), "utf8")).toBe("binary");
  expect(refusal(() => extractBundle(first, site))).toStartWith("already_exists");
});

test("diff shows changed lines and components, also of an update and against a bundle of format 1", async () => {
  const { files } = await diffBundles(first, updateOf(first, second));
  expect(files).toMatchObject([{ path: "motd", change: "changed", patch: expect.stringContaining("-one\n+two") }]);
  const newer = bundleOf({ files: { motd: "one\n" }, provider: "binary 2", versions: ["2.0.0"] });
  expect((await diffBundles(first, newer)).components).toMatchObject([
    { kind: "provider", before: "acme/thing 1.0.0", after: "acme/thing 2.0.0" },
  ]);
  const old = join(root, "tests/fixtures/bundle-1.bin");
  expect((await diffBundles(old, old)).files).toEqual([]);
  expect(readFileSync(upgrade({ file: updateOf(old, newer), base: old }).out)).toEqual(readFileSync(newer));
});

test("a stored update of format 1 makes the stored bundle of format 2", () => {
  const [base, file, target] = ["bundle-1", "update-1", "bundle-2"].map((name) =>
    join(root, `tests/fixtures/${name}.bin`),
  );
  expect(readFileSync(upgrade({ file, base }).out)).toEqual(readFileSync(target));
});

test("what is no regular file, or no bundle, is named", () => {
  expect(refusal(() => readManifest(directory()))).toMatch(/^unreadable_file: .*not a regular file/);
  expect(refusal(() => readManifest(written("text")))).toStartWith("not_a_bundle");
  expect(upgrade({ file: second, base: first }).verdict).toContain("is a whole bundle, not an update");
});

suiteNeeding([SSH_KEYGEN], "signatures", () => {
  const [sender, stranger] = ["sender", "stranger"].map((name) => sshKey(directory(), name));
  const verify = (file, signers = sender.signers, site = directory()) =>
    refusal(() => verifyFile(at(site), { file, signers }));
  const copy = (path) => written(readFileSync(path));

  test("Cairn's is the one that ssh-keygen makes, and it checks ssh-keygen's for each type of key", () => {
    const file = copy(first);
    sender.sign(file);
    expect(withFile(file, (fd) => signFile(fd, readSigningKey(sender.key)))).toBe(readFileSync(`${file}.sig`, "utf8"));
    for (const type of ["ed25519", "ecdsa", "rsa"]) {
      const key = sshKey(directory(), type, { type });
      key.sign(file);
      expect(verifyFile(at(directory()), { file, signers: key.signers }).signer.principals).toBe(type);
      const other = copy(second);
      copyFileSync(`${file}.sig`, `${other}.sig`);
      expect(verify(other, key.signers)).toStartWith("signature_invalid");
    }
  });

  test("one that is missing, cut off, for another purpose or by a stranger is refused", () => {
    const file = copy(first);
    expect(verify(file)).toStartWith("signature_missing");
    stranger.sign(file);
    expect(verify(file)).toStartWith("unknown_signer");
    sender.sign(file, "git");
    expect(verify(file)).toContain('the namespace "git"');
    sender.sign(file);
    writeFileSync(`${file}.sig`, readFileSync(`${file}.sig`).subarray(0, 200));
    expect(verify(file)).toContain("not a whole SSH signature");
  });

  test("a signers file allows what it allows ssh-keygen, however it was saved", () => {
    const file = copy(first);
    sender.sign(file);
    const options = ['namespaces="git"', 'namespaces="git,cairn-*"', 'namespaces="*,!cairn-bundle"', "cert-authority"];
    const times = ["before", "after"].flatMap((side) =>
      ["20010101", "29990101Z"].map((day) => `valid-${side}="${day}"`),
    );
    const verdicts = ["", ...options, ...times].map((option) => {
      const signers = written(
        `# who may sign\nother ${stranger.line}\n\nsender,alias ${option} ${sender.line} a comment\n`,
      );
      let theirs = true;
      try {
        sender.verify(file, signers);
      } catch {
        theirs = false;
      }
      expect(verify(file, signers) === "accepted", option).toBe(theirs);
      return theirs;
    });
    expect(new Set(verdicts).size).toBe(2);
    const text = `\ufeffsender\t${sender.line}\r\n`;
    for (const encoding of ["utf8", "utf16le"])
      expect(verify(file, written(Buffer.from(text, encoding)))).toBe("accepted");
    expect(verify(file, `${sender.key}.pub`)).toStartWith("invalid_signers");
  });

  test("a key that Cairn can't sign with is named", () => {
    expect(refusal(() => readSigningKey(`${sender.key}.pub`))).toContain("is a public key");
    expect(refusal(() => readSigningKey(sshKey(directory(), "k", { type: "ecdsa" }).key))).toContain(
      "only with Ed25519",
    );
    expect(refusal(() => readSigningKey(sshKey(directory(), "k", { passphrase: "a phrase" }).key))).toContain(
      "passphrase",
    );
  });

  test("an update carries the signature of the whole bundle, or has one of its own beside it", () => {
    const { signers } = sender;
    const signed = updateOf(first, second, sender.key);
    expect(sender.verify(upgrade({ file: signed, base: first, signers }).out)).toStartWith("Good");
    expect(verify(signed)).toContain("needs the bundle that it applies to");
    const file = updateOf(first, second);
    expect(upgrade({ file, base: first, signers }).verdict).toStartWith("signature_missing");
    sender.sign(file);
    expect([verify(file), upgrade({ file, base: first, signers }).verdict]).toEqual(["accepted", "accepted"]);
  });

  test("a signature that was lifted from another bundle does not pass", () => {
    using open = new DisposableStack();
    const [from, to] = [first, second].map((path) => openBundle(path, open));
    const file = written("");
    writeUpdate(open.adopt(openSync(file, "w"), closeSync), from, to, signFile(from.fd, readSigningKey(sender.key)));
    const input = { file, base: first, signers: sender.signers };
    expect(upgrade(input).verdict).toStartWith("signature_invalid");
    expect(refusal(() => verifyFile(at(directory()), input))).toStartWith("signature_invalid");
  });

  test("a site that has pinned its signers takes nobody else's update, whatever --signers says", () => {
    const site = directory();
    const out = join(site, "new");
    const attempt = (key, more) =>
      refusal(() => upgradeBundle(at(site), { file: updateOf(first, second, key), base: first, out, ...more }));
    expect(attempt(stranger.key, { signers: sender.signers, pin: true })).toStartWith("unknown_signer");
    expect(readdirSync(site)).toEqual([]);
    expect(attempt(sender.key, { signers: sender.signers, pin: true })).toBe("accepted");
    rmSync(out);
    expect(attempt(stranger.key)).toStartWith("unknown_signer");
    expect(attempt(stranger.key, { signers: stranger.signers, pin: true })).toStartWith("unknown_signer");
    expect(attempt(undefined)).toStartWith("signature_missing");
    expect(existsSync(out)).toBe(false);
    expect(attempt(sender.key)).toBe("accepted");
  });
});
