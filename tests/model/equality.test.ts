import { expect, test } from "bun:test";
import { conforms, conformsAsSets, equal, identical } from "../../lib/model/equality.ts";
import { secret, UNKNOWN } from "../../lib/model/value.ts";

test("equality ignores secrecy and null properties; identity does not", () => {
  const [a, b] = [{ x: secret("1"), y: null }, { x: "1" }];
  expect([equal(a, b), identical(a, b), equal([1], [1, null])]).toEqual([true, false, false]);
});

test("only a planned unknown may become anything", () => {
  expect([
    conforms({ a: [UNKNOWN] }, { a: [{ b: 1 }] }),
    conforms({ a: 1 }, { a: UNKNOWN }),
    conforms({}, { a: 1 }),
  ]).toEqual([true, false, false]);
});

test.each([
  [["b", UNKNOWN], ["a", "b"], true],
  [["b", UNKNOWN], ["b"], true],
  [["b", UNKNOWN], ["a", "c"], false],
  [["b", UNKNOWN], ["a", "b", "c"], false],
  [
    [
      { id: UNKNOWN, port: 1 },
      { id: UNKNOWN, port: 1 },
    ],
    [
      { id: "a", port: 1 },
      { id: "a", port: 2 },
    ],
    false,
  ],
  [["b", "a"], ["a", "b"], false],
])("as sets, whether %j may become %j is %p", (planned, actual, expected) => {
  expect(conformsAsSets(planned, actual)).toBe(expected);
});
