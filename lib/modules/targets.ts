/** What a reference names, worked out from its text and the module's blocks alone. */
import type { ModuleTree } from "../blocks/tree.ts";
import { fail } from "../hcl/source.ts";
import type { Reference } from "../hcl/syntax.ts";
import { didYouMean } from "../model/suggest.ts";

/** `used` is how many steps of the reference name it. */
export type Target =
  /** A node of the module: `var.x`, `local.x`, a resource's key, `module.x`, or one output as `module.x/name`. */
  | { kind: "node"; key: string; used: number }
  /** `path.module`, `count.index`, `self` and the like, which wait for nothing. */
  | { kind: "context"; key: string; used: number };

const CONTEXT: Record<string, string[]> = {
  path: ["module", "root", "cwd"],
  terraform: ["workspace", "applying"],
  tofu: ["workspace", "applying"],
  count: ["index"],
  each: ["key", "value"],
};

/** @throws an `HclError` if the module declares no such thing. */
export function targetOf({ module, children }: ModuleTree, { root, steps, range }: Reference): Target {
  const nameAt = (index: number): string => {
    const step = steps[index];
    if (step?.kind === "attribute") return step.name;
    if (step?.key.kind === "string" && index === 0 && (root === "var" || root === "local")) return step.key.value;
    fail(range, `a name must follow "${root}" here`, `Write it like ${root}.NAME, or put text in quotes.`);
  };
  const declared = (what: string, name: string, known: ReadonlyMap<string, unknown>): void => {
    if (!known.has(name)) fail(range, `there is no ${what} "${name}"`, didYouMean(name, known.keys()));
  };
  if (root === "self") return { kind: "context", key: root, used: 0 };
  const name = nameAt(0);
  const context = Object.hasOwn(CONTEXT, root) ? CONTEXT[root] : undefined;
  if (context) {
    if (!context.includes(name)) fail(range, `"${root}" has only ${context.join(", ")}`);
    return { kind: "context", key: `${root === "tofu" ? "terraform" : root}.${name}`, used: 1 };
  }
  if (root === "var" || root === "local") {
    declared(root === "var" ? "variable" : "local", name, root === "var" ? module.variables : module.locals);
    return { kind: "node", key: `${root}.${name}`, used: 1 };
  }
  if (root === "module") {
    declared("module", name, module.calls);
    const repeated = ["count", "for_each"].includes(module.calls.get(name)?.repetition?.kind ?? "");
    const output = repeated && steps[1]?.kind !== "index" ? undefined : steps[repeated ? 2 : 1];
    if (output?.kind !== "attribute") return { kind: "node", key: `module.${name}`, used: 1 };
    declared(`output of module.${name} named`, output.name, children.get(name)?.module.outputs ?? new Map());
    return { kind: "node", key: `module.${name}/${output.name}`, used: 1 };
  }
  const prefixed = root === "data" || root === "ephemeral" || root === "resource";
  const key = [...(root === "resource" ? [] : [root]), name, ...(prefixed ? [nameAt(1)] : [])].join(".");
  declared("resource", key, module.resources);
  return { kind: "node", key, used: prefixed ? 2 : 1 };
}
