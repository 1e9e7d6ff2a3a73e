import { expect, test } from "bun:test";
import { isSecret, secret, UNKNOWN } from "../../lib/model/value.ts";
import { drivers } from "./driver.ts";

const cairn = drivers()();

test("a password is secret, and has a character of each class", async () => {
  const seen = new Set();
  for (let count = 0; count < 100; count++) {
    const { result } = (await cairn.apply("Password", { length: 4 })).outputs;
    expect(isSecret(result)).toBe(true);
    expect(result.value).toMatch(/^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[^a-zA-Z\d]).{4}$/);
    seen.add(result.value);
  }
  expect(seen.size).toBeGreaterThan(95);
  expect((await cairn.apply("Password", { special: false })).outputs.result.value).toMatch(/^[a-zA-Z\d]{32}$/);
  expect((await cairn.apply("Password", { length: 1 })).outputs.result.value).toHaveLength(1);
});

test("it is kept until an input changes, and spelling out a default is no change", async () => {
  const made = await cairn.apply("Password", { keepers: { v: 1 } });
  const same = await cairn.plan("Password", { keepers: { v: 1 }, length: 32 }, made);
  expect(same).toMatchObject({ action: "same", id: made.id, outputs: made.outputs });
  const changed = await cairn.plan("Password", { keepers: { v: 2 } }, made);
  expect(changed).toMatchObject({ action: "replace", forcedBy: [["keepers"]], outputs: { result: secret(UNKNOWN) } });
});
