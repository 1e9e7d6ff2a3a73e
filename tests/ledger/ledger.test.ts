import { expect, test } from "bun:test";
import fc from "fast-check";
import { Ledger } from "../../lib/ledger/ledger.ts";
import { REFERENCE_SIG, SIG } from "../../lib/model/value.ts";
import { sharingLists, urnOf } from "../engine/script.ts";

const NAMES = [..."abcdefg"].map((name) => urnOf(name));
const reference = (urn) => ({ [SIG]: REFERENCE_SIG, urn, id: "x" });
const record = (key, urn, more) => ({
  key,
  urn,
  type: "mem:index:Thing",
  inputs: {},
  outputs: {},
  dependencies: [],
  ...more,
});
const mentions = ({ dependencies, awaited = [], parent, deletedWith }) => [
  ...dependencies,
  ...awaited,
  parent,
  deletedWith,
];

/** What a move or a removal means, said the slow way: every record is rewritten at once. */
function rewritten(records, from, { to, gone }) {
  return records.map((old) => {
    const heirs = to ? [to] : gone.dependencies;
    const list = (urns) => urns && [...new Set(urns.flatMap((urn) => (urn === from ? heirs : urn)))];
    const follows = to && (old.urn === from || mentions(old).includes(from));
    return {
      ...old,
      inputs: { all: old.inputs.all.map(({ urn }) => reference(follows && urn === from ? to : urn)) },
      urn: old.urn === from ? to : old.urn,
      dependencies: list(old.dependencies),
      awaited: list(old.awaited),
      propertyDependencies: { of: list(old.propertyDependencies.of) },
      parent: old.parent === from ? (to ?? gone.parent) : old.parent,
      deletedWith: old.deletedWith === from ? to : old.deletedWith,
    };
  });
}

const pick = fc.nat(100);
const step = fc.oneof(
  fc.record({ op: fc.constant("put"), pick, from: fc.array(pick, { maxLength: 3 }), link: pick }),
  fc.record({ op: fc.constant("move"), pick, link: pick }),
  fc.record({ op: fc.constantFrom("remove", "read", "read"), pick }),
  fc.record({ op: fc.constant("mentioning"), pick }),
);

test("records come out the same whenever they are read between moves and removals", () => {
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
    const ledger = new Ledger();
    let records = [];
    for (const { op, pick, from, link } of steps) {
      const at = (index) => records[index % records.length];
      const unused = NAMES.filter((urn) => !records.some((other) => other.urn === urn));
      const [chosen, free] = [at(pick), unused[link % unused.length]];
      if (op === "put" && free) {
        const urns = [...new Set(from.flatMap((index) => at(index)?.urn ?? []))].sort();
        const links = { parent: chosen?.urn, deletedWith: link % 3 === 0 ? at(link)?.urn : undefined };
        const lists = {
          dependencies: urns,
          propertyDependencies: { of: urns.slice(1) },
          awaited: link % 2 ? urns : undefined,
        };
        const inputs = { all: NAMES.map(reference) };
        records.push(sharingLists(record(ledger.newKey(), free, { ...links, ...lists, inputs })));
        ledger.apply({ op, resource: records.at(-1) });
      } else if (!chosen) continue;
      else if (op === "move" && free) {
        ledger.apply({ op, from: chosen.urn, to: free });
        records = rewritten(records, chosen.urn, { to: free });
      } else if (op === "remove") {
        ledger.apply({ op, key: chosen.key });
        records = rewritten(records.toSpliced(records.indexOf(chosen), 1), chosen.urn, { gone: chosen });
      } else if (op === "read") expect(ledger.current(chosen.urn)).toEqual(chosen);
      else if (op === "mentioning" && pick % 3 === 0) {
        const dependents = ledger.mentioning(chosen.urn).sort((a, b) => a.key - b.key);
        expect(dependents).toEqual(records.filter((other) => mentions(other).includes(chosen.urn)));
      }
    }
    expect(ledger.objects()).toEqual(records);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a reference among the values follows a resource through its moves", () => {
  const [a, b, c, d] = NAMES;
  const dependent = record(2, d, { dependencies: [a], inputs: { all: [reference(a)] } });
  const ledger = new Ledger({ resources: [record(1, a), dependent], intents: [] });
  ledger.apply({ op: "move", from: a, to: b });
  ledger.apply({ op: "move", from: b, to: c });
  expect(ledger.get(2)).toMatchObject({ dependencies: [c], inputs: { all: [reference(c)] } });
});

test("a dependent of many moved resources is rewritten once, and shares the new list with another dependent", () => {
  const urns = Array.from({ length: 200 }, (_, n) => urnOf(`r${n}`));
  let rewrites = 0;
  const inputs = Object.defineProperty({}, "watched", { enumerable: true, get: () => ++rewrites });
  const dependents = [
    record(201, NAMES[0], { dependencies: urns, inputs }),
    record(202, NAMES[1], { dependencies: urns }),
  ];
  const ledger = new Ledger({ resources: [...urns.map((urn, n) => record(n + 1, urn)), ...dependents], intents: [] });
  for (const urn of urns) {
    ledger.apply({ op: "move", from: urn, to: `${urn}x` });
    expect(ledger.current(`${urn}x`)).toBeDefined();
  }
  expect(ledger.get(201).dependencies).toEqual(urns.map((urn) => `${urn}x`));
  expect(ledger.get(202).dependencies).toBe(ledger.get(201).dependencies);
  expect(rewrites).toBe(1);
});
