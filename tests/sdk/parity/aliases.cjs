const pulumi = require("@pulumi/pulumi");
const { Thing, Group } = require("./kit.cjs")("aliases");

const group = new Group("group", { aliases: [{ name: "before" }, { type: "demo:old:Group" }] });
const elsewhere = new Group("elsewhere");
const aliases = [
  "urn:pulumi:dev::test::demo:index:Thing::plain",
  { name: "renamed" },
  { name: Promise.resolve("promised"), type: pulumi.output("demo:old:Thing") },
  { parent: elsewhere },
  { parent: elsewhere.urn },
  { parent: pulumi.rootStackResource },
  { stack: "prod", project: "former" },
  pulumi.output({ name: "wrapped" }),
  pulumi.createUrn("made", "demo:index:Thing", elsewhere),
];
new Thing("top", {}, { aliases });
new Thing("child", {}, { parent: group, aliases });
new Thing("a::b$c", {}, { parent: group });

module.exports = {
  urns: [
    pulumi.createUrn("n", "t"),
    pulumi.createUrn("n", "t", group),
    pulumi.createUrn("n", "t", undefined, "p", "s"),
    pulumi.createUrn("n", "t", "urn:pulumi:s::p::pulumi:pulumi:Stack::p-s"),
  ],
};
