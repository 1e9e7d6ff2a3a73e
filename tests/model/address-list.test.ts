import { expect, test } from "bun:test";
import fc from "fast-check";
import { resolveAddress } from "../../lib/model/address.ts";
import { resolveAddresses } from "../../lib/model/address-list.ts";
import { codeOf } from "../../lib/model/errors.ts";

const urn = (type: string, name: string): string => `urn:pulumi:dev::site::${type}::${name}`;

function outcome(resolve: () => Iterable<string>): Set<string> | string | undefined {
  try {
    return new Set(resolve());
  } catch (error) {
    return codeOf(error);
  }
}

test("a list of addresses means what each of them does alone", () => {
  const type = fc.constantFrom("p:index:A", "p:index:G$p:index:A", "p:index:B", "pulumi:providers:p");
  const name = fc.constantFrom("a", "b", "p.A::a", "default", "*");
  const known = fc.tuple(type, name).map((parts) => urn(...parts));
  const typed = fc.tuple(fc.oneof(type, fc.constantFrom("p.A", "p.*")), name).map((parts) => parts.join("::"));
  const addresses = fc.array(fc.oneof(name, typed, known), { maxLength: 2 });
  fc.assert(
    fc.property(addresses, fc.array(known), (given, urns) => {
      const alone = outcome(() => given.flatMap((address) => resolveAddress(address, urns)));
      expect(outcome(() => resolveAddresses(given, urns))).toEqual(alone);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("each of 50,000 resources can be named at once", () => {
  const urns = Array.from({ length: 50_000 }, (_, n) => urn("p:index:A", `r${n}`));
  const addresses = urns.map((whole, n) => [whole, `r${n}`, `p.A::r${n}`][n % 3] ?? whole);
  expect(resolveAddresses(addresses, urns).size).toBe(urns.length);
}, 20_000);
