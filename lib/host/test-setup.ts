/** What `cairn test` runs before each test file, in Bun's test runner. */
import type { PackageSpec } from "../rpc/program-messages.ts";
import { resetStore } from "../sdk/store.ts";
import { serveModules } from "./modules.ts";

export interface TestSettings {
  project: string;
  stack: string;
  rootDirectory: string;
  config: Record<string, string>;
  secretConfigKeys: string[];
  packages: Record<string, PackageSpec>;
}

export const url: string = import.meta.url;

export function setUpTests({ packages, ...settings }: TestSettings): void {
  // A `cairn` that a test starts is to be an ordinary one.
  delete process.env.BUN_BE_BUN;
  const config = { ...settings.config, ...JSON.parse(process.env.PULUMI_CONFIG || "{}") };
  resetStore({ ...settings, config, testModeEnabled: true });
  serveModules(packages);
}
