import type { Inputs } from "../sdk/input-types.ts";
import { invokeKnown, invokeOutput } from "../sdk/invoke.ts";
import { invokeSync } from "../sdk/invoke-sync.ts";
import type { InvokeOptions } from "../sdk/option-types.ts";

/** Exports a function as `name`, `nameOutput` and `nameSync`. A function really named `nameSync`, say, wins. */
export function exportFunction(exported: Record<string, unknown>, name: string, token: string): void {
  exported[name] = (args?: Inputs, opts?: InvokeOptions) => invokeKnown(token, args, opts);
  exported[`${name}Output`] ??= (args: Inputs = {}, opts?: InvokeOptions) => invokeOutput(token, args, opts);
  exported[`${name}Sync`] ??= (args?: Inputs, opts?: InvokeOptions) => invokeSync(token, args, opts);
}
