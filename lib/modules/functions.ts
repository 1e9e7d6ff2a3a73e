import { plainFunctions } from "../hcl/api.ts";
import { currentStore } from "../sdk/store.ts";
import { ModuleFiles } from "./files.ts";

/** The exports of `cairn/hcl`. Relative paths start at the project's directory. */
export function hclExports(): object {
  return plainFunctions(new ModuleFiles(currentStore(), new Date()));
}
