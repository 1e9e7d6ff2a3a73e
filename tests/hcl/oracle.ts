/**
 * Evaluates expressions with `tofu` and with Cairn, and describes each outcome in one form. `tofu show -json` drops the
 * types of unknowns and what is known of them, so the values are read from the plan file itself.
 */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Reader } from "protobufjs";
import { bodyContent } from "../../lib/hcl/body.ts";
import { applyConstraint, parseConstraint } from "../../lib/hcl/constraint.ts";
import { evaluate, evaluateConstant } from "../../lib/hcl/evaluate.ts";
import { fromJsNumber, isInteger, numText, parseNum, toBigInt } from "../../lib/hcl/number.ts";
import { parseFile } from "../../lib/hcl/parse.ts";
import { HclError, located } from "../../lib/hcl/source.ts";
import { deepMarks, EPHEMERAL, SENSITIVE } from "../../lib/hcl/value.ts";
import { unpack } from "../../lib/install/unpack.ts";
import { tool } from "../support/tools.ts";

const PRELUDE = `
terraform {
  required_providers {
    terraform = { source = "terraform.io/builtin/terraform" }
  }
}
resource "terraform_data" "u" {
  input = { s = "", n = 1, b = true, l = tolist([""]), t = ["", 1], m = tomap({ a = 1 }), o = { a = "" }, e = toset([""]) }
}
locals {
  u = terraform_data.u.output
}
variable "token" {
  default   = "brief"
  ephemeral = true
}
`;

/** A case is an expression, `{ json }` for one in a .tf.json file, or `{ type, value }` for a variable's default. */
function fileOf(given, id) {
  if (typeof given === "string") return { name: `${id}.tf`, text: `locals {\n${id} = ${given}\n}\n` };
  if ("json" in given) return { name: `${id}.tf.json`, text: `{"locals": {"${id}": ${given.json}}}` };
  return { name: `${id}.tf`, text: `variable "${id}" {\ntype = ${given.type}\ndefault = ${given.value}\n}\n` };
}

const numberText = (n) => (isInteger(n) ? String(toBigInt(n)) : numText(n));
const sortedKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

function unknownText({ notNull, prefix, min, max }, type) {
  const lowest = type === "number" ? -Infinity : 0;
  return `(unknown${notNull ? " not null" : ""}${prefix ? ` starting ${prefix}` : ""} ${min ?? lowest}..${max < 2 ** 62 ? max : Infinity})`;
}

function ownData(value) {
  if (value.kind === "unknown") return unknownText(value, value.type);
  if (value.kind === "number") return `#${numberText(value.value)}`;
  if (value.entries) return Object.fromEntries([...value.entries].map(([key, item]) => [key, ownData(item)]));
  return value.items?.map(ownData) ?? value.value ?? null;
}

const children = (value) => [...(value.entries ?? value.items?.entries() ?? [])];
const ownSecrets = (value, path = "") =>
  value.marks & SENSITIVE ? [path] : children(value).flatMap(([key, item]) => ownSecrets(item, `${path}/${key}`));
const tofuSecrets = (marks, path = "") =>
  marks === true ? [path] : Object.entries(marks ?? {}).flatMap(([key, inner]) => tofuSecrets(inner, `${path}/${key}`));
const dataAt = (data, path) =>
  path
    .split("/")
    .slice(1)
    .reduce((inner, key) => inner[key], data);

/** Marks on unknowns are left out: Cairn keeps some that `tofu` drops until the value is known. */
function outcome(type, data, marked) {
  const secrets = marked.filter((path) => !/^"\(unknown/.test(JSON.stringify(dataAt(data, path))));
  return JSON.stringify({ type, data, secrets: secrets.sort() }, sortedKeys);
}

/** MessagePack, as untyped data. An extension is `{ extension }`, with its payload read. */
function unpackMessage(bytes) {
  let at = 0;
  const take = (size) => {
    at += size;
    return bytes.subarray(at - size, at);
  };
  const unsigned = (size) => take(size).readUIntBE(0, size);
  const array = (size) => Array.from({ length: size }, read);
  const map = (size) => new Map(Array.from({ length: size }, () => array(2)));
  const extension = (size) => ({ extension: unsigned(1) === 12 ? unpackMessage(take(size)) : take(size) && new Map() });
  function read() {
    const tag = unsigned(1);
    if (tag < 0x80 || tag >= 0xe0) return BigInt.asIntN(8, BigInt(tag));
    if (tag < 0xc0) return tag < 0x90 ? map(tag & 15) : tag < 0xa0 ? array(tag & 15) : take(tag & 31).toString();
    if (tag < 0xc4) return tag === 0xc0 ? null : tag === 0xc3;
    if (tag < 0xc7) return take(unsigned(1 << (tag - 0xc4))).toString();
    if (tag < 0xca) return extension(unsigned(1 << (tag - 0xc7)));
    if (tag === 0xcb) return take(8).readDoubleBE();
    if (tag < 0xd0) return BigInt(`0x${take(1 << (tag - 0xcc)).toString("hex")}`);
    if (tag < 0xd4) return BigInt.asIntN(8 << (tag - 0xd0), BigInt(`0x${take(1 << (tag - 0xd0)).toString("hex")}`));
    if (tag < 0xd9) return extension(1 << (tag - 0xd4));
    if (tag < 0xdc) return take(unsigned(1 << (tag - 0xd9))).toString();
    return tag < 0xde ? array(unsigned(2 << (tag - 0xdc))) : map(unsigned(2 << (tag - 0xde)));
  }
  return read();
}

function tofuData(raw, type) {
  if (raw?.extension) {
    const [nullness, prefix, low, high, shortest, longest] = [1n, 2n, 3n, 4n, 5n, 6n].map((key) =>
      raw.extension.get(key),
    );
    const [min, max] = [low?.[0] ?? shortest, high?.[0] ?? longest].map((bound) =>
      bound === undefined ? bound : Number(bound),
    );
    return unknownText({ notNull: nullness === false, prefix, min, max }, type);
  }
  if (raw === null || type === "string" || type === "bool") return raw;
  if (type === "dynamic") return tofuData(raw[1], JSON.parse(raw[0]));
  if (type === "number")
    return `#${numberText(typeof raw === "number" && !Number.isInteger(raw) ? fromJsNumber(raw) : parseNum(String(typeof raw === "number" ? BigInt(raw) : raw)))}`;
  const inner = (key) => (type[0] === "object" || type[0] === "tuple" ? type[1][key] : type[1]);
  if (raw instanceof Map) return Object.fromEntries([...raw].map(([key, item]) => [key, tofuData(item, inner(key))]));
  return raw.map((item, index) => tofuData(item, inner(index)));
}

/** The last field of each number, one inside the other, in a protocol buffer. */
function nestedField(bytes, [wanted, ...rest]) {
  if (wanted === undefined) return bytes;
  let found = new Uint8Array();
  for (const reader = Reader.create(bytes); reader.pos < reader.len; ) {
    const tag = reader.uint32();
    if (tag >>> 3 === wanted) found = reader.bytes();
    else reader.skipType(tag & 7);
  }
  return nestedField(found, rest);
}

/** The outcome of each case: its description, or "fails". Those that fail are taken out until the rest can be planned. */
export async function tofuOutcomes(dir, cases) {
  const run = (...args) =>
    Bun.spawn([tool("tofu"), ...args], {
      cwd: dir,
      env: { HOME: dir, CHECKPOINT_DISABLE: "1", GOGC: "400" },
      stderr: "ignore",
    }).stdout.text();
  const left = new Map(cases.map((given, index) => [`e${index}`, given]));
  for (const [id, given] of left) writeFileSync(join(dir, fileOf(given, id).name), fileOf(given, id).text);
  for (;;) {
    const all = [...left].map(([id, given]) => `${id} = ${given.type ? "var" : "local"}.${id}\n`).join("");
    writeFileSync(
      join(dir, "main.tf"),
      `${PRELUDE}resource "terraform_data" "all" {\ninput = {\n${all}}\n}\noutput "all" {\nvalue = terraform_data.all.input\nsensitive = true\n}\n`,
    );
    const lines = (await run("plan", "-json", "-out=plan.zip")).trim().split("\n");
    const errors = lines
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line).diagnostic)
      .filter((found) => found?.severity === "error");
    if (errors.length === 0) break;
    const failed = new Set(errors.map(({ range }) => range?.filename).filter((name) => /^e\d+\./.test(name)));
    if (failed.size === 0) throw new Error(`tofu failed outside the cases: ${JSON.stringify(errors[0])}`);
    for (const name of failed) {
      left.delete(name.split(".")[0]);
      rmSync(join(dir, name));
    }
  }
  await unpack(join(dir, "plan.zip"), join(dir, "plan"), "the plan");
  const [typeText, values] = unpackMessage(
    Buffer.from(nestedField(readFileSync(join(dir, "plan/tfplan")), [4, 2, 2, 1])),
  );
  const [, types] = JSON.parse(typeText);
  const shown = JSON.parse(await run("show", "-json", "plan.zip"));
  const secrets = shown.resource_changes.find(({ name }) => name === "all").change.after_sensitive.input;
  return cases.map((_, index) => {
    const id = `e${index}`;
    return left.has(id) ? outcome(types[id], tofuData(values.get(id), types[id]), tofuSecrets(secrets[id])) : "fails";
  });
}

function ownValue(given, scope) {
  const [block] = bodyContent(parseFile(fileOf(given, "e")), () => 0).blocks;
  const { attributes } = bodyContent(block.body);
  if (!given.type) return evaluate(attributes.get("e").expression, scope);
  const { expression } = attributes.get("default");
  const constraint = parseConstraint(attributes.get("type").expression);
  return located(expression.range, "", () => applyConstraint(evaluateConstant(expression), constraint));
}

export function ownOutcome(given, scope) {
  try {
    const value = ownValue(given, scope);
    return deepMarks(value) & EPHEMERAL ? "ephemeral" : outcome(value.type, ownData(value), ownSecrets(value));
  } catch (error) {
    if (error instanceof HclError) return "fails";
    throw new Error(`Cairn crashed on ${JSON.stringify(given)}`, { cause: error });
  }
}
