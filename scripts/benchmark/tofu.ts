import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SDK_LOGS_OFF } from "../../lib/terraform/plugin.ts";
import { type Command, outputOf } from "./measure.ts";
import { expectCount, type Side } from "./row.ts";
import { BASE_ENV, PLUGINS, tool, writeFiles } from "./workbench.ts";

export interface TofuWork {
  /** The name of the one provider that `hcl` uses. */
  provider: string;
  hcl: string;
  /** Other files, such as those of its modules. */
  files?: Record<string, string>;
  objects: number;
  env?: Record<string, string>;
}

/** What a user who knows where OpenTofu's time goes would set. */
export const TUNING = { env: { ...SDK_LOGS_OFF, GOGC: "400" }, flags: ["-parallelism=64"] };

export function tofuSide(work: TofuWork, tuned: boolean, targets?: Side["targets"]): Side {
  const { provider, hcl, objects } = work;
  return {
    name: tuned ? "OpenTofu, tuned" : "OpenTofu",
    targets,
    async prepare(dir) {
      const env = { ...BASE_ENV, ...work.env, ...(tuned && TUNING.env), TF_CLI_CONFIG_FILE: join(dir, "tofu.rc") };
      const tofu = (...args: string[]): Command => ({
        argv: [tool("tofu"), ...args, "-input=false", "-no-color"],
        cwd: dir,
        env,
      });
      const flags = tuned ? TUNING.flags : [];
      const required = `${provider} = { source = "registry.terraform.io/hashicorp/${provider}" }`;
      writeFiles(dir, {
        ...work.files,
        "main.tf": `terraform {\n required_providers {\n ${required}\n }\n}\n${hcl}\n`,
        "tofu.rc": `provider_installation {\n filesystem_mirror { path = ${JSON.stringify(PLUGINS)} }\n}\n`,
      });
      await outputOf(tofu("init"));
      const recorded = (expected: number): void => {
        const state: { resources: { instances: unknown[] }[] } = JSON.parse(
          readFileSync(join(dir, "terraform.tfstate"), "utf8"),
        );
        expectCount("objects are recorded", state.resources.flatMap(({ instances }) => instances).length, expected);
      };
      return {
        create: { command: tofu("apply", "-auto-approve", ...flags), check: () => recorded(objects) },
        plan: {
          command: tofu("plan", "-detailed-exitcode", ...flags),
          check: ({ stdout }) => expectCount("objects were read", stdout.split("Refreshing state").length - 1, objects),
        },
        destroy: { command: tofu("destroy", "-auto-approve", ...flags), check: () => recorded(0) },
      };
    },
  };
}
