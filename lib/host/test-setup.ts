/** What `cairn test` runs before each test file, in Bun's test runner. */
import type { HclSetup } from "../rpc/hcl-setup.ts";
import type { PackageSpec } from "../rpc/program-messages.ts";
import { resetStore } from "../sdk/store.ts";
import { projectModules, serveModules } from "./modules.ts";

export interface TestSettings {
  project: string;
  stack: string;
  rootDirectory: string;
  config: Record<string, string>;
  secretConfigKeys: string[];
  hcl?: HclSetup;
  packages: Record<string, PackageSpec>;
}

export const url: string = import.meta.url;

export async function setUpTests({ packages, hcl, ...settings }: TestSettings): Promise<void> {
  // A `cairn` that a test starts is to be an ordinary one.
  delete process.env.BUN_BE_BUN;
  const config = { ...settings.config, ...JSON.parse(process.env.PULUMI_CONFIG || "{}") };
  resetStore({ ...settings, config, testModeEnabled: true });
  serveModules(packages, await projectModules({ hcl, packages }));
}
