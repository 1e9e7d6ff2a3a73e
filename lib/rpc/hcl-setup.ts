import type { ModulePackages } from "../model/module-key.ts";
import type { PropertyMap } from "../model/value.ts";

/** What a program needs to run Terraform's language. A project with none has no setup, and loads none of that code. */
export interface HclSetup {
  /** Set when the program is a directory of `.tf` files. */
  root?: RootSetup;
  /** What a program can import from `cairn/modules/`. */
  modules: Record<string, { source: string; version?: string }>;
  packages: ModulePackages;
  /** The project's name for each provider, by its source. */
  providers: Record<string, string>;
  /** The value of `terraform.workspace`. */
  workspace: string;
  /** In milliseconds. It is the same in a plan and its apply. */
  planTime: number;
}

export interface RootSetup {
  directory: string;
  /** The stack's config, by bare key: text as it was typed, a list or a map. */
  config: PropertyMap;
  /** The keys that `-c` set, which outrank the files. */
  overridden: string[];
  /** Those of `--var-file`, in order. */
  varFiles: { name: string; text: string }[];
}
