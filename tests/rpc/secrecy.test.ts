import { expect, test } from "bun:test";
import { secret } from "../../lib/model/value.ts";
import { restoreSecrecy } from "../../lib/rpc/secrecy.ts";

test("a list that a provider reordered is secret whole, since the secret may be anywhere in it", () => {
  expect(restoreSecrecy({ keys: ["b", "a"] }, { keys: ["a", secret("b")] })).toEqual({ keys: secret(["b", "a"]) });
});

test("a provider that marks a part of a secret does not uncover the rest", () => {
  const made = { login: { user: "ann", password: secret("p") } };
  expect(restoreSecrecy(made, { login: secret({ user: "ann", password: "p" }) })).toEqual({
    login: secret(made.login),
  });
});

test("what was not secret stays plain", () => {
  const from = { tags: { a: secret("1"), b: "2" }, size: 1 };
  expect(restoreSecrecy({ tags: { a: "one", b: "two" }, size: 2 }, from)).toEqual({
    tags: { a: secret("one"), b: "two" },
    size: 2,
  });
});
