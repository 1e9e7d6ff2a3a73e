const pulumi = require("@pulumi/pulumi");
const { Thing, Group, Provider } = require("./kit.cjs")("providers");

const [east, west, other] = [new Provider("east"), new Provider("west"), new Provider("other", "other")];
const listed = new Group("listed", { providers: [east, other] });
const mapped = new Group("mapped", { parent: listed, providers: { demo: west } });
const single = new Group("single", { provider: west });
const direct = new Thing("direct", {}, { provider: east });

new Thing("default", {});
new Thing("fromList", {}, { parent: listed });
new Thing("fromNearest", {}, { parent: mapped });
new Thing("fromAbove", {}, { parent: mapped }, "other:index:Thing");
new Thing("unserved", {}, { parent: mapped }, "third:index:Thing");
new Thing("fromSingle", {}, { parent: single });
new Thing("fromCustomParent", {}, { parent: direct });
new Thing("overridden", {}, { parent: listed, provider: west });
new Thing("versioned", {}, { version: "1.2.3", pluginDownloadURL: "file:///plugins" });

module.exports = {
  explicit: pulumi.runtime.invoke("demo:index:explicit", { n: Promise.resolve(1) }, { provider: west }),
  inherited: pulumi.runtime.invoke("demo:index:inherited", {}, { parent: listed, version: "2.0.0" }),
  found: [mapped.getProvider("other:a:B") === other, mapped.getProvider("other") === undefined],
};
