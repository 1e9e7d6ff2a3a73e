const pulumi = require("@pulumi/pulumi");

/** Resource classes whose names start with the program's, so that all programs can share one run. */
module.exports = (program) => ({
  Thing: class extends pulumi.CustomResource {
    constructor(name, inputs, opts, type = "demo:index:Thing") {
      super(type, `${program}.${name}`, { made: undefined, ...inputs }, opts);
    }
  },
  Group: class extends pulumi.ComponentResource {
    constructor(name, opts, type = "demo:index:Group", args = {}) {
      super(type, `${program}.${name}`, args, opts);
    }
  },
  Provider: class extends pulumi.ProviderResource {
    constructor(name, pkg = "demo") {
      super(pkg, `${program}.${name}`, { region: name });
    }
  },
});
