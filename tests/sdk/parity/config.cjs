const pulumi = require("@pulumi/pulumi");

const config = new pulumi.Config();
const refused = (read) => {
  try {
    return read();
  } catch (error) {
    return pulumi.RunError.isInstance(error) ? "refused" : `${error}`;
  }
};

module.exports = {
  names: [pulumi.getProject(), pulumi.getStack(), pulumi.getOrganization(), pulumi.runtime.isDryRun(), config.name],
  values: [config.require("text"), config.getNumber("padded"), config.getBoolean("flag"), config.getObject("object")],
  empty: config.require("empty"),
  absent: [config.get("no"), config.getNumber("no"), config.getSecret("no"), config.getObject("no")].map(String),
  otherNamespace: [new pulumi.Config("demo").get("region"), new pulumi.Config("demo:config").get("zone")],
  secret: config.requireSecret("token"),
  secretNumber: config.requireSecretNumber("padded"),
  secretObject: config.requireSecretObject("object").k,
  secretReadPlainly: config.get("token").length,
  checks: [
    () => config.require("no"),
    () => config.getBoolean("text"),
    () => config.getNumber("text"),
    () => config.getNumber("suffixed"),
    () => config.getObject("text"),
    () => config.getNumber("padded", { min: 8 }),
    () => config.getNumber("padded", { min: 7, max: 7 }),
    () => config.get("text", { allowedValues: ["a"] }),
    () => config.get("text", { minLength: 6 }),
    () => config.get("text", { maxLength: 5, pattern: "^h" }),
    () => config.get("text", { pattern: /^x/ }),
  ].map(refused),
};
