import { expect, test } from "bun:test";
import fc from "fast-check";
import { Substrings } from "../../lib/model/substrings.ts";

test("it finds what a plain search finds", () => {
  const text = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom("a", "a", "a", "\uffff"), minLength, maxLength, size: "max" });
  const agrees = (strings, haystack) => {
    const index = new Substrings();
    for (const string of strings) index.add(string);
    const starts = Array.from(haystack, (_, at) => at);
    const plain = starts.flatMap((at) =>
      strings.filter((string) => haystack.startsWith(string, at)).map(({ length }) => [at, at + length]),
    );
    expect(index.find(haystack).map(String).sort()).toEqual(plain.map(String).sort());
  };
  fc.assert(fc.property(fc.uniqueArray(text(8, 11)), text(0, 60), agrees), { seed: 7, numRuns: 500 });
});
