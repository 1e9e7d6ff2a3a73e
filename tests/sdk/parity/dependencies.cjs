const pulumi = require("@pulumi/pulumi");
const { Thing, Group } = require("./kit.cjs")("dependencies");

const outer = new Group("outer");
const inner = new Group("inner", { parent: outer }, "demo:index:Inner");
const first = new Thing("first", {}, { parent: outer });
const second = new Thing("second", { of: first.id }, { parent: inner });
const belowCustom = new Thing("belowCustom", {}, { parent: first });
const other = new Thing("other", {});

class Slow extends pulumi.ComponentResource {
  constructor() {
    super("demo:index:Slow", "dependencies.slow", {});
  }

  async initialize() {
    await new Promise((resolve) => setTimeout(resolve, 20));
    new Thing("late", {}, { parent: this });
  }
}

new Thing("onComponent", {}, { dependsOn: outer });
new Thing("onEmptyComponent", {}, { dependsOn: [new Group("empty")] });
new Thing("onAsyncComponent", {}, { dependsOn: [new Slow()] });
new Thing("onComponentUrn", { of: inner.urn });
new Thing("onPromises", {}, { dependsOn: Promise.resolve([second, Promise.resolve(belowCustom)]) });
new Thing("onOutput", {}, { dependsOn: other.urn.apply(() => [first]) });
new Thing("onUnknownOutput", {}, { dependsOn: other.made.apply(() => [first]) });
const lone = new Group("lone");
new Thing("onOwnParent", {}, { parent: lone, dependsOn: lone });
new Group("componentOnThing", { dependsOn: other });
new Thing("perProperty", { one: first.id, both: [first.id, { at: other.made }], none: 1 }, { dependsOn: [second] });
