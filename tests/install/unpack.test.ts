import { describe, expect, test } from "bun:test";
import { randomBytes } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unpack } from "../../lib/install/unpack.ts";
import { sha256, tarball, zip } from "../support/archives.ts";
import { directories } from "../support/project.ts";

const directory = directories();

describe.each([
  ["zip", zip],
  ["tar.gz", tarball],
])("a %s archive", (extension, pack) => {
  function unpacking(bytes) {
    const base = directory();
    writeFileSync(join(base, `a.${extension}`), bytes);
    return { base, result: unpack(join(base, `a.${extension}`), join(base, "in/side"), "the archive") };
  }

  test("gives its files with their digests, and a link to one of them as a copy", async () => {
    const big = randomBytes(3_000_000);
    const { base, result } = unpacking(pack({ "./big": big, "é/empty": "", "bin/link": { link: "../big" } }));
    expect(Object.fromEntries((await result).digests)).toEqual({
      big: sha256(big),
      "é/empty": sha256(""),
      "bin/link": sha256(big),
    });
    expect(lstatSync(join(base, "in/side/bin/link")).isFile()).toBe(true);
    expect(readFileSync(join(base, "in/side/big")).equals(big)).toBe(true);
  });

  test.each([
    ["a parent path", { "../out": "x" }],
    ["a parent path further in", { "a/../../out": "x" }],
    ["a Windows path", { "..\\out": "x" }],
    ["a link out", { link: { link: ".." }, "link/out": "x" }],
    ["a link to nothing", { link: { link: "missing" } }],
    ["one name twice", { a: "1", "./a": "2" }],
  ])("with %s is refused, and nothing lands outside", async (_, files) => {
    const { base, result } = unpacking(pack(files));
    await expect(result).rejects.toMatchObject({ code: "unsafe_archive" });
    expect(readdirSync(join(base, "in"))).toEqual(["side"]);
  });

  test("with an absolute path is refused", async () => {
    const outside = directory();
    await expect(unpacking(pack({ [join(outside, "x")]: "x" })).result).rejects.toMatchObject({
      code: "unsafe_archive",
    });
    expect(readdirSync(outside)).toEqual([]);
  });

  test("that is cut off, has a changed byte or is something else is refused as damaged", async () => {
    const whole = pack({ file: randomBytes(200_000) });
    const changed = Buffer.from(whole);
    changed[100_000] ^= 1;
    for (const bytes of [whole.subarray(0, 100_000), changed, Buffer.from("<html>"), Buffer.alloc(0)]) {
      await expect(unpacking(bytes).result).rejects.toMatchObject({ code: "invalid_archive" });
    }
  });
});
