import { expect, test } from "bun:test";
import fc from "fast-check";
import { ListPacker, ListUnpacker } from "../../lib/model/packed-lists.ts";
import { partsOf, union } from "../../lib/model/urn-lists.ts";

const range = (from, count) => Array.from({ length: count }, (_, n) => `urn-${from + n}`);
const list = fc.tuple(fc.nat(40), fc.constantFrom(0, 1, 3, 15, 16, 30, 300)).map(([from, count]) => range(from, count));
const lists = fc.array(list, { maxLength: 3 });

test("a union holds each URN once, and so do its parts together", () => {
  const property = fc.property(lists, lists, (some, others) => {
    const whole = union([union(some), ...others]);
    expect(whole.toSorted()).toEqual([...new Set([...some, ...others].flat())].sort());
    expect(partsOf(whole).flat()).toEqual(whole);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any lists come back from a stream as they went in", () => {
  const listing = fc.record({
    dependencies: lists.map(union),
    awaited: list,
    propertyDependencies: fc.dictionary(fc.constantFrom("a", "list", "__proto__"), list),
  });
  const property = fc.property(fc.array(listing), (items) => {
    const [packer, unpacker] = [new ListPacker(), new ListUnpacker(() => expect.unreachable())];
    const read = items.map((item) => unpacker.unpack(JSON.parse(JSON.stringify(packer.pack(item)))));
    expect(JSON.stringify(read)).toBe(JSON.stringify(items));
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test("lists that differ by a few URNs spell out the rest once", () => {
  const packer = new ListPacker();
  const items = range(100, 50).map((own) => packer.pack({ dependencies: union([range(0, 40), [own]]) }));
  expect(JSON.stringify(items).split('"urn-7"')).toHaveLength(2);
});

test("beside a thousand shared URNs, forty of a resource's own still leave those spelled out once", () => {
  const packer = new ListPacker();
  const items = [2000, 3000].map((own) => packer.pack({ dependencies: union([range(0, 1000), range(own, 40)]) }));
  expect(JSON.stringify(items).split('"urn-7"')).toHaveLength(2);
});
