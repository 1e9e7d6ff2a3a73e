const pulumi = require("@pulumi/pulumi");
const { Thing, Group } = require("./kit.cjs")("serialization");

const { StringAsset, FileAsset, AssetArchive, FileArchive } = pulumi.asset;
const target = new Thing("target", {});
const group = new Group("group");
const shared = { same: "object" };
const grown = [1];

class Plain {
  own = 1;
  get computed() {
    return 2;
  }
}

const values = new Thing("values", {
  scalars: [0, -1.5, 1e21, "", "é\u{1F600}\n", true, null, undefined],
  absent: undefined,
  sparse: { gone: undefined, kept: null },
  empty: [{}, [], [[]]],
  twice: [shared, shared],
  instance: new Plain(),
  bytes: Uint8Array.of(7, 8),
  odd: { "": 1, "a.b": 2, constructor: 3, id: 4, urn: 5 },
  id: "not an input",
  urn: "nor this",
  grown,
  secrets: pulumi.secret({ inner: pulumi.secret([1]) }),
  secretItem: [1, pulumi.secret(2)],
});
grown.push(2);

const references = new Thing("references", {
  custom: target,
  component: group,
  inside: pulumi.output({ at: [target] }),
});
const content = new Thing("content", {
  text: new StringAsset("hello"),
  promised: new StringAsset(Promise.resolve("later")),
  file: new FileAsset("data/one.txt"),
  directory: new FileArchive("data"),
  archive: new AssetArchive({ "a.txt": new StringAsset("a"), sub: new FileArchive("data") }),
  throughOutput: pulumi.output({ asset: new StringAsset("wrapped") }),
});
new Thing("echoed", {
  item: values.secretItem,
  custom: references.custom,
  text: content.text,
  archive: content.archive,
});
