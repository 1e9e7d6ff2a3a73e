import { expect, test } from "bun:test";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { secret, UNKNOWN } from "../../lib/model/value.ts";
import { drivers, refusal } from "./driver.ts";

const driver = drivers();
const ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
const modeAt = (path) => statSync(path).mode & 0o7777;

test("a plan knows every output that known inputs decide", async () => {
  const cairn = driver();
  expect(await cairn.plan("File", { path: "a", content: "abc" })).toMatchObject({ id: "a", outputs: { sha256: ABC } });
  const { outputs } = await cairn.plan("File", { path: "a", content: UNKNOWN });
  expect(outputs).toEqual({ path: "a", content: UNKNOWN, sha256: UNKNOWN });
  expect(readdirSync(cairn.root)).toEqual([]);
});

test("content and mode change in place, and only a new place replaces", async () => {
  const cairn = driver();
  const first = await cairn.apply("File", { path: "a", content: "one", mode: "0666" });
  expect(modeAt(cairn.path("a"))).toBe(0o666);
  const second = await cairn.apply("File", { path: "a", content: "two", mode: "400" }, first);
  expect([readFileSync(cairn.path("a"), "utf8"), modeAt(cairn.path("a"))]).toEqual(["two", 0o400]);
  const planFor = (path) => cairn.plan("File", { ...second.inputs, path }, second);
  expect((await planFor("a")).action).toBe("same");
  expect((await planFor("./x/../a")).action).toBe("update");
  expect(await planFor("b")).toMatchObject({ action: "replace", forcedBy: [["path"]] });
  expect((await planFor(UNKNOWN)).action).toBe("replace");
});

test("every spelling of a place has one claim, in any checkout", async () => {
  const cairn = driver();
  mkdirSync(cairn.path("real"));
  symlinkSync("real", cairn.path("link"));
  const claim = async (within, path) => (await within.plan("File", { path, content: "" })).claim;
  const expected = await claim(driver(), "real/new/a");
  for (const path of ["./real//new/a", "link/new/a", cairn.path("real/new/a")]) {
    expect(await claim(cairn, path)).toBe(expected);
  }
  expect(await claim(cairn, "real/new/b")).not.toBe(expected);
});

test("an unmanaged file with other content is never overwritten, even if it appears after the plan", async () => {
  const cairn = driver();
  const inputs = { path: "my file", content: "ours" };
  const plan = await cairn.plan("File", inputs);
  writeFileSync(cairn.path("my file"), "mine");
  const [problem] = await refusal(cairn.plan("File", inputs));
  expect(problem.hint).toContain("cairn import builtin:index:File x 'my file'");
  const late = await cairn.provider.apply({ type: "builtin:index:File", urn: "urn:pulumi:dev::p::t::x", plan });
  expect(late).toEqual({ problems: [problem] });
  expect(readFileSync(cairn.path("my file"), "utf8")).toBe("mine");
});

test("a directory or a link in the way is left alone", async () => {
  const cairn = driver();
  mkdirSync(cairn.path("d"));
  symlinkSync("nowhere", cairn.path("l"));
  const message = async (path) => (await refusal(cairn.plan("File", { path, content: "" })))[0].message;
  expect(await message("d")).toBe("d is a directory, not a file");
  expect(await message("l")).toBe("l is a symbolic link, not a file");
});

test("a read sees edits, a changed mode and a removal, and keeps secrecy", async () => {
  const cairn = driver();
  const made = await cairn.apply("File", { path: "a", content: secret("one\ud800"), mode: "640" });
  expect(await cairn.read("File", made)).toEqual(made);
  writeFileSync(cairn.path("a"), "abc");
  chmodSync(cairn.path("a"), 0o644);
  const seen = await cairn.read("File", made);
  expect(seen.outputs).toEqual({ path: "a", content: secret("abc"), mode: "0644", sha256: secret(ABC) });
  expect((await cairn.plan("File", made.inputs, seen)).action).toBe("update");
  rmSync(cairn.path("a"));
  expect(await cairn.read("File", made)).toBeNull();
});

test("a failed read is not absence", async () => {
  const cairn = driver();
  const made = await cairn.apply("File", { path: "d/a", content: "" });
  rmSync(cairn.path("d"), { recursive: true });
  symlinkSync("d", cairn.path("d"));
  expect((await refusal(cairn.read("File", made)))[0].message).toBe("cannot read d/a: its symbolic links form a loop");
});

test("with no mode, a new secret file is private and an update keeps the mode", async () => {
  const cairn = driver();
  const made = await cairn.apply("File", { path: "a", content: secret("one") });
  expect(modeAt(cairn.path("a"))).toBe(0o600);
  chmodSync(cairn.path("a"), 0o750);
  await cairn.apply("File", { path: "a", content: "two" }, made);
  expect(modeAt(cairn.path("a"))).toBe(0o750);
});

test("the directories made for files go with the last of them, in any later run", async () => {
  const cairn = driver();
  mkdirSync(cairn.path("theirs"));
  const first = await cairn.apply("File", { path: "theirs/x/y/a", content: "" });
  const second = await cairn.apply("File", { path: "theirs/x/b", content: "" });
  await driver(cairn.root).remove("File", first);
  expect(readdirSync(cairn.path("theirs/x"))).toEqual(["b"]);
  await driver(cairn.root).remove("File", second);
  expect(readdirSync(cairn.root, { recursive: true })).toEqual(["theirs"]);
});

test("an imported file plans no change, with or without a mode in the program", async () => {
  const cairn = driver();
  writeFileSync(cairn.path("a"), "\ufeffabc\r\n");
  chmodSync(cairn.path("a"), 0o640);
  expect((await cairn.adopt("File", "a")).inputs).toEqual({ path: "a", content: "\ufeffabc\r\n", mode: "0640" });
  for (const more of [{}, { mode: "640" }]) {
    const inputs = { path: "a", content: "\ufeffabc\r\n", ...more };
    expect((await cairn.plan("File", inputs, await cairn.adopt("File", "a", inputs))).action).toBe("same");
  }
  expect(await cairn.adopt("File", "missing")).toBeNull();
});

test("an interrupted create is recovered from what is on disk", async () => {
  const cairn = driver();
  const inputs = { path: "a", content: "abc" };
  expect(await cairn.recoverCreate("File", inputs)).toBeNull();
  writeFileSync(cairn.path("a"), "someone else's");
  expect(await cairn.recoverCreate("File", inputs)).toBeNull();
  writeFileSync(cairn.path("a"), "abc");
  expect(await cairn.recoverCreate("File", inputs)).toMatchObject({ id: "a", inputs, outputs: { sha256: ABC } });
});

test("readFile gives text, and names what it cannot read", async () => {
  const cairn = driver();
  const read = (path) => cairn.provider.invoke("builtin:index:readFile", { path });
  writeFileSync(cairn.path("a"), "é\n");
  writeFileSync(cairn.path("b"), Buffer.of(0xff));
  expect(await read("a")).toEqual({ content: "é\n" });
  expect((await refusal(read("b")))[0].message).toBe("cannot read b: it is not UTF-8 text");
  expect((await refusal(read("c")))[0].message).toBe("cannot read c: there is no such file");
  expect((await refusal(read(secret("c"))))[0].message).toBe("cannot read [secret]: there is no such file");
});
