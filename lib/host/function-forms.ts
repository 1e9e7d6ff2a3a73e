import type { Inputs } from "../sdk/input-types.ts";
import { invokeKnown, invokeOutput } from "../sdk/invoke.ts";
import { invokeSync } from "../sdk/invoke-sync.ts";
import type { InvokeOptions } from "../sdk/option-types.ts";

/** Exports a function as `name`, `nameOutput` and `nameSync`. One that is itself named like such a form keeps its name. */
export function exportFunction(exported: Record<string, unknown>, name: string, token: string): void {
  exported[name] = (args?: Inputs, opts?: InvokeOptions) => invokeKnown(token, args, opts);
  exported[`${name}Output`] ??= (args: Inputs = {}, opts?: InvokeOptions) => invokeOutput(token, args, opts);
  exported[`${name}Sync`] ??= (args?: Inputs, opts?: InvokeOptions) => invokeSync(token, args, opts);
}
