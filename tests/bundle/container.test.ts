import { expect, test } from "bun:test";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { checkWhole, closingBytes, MARK, readBundle } from "../../lib/bundle/container.ts";
import { parseManifest } from "../../lib/bundle/manifest.ts";
import { CairnError } from "../../lib/model/errors.ts";
import { sha256 } from "../../lib/model/sha256.ts";
import { directories } from "../support/project.ts";
import { root } from "../support/tools.ts";
import { RUNTIME, sampleBundle } from "./samples.ts";

const directory = directories();
const scratch = join(directory(), "scratch");
const sound = readFileSync(sampleBundle(directory(), { files: { "a/b.txt": "text" }, provider: "binary" }));

function withBytes(bytes, use) {
  writeFileSync(scratch, bytes);
  const fd = openSync(scratch, "r");
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

/** "sound", "plain" or the code of the refusal. Any other failure is a fault of the parser. */
function verdict(bytes) {
  try {
    return withBytes(bytes, (fd) => {
      const bundle = readBundle(fd);
      if (bundle) checkWhole(bundle);
      return bundle ? "sound" : "plain";
    });
  } catch (error) {
    if (error instanceof CairnError) return error.code;
    throw error;
  }
}

const { manifest } = withBytes(sound, readBundle);
const body = sound.subarray(0, sound.length - closingBytes(manifest).length);
const relabelled = (change) => Buffer.concat([body, closingBytes({ ...manifest, ...change })]);

test("a bundle of format 1 opens", () => {
  const bytes = readFileSync(join(root, "tests/fixtures/bundle-1.bin"));
  const { files, providers } = withBytes(bytes, readBundle);
  expect(verdict(bytes)).toBe("sound");
  expect([...files, ...providers].map(({ offset, size }) => bytes.toString("utf8", offset, offset + size))).toEqual([
    "name: sample\n",
    "export const answer = 42;\n",
    "binary",
  ]);
});

test("a newer format is refused by name", () => {
  expect(() => withBytes(relabelled({ format: 3 }), readBundle)).toThrow("this bundle has format 3");
});

test("any one changed byte is found", () => {
  expect([verdict(sound), verdict(RUNTIME)]).toEqual(["sound", "plain"]);
  for (let at = 0; at < sound.length; at++) {
    const changed = Buffer.from(sound);
    changed[at] ^= 1 << (at % 8);
    expect([at, verdict(changed)]).toEqual([at, "bundle_damaged"]);
  }
});

test("a bundle that is cut short, or runs on, is not taken for a plain executable", () => {
  for (let size = RUNTIME.length + MARK.length; size < sound.length; size++) {
    expect([size, verdict(sound.subarray(0, size))]).toEqual([size, "bundle_damaged"]);
  }
  expect(verdict(Buffer.concat([sound, Buffer.from("\n")]))).toBe("bundle_damaged");
});

test.each(["../x", "/etc/x", "a/../../x", "a//b", "", ".", "a\0b", "cairn.yaml", "cairn.yaml/x"])(
  "a manifest with a sound checksum is still refused for the path %j",
  (path) => {
    const [first, ...rest] = manifest.files;
    expect(verdict(relabelled({ files: [{ ...first, path: "fine" }, ...rest] }))).toBe("sound");
    expect(verdict(relabelled({ files: [{ ...first, path }, ...rest] }))).toBe("bundle_damaged");
  },
);

const settings = { seed: 20, numRuns: 400 };

test("a manifest with a random field is refused, or keeps inside its tree", () => {
  const fields = fc.constantFrom(...Object.keys(manifest), "__proto__");
  const partFields = fc.constantFrom("path", "size", "sha256", "name", "kind", "role");
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom(-1, 0.5, 2 ** 53, 2 ** 40, "..", "a/b", []));
  let accepted = 0;
  fc.assert(
    fc.property(fields, partFields, value, (field, partField, junk) => {
      const inFirst = ([first, ...rest]) => [{ ...first, [partField]: junk }, ...rest];
      const changes = [
        { [field]: junk },
        { files: inFirst(manifest.files) },
        { providers: inFirst(manifest.providers) },
      ];
      for (const change of changes.filter((each) => verdict(relabelled(each)) === "sound")) {
        accepted++;
        const { main, directory, files, providers } = parseManifest(JSON.stringify({ ...manifest, ...change }));
        const paths = [main, directory, ...files.map(({ path }) => path), ...providers.map(({ name }) => name)];
        for (const path of paths) expect(join("/tree", path, "/")).toStartWith("/tree/");
      }
    }),
    settings,
  );
  expect(accepted).toBeGreaterThan(50);
});

test("random headers, endings and manifests never crash the reader", () => {
  const magic = fc.constantFrom("7f454c46", "cffaedfe").map((hex) => Buffer.from(hex, "hex"));
  fc.assert(
    fc.property(magic, fc.uint8Array({ minLength: 60, maxLength: 400 }), (start, noise) => {
      const sizeAndHash = Buffer.from(noise.length.toString(16).padStart(8, "0") + sha256(noise), "hex");
      expect(verdict(Buffer.concat([start, noise]))).toBe("plain");
      expect(verdict(Buffer.concat([body, noise, MARK]))).toBe("bundle_damaged");
      expect(verdict(Buffer.concat([body, noise, sizeAndHash, MARK]))).toBe("bundle_damaged");
    }),
    settings,
  );
});

test("the same contents give the same bytes, in whatever order they were found", () => {
  const first = sampleBundle(directory(), { files: { a: "1", b: "2" } });
  const second = sampleBundle(directory(), { files: { b: "2", a: "1" } });
  expect(readFileSync(first).equals(readFileSync(second))).toBe(true);
});
