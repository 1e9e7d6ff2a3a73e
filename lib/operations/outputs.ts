import { CairnError } from "../model/errors.ts";
import type { StackState } from "../model/resource.ts";
import { didYouMean } from "../model/suggest.ts";
import { STACK_TYPE } from "../model/urn.ts";
import { containsSecret, type PropertyMap } from "../model/value.ts";
import type { StackContext } from "../state/context.ts";
import { readStack } from "../state/open-stack.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

/** The stack's outputs, with secrets marked. Unless they are to be `opened`, each is the mask and no key is needed. */
export async function stackOutputs(options: CommonOptions, secrets: "opened" | "masked"): Promise<PropertyMap> {
  await using workspace = await openWorkspace(options);
  return await outputsAt(stackContext(workspace), secrets);
}

/**
 * The outputs of another stack in the same backend, named `STACK`, `PROJECT/STACK` or `ORGANIZATION/PROJECT/STACK`.
 * Its key is needed only if one of them is secret.
 * @throws `no_stack`, and the errors of a missing or wrong key.
 */
export async function readStackOutputs(workspace: Workspace, name: string): Promise<PropertyMap> {
  const { backend, options } = workspace;
  const parts = name.normalize().split("/");
  const stack = parts.at(-1) ?? "";
  const own = workspace.project.name;
  // Pulumi reads two parts as an organization and a stack of the same project.
  const mayBeOwn = parts.length === 2 && (workspace.project.flavor === "pulumi" || parts[0] === "organization");
  const projects = [parts.at(-2) ?? own, ...(mayBeOwn ? [own] : [])];
  for (const project of parts.length > 3 || parts.includes("") ? [] : projects) {
    const context = stackContext(workspace, { project, stack });
    if (!(await context.store.exists())) continue;
    const outputs = await outputsAt(context, "opened");
    options.secrets.learn(outputs);
    return outputs;
  }
  const near = didYouMean(stack, await backend.stacks(projects[0] || own));
  throw new CairnError({
    code: "no_stack",
    message: `there is no stack ${JSON.stringify(name)} in ${backend.label}`,
    hint: near ?? "Name it as STACK or PROJECT/STACK. Both projects must use the same backend.",
  });
}

async function outputsAt(context: StackContext, secrets: "opened" | "masked"): Promise<PropertyMap> {
  const masked = rootOutputs((await readStack(context, "masked")).state);
  if (secrets === "masked" || !containsSecret(masked)) return masked;
  return rootOutputs((await readStack({ ...context, warn() {} }, "opened")).state);
}

function rootOutputs({ resources }: StackState): PropertyMap {
  return resources.find((resource) => resource.type === STACK_TYPE && !resource.retired)?.outputs ?? {};
}
