const pulumi = require("@pulumi/pulumi");
const { Thing } = require("./kit.cjs")("outputs");

const a = new Thing("a", { list: [1, { deep: "x" }], none: null });
const b = new Thing("b", { hidden: pulumi.secret("s"), partly: { open: 1, shut: pulumi.secret(2) } });
const mixed = pulumi.output({ known: a.list, later: b.made });

new Thing("lifted", {
  item: a.list[1].deep,
  length: a.list.length,
  missing: a.list[7].nothing.there,
  throughNull: a.none.x,
  character: pulumi.output("abc")[1],
  knownPart: mixed.known,
  unknownPart: mixed.later,
  besideSecret: b.partly.open,
});
new Thing("applied", {
  promise: a.made.apply(async (made) => `${made}!`),
  inner: a.list.apply(() => b.made),
  innerSecret: a.list.apply(() => pulumi.secret("inner")),
  promisedOutput: a.list.apply(async () => b.hidden),
  outputsInside: a.list.apply(() => ({ nested: [b.made, Promise.resolve(1)] })),
  nothing: a.list.apply(() => undefined),
  secretNothing: pulumi.secret(undefined),
  opened: pulumi.unsecret(b.hidden),
  unknownSecret: pulumi.secret(a.made),
});
new Thing("combined", {
  tuple: pulumi.all([a.id, 1, Promise.resolve(b.urn)]),
  record: pulumi.all({ x: a.list, y: b.hidden }),
  empty: pulumi.all([]),
  text: pulumi.interpolate`${a.id}/${null}/${undefined}/${[1, 2]}/${b.hidden}`,
  joined: pulumi.concat("x", a.made, 3, null),
  json: pulumi.jsonStringify({ at: a.list, s: b.hidden }, undefined, 1),
  parsed: pulumi.jsonParse(pulumi.output('{"k":[1]}')).k,
  promisedDeep: pulumi.output(Promise.resolve({ at: [Promise.resolve(a.made)] })),
  byKey: pulumi.iterable.toObject([a, b], (thing) => [thing.urn, thing.made]),
  grouped: pulumi.iterable.groupBy([1, 2, 3], (n) => [`r${n % 2}`, n]),
});
a.made.apply((made) => b.id.apply(async () => new Thing(`inside-${made}`, {})));

module.exports = {
  id: a.id,
  hidden: b.hidden,
  partly: b.partly,
  nested: { list: [a.made, Promise.resolve("p")], flag: false, gone: undefined },
  secrecy: Promise.all([pulumi.isSecret(b.hidden.length), pulumi.isSecret(a.made)]),
};
