/** At these sizes a pass over the whole value for each of its items takes minutes. */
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

const LIMIT_CPU_SECONDS = 10;
const many = (make) => Array.from({ length: 15_000 }, (_, index) => make(index));
const scattered = (index) => `id-${(index * 7919) % 100_003}`;
const computedId = { ...ID, optional: true };
const port = attribute("port", "number");

/** Bounds the processor time of the work, to which a busy machine adds nothing. */
function quickly(work) {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  expect((user + system) / 1e6).toBeLessThan(LIMIT_CPU_SECONDS);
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
  expect(quickly(() => proposeState(shape, made, config))).toEqual(made);
  expect(quickly(() => unplannedPaths(shape, planned, made))).toEqual([]);
  expect(unplannedPaths(shape, planned, { rule: made.rule.slice(1) })).toEqual([["rule"]]);
  expect(unplannedPaths(shape, planned, { rule: made.rule.with(0, made.rule[1]) })).toEqual([["rule"]]);
  const paths = many(() => ["rule"]);
  expect(quickly(() => forcingPaths(shape, paths, made, structuredClone(made)))).toEqual([]);
});

test.each([
  ["a computed attribute", { ...port, computed: true }, (index) => ({ port: index })],
  ["an inner block", block("match", "list", [port]), (index) => ({ match: [{ port: index }] })],
])("when half the items of a large set change in %s, the others keep what was computed", (_, field, item) => {
  const shape = shapeOfFields([block("rule", "set", [computedId, field])]);
  const rules = (make) => fromProgram(shape, { rule: many(make) });
  const kept = (index) => ({ ...item(index), id: scattered(index) });
  const edited = (other) => rules((index) => (index % 2 === 0 ? item(-1 - index) : other(index)));
  expect(quickly(() => proposeState(shape, rules(kept), edited(item)))).toEqual(edited(kept));
});

test("the items of a large set that hold an unknown are paired with no prior item", () => {
  const shape = shapeOfFields([block("target", "set", [computedId, port])]);
  const prior = fromProgram(shape, { target: many((index) => ({ id: scattered(index), port: 80 })) });
  const config = fromProgram(shape, { target: many(() => ({ id: UNKNOWN, port: 80 })) });
  expect(quickly(() => proposeState(shape, prior, config))).toEqual(config);
});

test("secrets in the inner blocks of a large set stay hidden when its items move", () => {
  const rules = (hide) => many((index) => ({ port: index, login: [{ pin: hide(scattered(index)) }] }));
  const { rule } = quickly(() => carrySecrecy({ rule: rules(secret) }, { rule: rules(String).reverse() }));
  expect(rule).toEqual(rules(secret).reverse());
});

test("an error for each entry of a large sensitive map is masked", () => {
  const shape = shapeOfFields([attribute("pins", ["map", "string"], { optional: true, sensitive: true })]);
  const values = { pins: Object.fromEntries(many((index) => [index, `pin-${scattered(index)}`])) };
  const errors = Object.values(values.pins).map((pin) => error(`${pin} is weak`));
  const messages = quickly(() => problemsIn(errors, { shape, values })).map(({ message }) => message);
  expect(messages).toEqual(many(() => "[secret] is weak"));
});
