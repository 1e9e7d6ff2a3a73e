import { expect, test } from "bun:test";
import fc from "fast-check";
import { decodeValue } from "../../lib/terraform/msgpack-decode.ts";
import { encodeValue } from "../../lib/terraform/msgpack-encode.ts";
import { BigNumber, fromDouble, parseNumber } from "../../lib/terraform/number.ts";
import { shapeOfType } from "../../lib/terraform/shape.ts";
import { fromStateJson, toStateJson } from "../../lib/terraform/state-json.ts";
import { Dynamic, fingerprint, MalformedValue, TF_UNKNOWN, toMap, toSet } from "../../lib/terraform/value.ts";

const shape = (type) => shapeOfType(type, "as-typed");
const decode = (type, hex) => decodeValue(shape(type), Buffer.from(hex, "hex"));
const text = (value) => (0xa0 + value.length).toString(16) + Buffer.from(value).toString("hex");

test.each(["d40000", "d50c8000", "c7030c8101c2", "c800010c80", "c9000000000c", `d87f${"00".repeat(16)}`])(
  "any extension is an unknown: %s",
  (hex) => expect(decode(["list", "string"], `92${hex}a161`)).toEqual([TF_UNKNOWN, "a"]),
);

test.each([
  ["7f", 127],
  ["e0", -32],
  ["ccff", 255],
  ["d1ff00", -256],
  ["ceffffffff", 4294967295],
  ["ca3fc00000", 1.5],
  ["cb3fb999999999999a", 0.1],
  [text("0.10"), 0.1],
  ["cfffffffffffffffff", new BigNumber("18446744073709551615")],
  ["d38000000000000000", new BigNumber("-9223372036854775808")],
  ["cb43f0000000000000", new BigNumber("18446744073709551616")],
  [text("3.14159265358979323846264"), new BigNumber("3.14159265358979323846264")],
  [text("1e999999999"), new BigNumber("1e999999999")],
  ["cb7ff0000000000000", new BigNumber("+Inf")],
])("a number keeps its digits, however it arrives: %s", (hex, value) => expect(decode("number", hex)).toEqual(value));

test("a dynamic value travels with its type", () => {
  const type = Buffer.from('["list","bool"]').toString("hex");
  const value = new Dynamic(["list", "bool"], [true]);
  expect(decode("dynamic", `92c40f${type}91c3`)).toEqual(value);
  expect(encodeValue(shape("dynamic"), value).toString("hex")).toBe(`92c5000f${type}91c3`);
  expect(toStateJson(shape("dynamic"), value)).toBe('{"value":[true],"type":["list","bool"]}');
});

test("a key named __proto__ is a key like any other", () => {
  const map = decode(["map", ["map", "bool"]], `81${text("__proto__")}81a161c3`);
  expect([Object.keys(map), map.a]).toEqual([["__proto__"], undefined]);
});

test("deep nesting and huge lengths are refused at once", () => {
  const dynamic = `92c409${Buffer.from('"dynamic"').toString("hex")}`;
  expect(() => decode("dynamic", `${dynamic.repeat(100_000)}c0`)).toThrow("nested more than 200 deep");
  const type = Buffer.from(`${'["list",'.repeat(5000)}"bool"${"]".repeat(5000)}`);
  expect(() => decode("dynamic", `92c5${type.length.toString(16)}${type.toString("hex")}c0`)).toThrow(MalformedValue);
  expect(() => decode(["list", "bool"], "ddffffffff")).toThrow("cut short");
  expect(() => fromStateJson(shape("dynamic"), "[".repeat(200_000))).toThrow(MalformedValue);
});

const key = fc.oneof(fc.string({ maxLength: 4 }), fc.constantFrom("__proto__", "constructor", "1"));
const { type: types } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("string", "number", "bool", "dynamic"),
    fc.tuple(fc.constantFrom("list", "set", "map"), tie("type")),
    fc.tuple(fc.constant("tuple"), fc.array(tie("type"), { maxLength: 3 })),
    fc.tuple(fc.constant("object"), fc.array(fc.tuple(key, tie("type")), { maxLength: 3 }).map(Object.fromEntries)),
  ),
}));

function valuesOf(type, blanks) {
  const [kind, inner] = Array.isArray(type) ? type : [type];
  const some = (item) => fc.array(item, { maxLength: 18, size: "xsmall" });
  const each = (type) => valuesOf(type, blanks);
  const known = {
    string: () => fc.string({ unit: "grapheme", size: "medium" }),
    bool: () => fc.boolean(),
    number: () =>
      fc.oneof(
        fc.integer(),
        fc.double({ noNaN: true }).map(fromDouble),
        fc.bigInt().map((n) => parseNumber(`${n}`)),
      ),
    dynamic: () => fc.array(fc.string()).map((items) => new Dynamic(["list", "string"], items)),
    list: () => some(each(inner)),
    set: () => some(each(inner)).map(toSet),
    map: () => some(fc.tuple(key, each(inner))).map(toMap),
    tuple: () => fc.tuple(...inner.map(each)),
    object: () =>
      fc.tuple(...Object.keys(inner).map((name) => fc.tuple(fc.constant(name), each(inner[name])))).map(toMap),
  }[kind]();
  return fc.oneof({ arbitrary: known, weight: 8 }, { arbitrary: fc.constantFrom(...blanks), weight: 1 });
}

const typed = (blanks) => types.chain((type) => fc.tuple(fc.constant(shape(type)), valuesOf(type, blanks)));
const runs = { seed: 20, numRuns: Number(process.env.CAIRN_FUZZ_RUNS ?? 1500) };

test("any value comes back from MessagePack as it went", () => {
  const property = fc.property(typed([null, TF_UNKNOWN]), ([shape, value]) => {
    expect(fingerprint(decodeValue(shape, encodeValue(shape, value)))).toBe(fingerprint(value));
  });
  fc.assert(property, runs);
});

test("any known value comes back from the state's JSON as it went", () => {
  const property = fc.property(typed([null]), ([shape, value]) => {
    expect(fingerprint(fromStateJson(shape, toStateJson(shape, value)))).toBe(fingerprint(value));
  });
  fc.assert(property, runs);
});

test("damaged MessagePack is refused as malformed, or is a value of the shape", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const outcomes = { refused: 0, read: 0 };
  const property = fc.property(typed([null, TF_UNKNOWN]), edits, fc.nat(3), ([shape, value], edits, cut) => {
    const bytes = Buffer.from(encodeValue(shape, value));
    for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
    let read: unknown;
    try {
      read = decodeValue(shape, bytes.subarray(0, bytes.length - (cut === 3 ? 1 : 0)));
    } catch (error) {
      outcomes.refused++;
      return expect(error).toBeInstanceOf(MalformedValue);
    }
    outcomes.read++;
    expect(fingerprint(decodeValue(shape, encodeValue(shape, read)))).toBe(fingerprint(read));
  });
  fc.assert(property, runs);
  expect(Math.min(outcomes.refused, outcomes.read)).toBeGreaterThan(50);
});
