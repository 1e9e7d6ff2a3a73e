import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Command, outputOf } from "./measure.ts";
import { expectCount, type Side } from "./row.ts";
import { BASE_ENV, PULUMI_MODULES, tool, writeFiles } from "./workbench.ts";

/** The provider of `IDLE_PROVIDER`, written for Pulumi. */
const PLUGIN = `#!/usr/bin/env node
require("@pulumi/pulumi").provider.main({
  version: "1.0.0",
  create: async (urn, inputs) => ({ id: String(inputs.n), outs: inputs }),
  read: async (id, urn, props) => ({ id, props }),
  update: async (id, urn, olds, news) => ({ outs: news }),
  delete: async () => {},
}, process.argv.slice(2));
`;

/**
 * conda-forge's Pulumi has no language host. This stands in for it, as the Automation API does, but runs the one
 * command alone, without the further ones that the API adds to each call.
 */
const host = (objects: number): string => `
const pulumi = require("@pulumi/pulumi");
const grpc = require("@grpc/grpc-js");
const { LanguageServer } = require("@pulumi/pulumi/automation/server");
const { LanguageRuntimeService } = require("@pulumi/pulumi/proto/language_grpc_pb");

const server = new grpc.Server();
server.addService(LanguageRuntimeService, new LanguageServer(async () => {
  for (let n = 0; n < ${objects}; n++) new pulumi.CustomResource("idle:index:Thing", "r" + n, { n });
}));
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  const args = [...process.argv.slice(2), "--client=127.0.0.1:" + port];
  require("node:child_process").spawn("pulumi", args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1));
});
`;

/** Pulumi with a local backend. It does less than Cairn: no plan before `up`, and no refresh. */
export function pulumiSide(objects: number, targets: Side["targets"]): Side {
  return {
    name: "Pulumi",
    targets,
    async prepare(dir) {
      const env = {
        ...BASE_ENV,
        PATH: [join(dir, "bin"), dirname(tool("node")), BASE_ENV.PATH].join(":"),
        PULUMI_BACKEND_URL: `file://${dir}`,
        PULUMI_CONFIG_PASSPHRASE: "benchmark",
      };
      const pulumi = (...args: string[]): Command => ({ argv: [tool("pulumi"), ...args], cwd: dir, env });
      const hosted = (...args: string[]): Command => ({ argv: [tool("node"), "host.js", ...args], cwd: dir, env });
      writeFiles(dir, {
        "Pulumi.yaml": "name: bench\nruntime: nodejs\n",
        "bin/pulumi-resource-idle": PLUGIN,
        "host.js": host(objects),
      });
      symlinkSync(PULUMI_MODULES, join(dir, "node_modules"));
      await outputOf(pulumi("stack", "init", "dev"));
      return {
        create: {
          command: hosted("up", "--yes", "--skip-preview"),
          async check() {
            const exported: { deployment: { resources: { type: string }[] } } = JSON.parse(
              await outputOf(pulumi("stack", "export")),
            );
            const made = exported.deployment.resources.filter(({ type }) => type === "idle:index:Thing");
            expectCount("objects are recorded", made.length, objects);
          },
        },
        plan: {
          command: hosted("preview", "--expect-no-changes"),
          // Pulumi counts the stack too.
          check: ({ stdout }) =>
            expectCount("objects are unchanged", Number(/(\d+) unchanged/.exec(stdout)?.[1]) - 1, objects),
        },
      };
    },
  };
}
