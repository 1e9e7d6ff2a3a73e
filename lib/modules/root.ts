/** A directory of `.tf` files as a program. */
import { TreeLoader } from "../blocks/tree.ts";
import { type PropertyMap, setKey, type Value } from "../model/value.ts";
import type { HclSetup, RootSetup } from "../rpc/hcl-setup.ts";
import type { PackageSpec } from "../rpc/program-messages.ts";
import { urnOf } from "../sdk/dependencies.ts";
import { declareStack } from "../sdk/stack.ts";
import { currentStore } from "../sdk/store.ts";
import { rootVariables } from "./root-variables.ts";
import type { Outside } from "./run.ts";
import { Schemas } from "./schemas.ts";
import { checkedTree, startTop } from "./start.ts";
import { toPlain } from "./to-provider.ts";

/** Declares the stack, all that the root module does, and its outputs. */
export async function runRoot(setup: HclSetup, root: RootSetup, packages: Record<string, PackageSpec>): Promise<void> {
  const store = currentStore();
  const stack = declareStack();
  const schemas = new Schemas(setup.providers, packages);
  const top = checkedTree(new TreeLoader(setup.packages).loadRoot(root.directory), schemas, true);
  const { variables, outputs: declared } = top.tree.module;
  const { values, warnings } = rootVariables(variables, root, store.options.rootDirectory);
  const outside: Outside = {
    urn: await urnOf(stack),
    prefix: "",
    async variable({ name }) {
      const value = values.get(name);
      return value && { value, needs: [] };
    },
    provider: async () => undefined,
  };
  const instance = await startTop({ store, setup, schemas, top, outside }, []);
  const { run } = instance;
  if (store.options.dryRun) for (const warning of warnings) void run.monitor.log({ severity: "warning", ...warning });
  // Variables whose validations refer to nothing else are checked first, so a bad one stops the run before it declares.
  const plain = [...variables.keys()].filter((name) => top.nodes.get(`var.${name}`)?.uses.length === 1);
  await Promise.allSettled(plain.map((name) => instance.get(`var.${name}`)));
  run.throwFaults();
  await instance.finish().catch((error) => run.failure(error));
  const outputs: PropertyMap = {};
  const native: PropertyMap = {};
  for (const { name, sensitive } of declared.values()) {
    const { value } = await instance.get(`output.${name}`);
    if (value.kind === "null") continue;
    setKey(outputs, name, toPlain(value));
    setKey(native, name, { type: value.type as Value, sensitive });
  }
  await run.monitor.registerResourceOutputs({ urn: outside.urn, outputs, native });
}
