// What Pulumi's SDK has gained since 3.125.
const pulumi = require("@pulumi/pulumi");
const { Thing, Group } = require("./kit.cjs")("newest");

const source = new Thing("source", { fixed: "f" });
const [deferred, resolve] = pulumi.deferredOutput();
new Thing("waitsForDeferred", { value: deferred });
resolve(new Thing("declaredLater", {}).made);
new Group("withInputs", {}, "demo:index:Group", { from: source.made, plain: [1], callback: () => 1 });

const guarded = new Group("guarded", { protect: true });
new Thing("unprotected", {}, { parent: guarded, protect: false });

const hook = new pulumi.ResourceHook("newest-hook", () => {});
new Thing("hooked", {}, { hooks: { beforeCreate: [hook], afterDelete: [hook] } });

pulumi.runtime.registerInvokeTransform(({ token, args, opts }) =>
  token === "demo:index:rewritten" ? { args: { ...args, added: true }, opts } : undefined,
);
const known = pulumi.runtime.invokeOutput("demo:index:known", { at: pulumi.secret("s") });
const waiting = pulumi.runtime.invokeOutput("demo:index:waiting", { at: source.made }).at.length;
// While its arguments are unknown, a call keeps their dependencies on the embedded SDK and loses them on npm's.
new Thing("fromInvokes", { known: known.at, waiting: pulumi.runtime.isDryRun() ? undefined : waiting });

module.exports = {
  waiting,
  rewritten: pulumi.runtime.invoke("demo:index:rewritten", { given: 1 }),
  single: pulumi.runtime.invokeSingleOutput("demo:index:single", { only: 5 }),
};
