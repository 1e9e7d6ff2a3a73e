import { expect, test } from "bun:test";
import fc from "fast-check";
import { matchesAddress, resolveAddress, resolveOneAddress } from "../../lib/model/address.ts";
import { makeUrn } from "../../lib/model/urn.ts";

const urn = (name, type = "random:index/password:Password") => makeUrn({ stack: "dev", project: "site", type, name });

test.each(["db", "random.Password::db", "random:index/password:Password::db", "*::d*", urn("db"), "urn:*::db"])(
  "%s names the resource",
  (address) => {
    expect(resolveAddress(address, [urn("db"), urn("web")])).toEqual([urn("db")]);
  },
);

test("without a star an address must match exactly one, and the error lists the matches", () => {
  const twins = [urn("db"), urn("db", "builtin:index:File")];
  expect(() => resolveAddress("db", twins)).toThrow(twins.join("\n  "));
  expect(resolveAddress("db*", twins)).toEqual(twins);
  expect(() => resolveOneAddress("db*", twins)).toThrow("matches 2 resources");
});

test("a star matches as a regular expression's does, and any name finds itself", () => {
  const text = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
  const agrees = (pattern, name) =>
    expect(matchesAddress(pattern, urn(name))).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(name));
  fc.assert(fc.property(text("ab*"), text("ab"), agrees), { seed: 7, numRuns: 2000 });
  fc.assert(
    fc.property(text("a:$*.\n"), (name) => matchesAddress(name, urn(name))),
    { seed: 7, numRuns: 2000 },
  );
});

test("a name or a URN that holds a star means that resource alone, and is a pattern only where there is none", () => {
  const [wild, www] = [urn("*.example.com"), urn("www.example.com")];
  for (const address of ["*.example.com", "random.Password::*.example.com", wild, "\\*.example.com"])
    expect(resolveAddress(address, [www, wild])).toEqual([wild]);
  expect(resolveAddress("**.example.com", [www, wild])).toEqual([www, wild]);
  expect(resolveAddress("*.example.com", [www])).toEqual([www]);
  expect(() => resolveAddress("\\*.example.com", [www])).toThrow("no resource matches");
});

test("every URN finds its own resource and no other, whatever the names hold", () => {
  const name = fc.string({
    unit: fc.constantFrom("a", "*", "\\", "::", "urn:", "$", ",", " "),
    minLength: 1,
    maxLength: 4,
  });
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 8 }), (names) => {
      const urns = names.map((one) => urn(one));
      for (const one of urns) expect(resolveAddress(one, urns)).toEqual([one]);
    }),
    { seed: 7, numRuns: 2000 },
  );
});
