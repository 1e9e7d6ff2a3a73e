import { chmodSync } from "node:fs";
import { dirname } from "node:path";
import { tool } from "./tools.ts";

/** conda-forge's Pulumi has no language host, so the program is served to it as the Automation API would. */
const HOST = `const grpc = require("@grpc/grpc-js");
const { LanguageServer } = require("@pulumi/pulumi/automation/server");
const { LanguageRuntimeService } = require("@pulumi/pulumi/proto/language_grpc_pb");
const server = new grpc.Server();
server.addService(LanguageRuntimeService, new LanguageServer(require("./index.js")));
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  const args = [...process.argv.slice(2), "--client=127.0.0.1:" + port];
  require("node:child_process").spawn("pulumi", args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1));
});`;

/** The environment of a project that has `node` on its PATH. */
export const withNode = { PATH: `${dirname(tool("node"))}:/usr/bin:/bin` };

/** The files that make a test project a Pulumi project. */
export const pulumiFiles = (runtime = "nodejs") => ({
  "cairn.yaml": null,
  "Pulumi.yaml": `name: test\nruntime: ${runtime}\n`,
  "package.json": "{}",
});

/** Puts a script on the project's PATH as a Pulumi plugin, and `node` and `pulumi` with it. */
export function addPlugin(project, name, script) {
  project.write({ [`bin/pulumi-resource-${name}`]: script });
  chmodSync(project.path(`bin/pulumi-resource-${name}`), 0o755);
  project.env.PATH = [project.path("bin"), dirname(tool("node")), project.env.PATH].join(":");
}

/** Sets a project up for Pulumi, offline. `pulumi` runs it without a program, and `hosted` with `index.js`. */
export function withPulumi(project) {
  project.write({ "host.js": HOST });
  Object.assign(project.env, {
    PULUMI_BACKEND_URL: `file://${project.home}`,
    PULUMI_CONFIG_PASSPHRASE: "correct horse",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
  });
  return {
    pulumi: (args, options) => project.ok(args, { command: [tool("pulumi")], ...options }),
    hosted: (args, options) => project.ok(args, { command: [tool("node"), "host.js"], ...options }),
  };
}
