/** No function may pass over the whole of a large value for each of its items. */
import { expect, test } from "bun:test";
import { secret, UNKNOWN } from "../../lib/model/value.ts";
import { unplannedPaths } from "../../lib/terraform/consistency.ts";
import { problemsIn } from "../../lib/terraform/diagnostics.ts";
import { fromProgram } from "../../lib/terraform/from-program.ts";
import { forcingPaths } from "../../lib/terraform/paths.ts";
import { proposeState } from "../../lib/terraform/propose.ts";
import { carrySecrecy } from "../../lib/terraform/secrecy.ts";
import { shapeOfFields } from "../../lib/terraform/shape.ts";
import { attribute, block, error, ID } from "./fake-provider.ts";

const SIZE = 3000;
const MOST_READS_EACH = 300;
const many = (make) => Array.from({ length: SIZE }, (_, index) => make(index));
const scattered = (index) => `id-${(index * 7919) % 100_003}`;
const computedId = { ...ID, optional: true };
const port = attribute("port", "number");

/** Calls `work` with the values behind proxies that count each read inside them, and bounds that count. */
function linearly(values, work) {
  let reads = 0;
  const proxies = new WeakMap();
  const get = (target, key) => {
    reads++;
    return watched(target[key]);
  };
  const watched = (value) => {
    if (typeof value !== "object" || value === null) return value;
    if (!proxies.has(value)) proxies.set(value, new Proxy(value, { get }));
    return proxies.get(value);
  };
  const result = work(...values.map(watched));
  expect(reads / SIZE).toBeWithin(1, MOST_READS_EACH);
  return result;
}

test.each([
  ["a plain attribute", port, (index) => ({ port: index })],
  ["a computed attribute", { ...port, computed: true }, (index) => ({ port: index })],
  ["an inner block", block("match", "list", [port]), (index) => ({ match: [{ port: index }] })],
])("the items of a large set that differ in %s are paired and checked", (_, field, item) => {
  const shape = shapeOfFields([block("rule", "set", [computedId, field])]);
  const rules = (id) => fromProgram(shape, { rule: many((index) => ({ ...item(index), id: id(index) })) });
  const [config, planned, made] = [rules(() => null), rules(() => UNKNOWN), rules(scattered)];
  expect(linearly([made, config], proposeState.bind(null, shape))).toEqual(made);
  expect(linearly([planned, made], unplannedPaths.bind(null, shape))).toEqual([]);
  expect(unplannedPaths(shape, planned, { rule: made.rule.slice(1) })).toEqual([["rule"]]);
  expect(unplannedPaths(shape, planned, { rule: made.rule.with(0, made.rule[1]) })).toEqual([["rule"]]);
  const paths = many(() => ["rule"]);
  expect(linearly([paths, made, structuredClone(made)], forcingPaths.bind(null, shape))).toEqual([]);
});

test.each([
  ["a computed attribute", { ...port, computed: true }, (index) => ({ port: index })],
  ["an inner block", block("match", "list", [port]), (index) => ({ match: [{ port: index }] })],
])("when half the items of a large set change in %s, the others keep what was computed", (_, field, item) => {
  const shape = shapeOfFields([block("rule", "set", [computedId, field])]);
  const rules = (make) => fromProgram(shape, { rule: many(make) });
  const kept = (index) => ({ ...item(index), id: scattered(index) });
  const edited = (other) => rules((index) => (index % 2 === 0 ? item(-1 - index) : other(index)));
  expect(linearly([rules(kept), edited(item)], proposeState.bind(null, shape))).toEqual(edited(kept));
});

test("the items of a large set that hold an unknown are paired with no prior item", () => {
  const shape = shapeOfFields([block("target", "set", [computedId, port])]);
  const prior = fromProgram(shape, { target: many((index) => ({ id: scattered(index), port: 80 })) });
  const config = fromProgram(shape, { target: many(() => ({ id: UNKNOWN, port: 80 })) });
  expect(linearly([prior, config], proposeState.bind(null, shape))).toEqual(config);
});

test("secrets in the inner blocks of a large set stay hidden when its items move", () => {
  const rules = (hide) => many((index) => ({ port: index, login: [{ pin: hide(scattered(index)) }] }));
  const { rule } = linearly([{ rule: rules(secret) }, { rule: rules(String).reverse() }], carrySecrecy);
  expect(rule).toEqual(rules(secret).reverse());
});

test("an error for each entry of a large sensitive map is masked", () => {
  const shape = shapeOfFields([attribute("pins", ["map", "string"], { optional: true, sensitive: true })]);
  const values = { pins: Object.fromEntries(many((index) => [index, `pin-${scattered(index)}`])) };
  const errors = Object.values(values.pins).map((pin) => error(`${pin} is weak`));
  const messages = linearly([values], (values) => problemsIn(errors, { shape, values })).map(({ message }) => message);
  expect(messages).toEqual(many(() => "[secret] is weak"));
});
