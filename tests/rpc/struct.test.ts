import { expect, test } from "bun:test";
import { createRequire } from "node:module";
import { join } from "node:path";
import fc from "fast-check";
import { UNKNOWN } from "../../lib/model/value.ts";
import { decode, encode } from "../../lib/rpc/pulumi-wire.ts";
import { decodeStruct, encodeStruct } from "../../lib/rpc/struct.ts";
import { packages } from "../support/packages.ts";
import { suiteNeeding } from "../support/tools.ts";

const maps = fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: "grapheme" })).map((map) => JSON.stringify(map));

test("any JSON object comes back as it was", () => {
  const same = (text) => expect(JSON.stringify(decodeStruct(encodeStruct(JSON.parse(text))))).toBe(text);
  fc.assert(fc.property(maps, same), { seed: 1, numRuns: 300 });
  same('{"__proto__":{"polluted":true},"":[[],{},null]}');
});

test("an unknown of any type is the one unknown", () => {
  const bytes = encodeStruct({ count: "3eeb2bf0-c639-47a8-9e75-3b44932eb421" });
  expect(decodeStruct(bytes)).toEqual({ count: UNKNOWN });
});

test("a number that cannot be stored is named by its path", () => {
  expect(() => decodeStruct(encodeStruct({ rules: [{ port: Number.NaN }] }))).toThrow("rules[0].port is NaN");
});

test("a Struct that is cut short is an error, never a part of the value", () => {
  const bytes = encodeStruct({ a: { b: ["text", 1, true] } });
  for (let end = 1; end < bytes.length; end++) expect(() => decodeStruct(bytes.slice(0, end))).toThrow();
});

test("an empty Struct differs from an absent one", () => {
  const message = { id: "x", inputs: {} };
  expect(decode("ReadResponse", encode("ReadResponse", message))).toStrictEqual(message);
});

suiteNeeding([packages("pulumi-latest")], "beside Google's protobuf library", () => {
  const load = createRequire(join(packages("pulumi-latest"), "index.js"));
  const { Struct } = load("google-protobuf/google/protobuf/struct_pb.js");

  test("each reads what the other writes", () => {
    const plain = maps.filter((text) => !/__proto__|\\u0000/.test(text)).map((text) => JSON.parse(text));
    const agree = (map) => {
      expect(Struct.deserializeBinary(new Uint8Array(encodeStruct(map))).toJavaScript()).toEqual(map);
      expect(decodeStruct(Struct.fromJavaScript(map).serializeBinary())).toEqual(map);
    };
    fc.assert(fc.property(plain, agree), { seed: 2, numRuns: 200 });
  });
});
