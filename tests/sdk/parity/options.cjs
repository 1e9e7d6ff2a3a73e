const pulumi = require("@pulumi/pulumi");
const { Thing, Group } = require("./kit.cjs")("options");

const anchor = new Thing("anchor", {});
new Thing(
  "all",
  { x: 1 },
  {
    protect: true,
    retainOnDelete: true,
    deletedWith: anchor,
    deleteBeforeReplace: true,
    ignoreChanges: ["tags.a", "rules[*].port"],
    replaceOnChanges: ["x"],
    additionalSecretOutputs: ["made"],
    customTimeouts: { create: "1h30m", delete: "45s" },
    import: "existing",
  },
);
new Thing("createFirst", {}, { deleteBeforeReplace: false });
const guarded = new Group("guarded", { protect: true });
new Thing("inheritsProtection", {}, { parent: guarded });
const read = new Thing("read", { hint: anchor.urn }, { id: "object-1", parent: guarded });
new Thing(
  "merged",
  {},
  pulumi.mergeOptions(
    { dependsOn: anchor, ignoreChanges: ["a"], protect: true },
    { dependsOn: Promise.resolve(read), ignoreChanges: ["b"] },
  ),
);

const tag =
  (label) =>
  ({ type, props, opts }) =>
    type === "demo:index:Thing" ? { props: { ...props, trail: [...(props.trail ?? []), label] }, opts } : undefined;
const rewritten = new Group("rewritten", {
  transformations: [tag("parent's transformation")],
  transforms: [tag("parent's transform")],
});
new Thing(
  "rewrittenChild",
  { hidden: pulumi.secret("s"), from: anchor.made },
  {
    parent: rewritten,
    transformations: [tag("own transformation")],
    transforms: [
      tag("own transform"),
      async ({ props, opts }) => ({ props, opts: { ...opts, ignoreChanges: ["trail"] } }),
    ],
  },
);

const reference = new pulumi.StackReference("options.reference", { name: "org/other/prod" });
module.exports = {
  read: [read.id, read.made],
  open: reference.getOutput("open"),
  shut: reference.requireOutput("shut"),
  missing: reference.getOutput("missing").apply((value) => value === undefined),
  details: reference.getOutputDetails("open"),
};
