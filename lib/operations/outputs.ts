import { CairnError, problemsOf } from "../model/errors.ts";
import { isCopy, maskCopies } from "../model/secret-copies.ts";
import { didYouMean } from "../model/suggest.ts";
import { STACK_TYPE } from "../model/urn.ts";
import {
  containsSecret,
  getKey,
  isSecret,
  MASK,
  mapProperties,
  type PropertyMap,
  secret,
  someValue,
  type Value,
} from "../model/value.ts";
import type { StackContext } from "../state/context.ts";
import { readStack, readToShow } from "../state/open-stack.ts";
import { rootOutputs } from "./root-outputs.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

/**
 * The stack's outputs, with secrets marked. An unmarked output that holds a copy of a secret is stored encrypted too.
 *
 * - `"opened"` decrypts everything.
 * - `"values"` decrypts only if there is such a copy. Otherwise each secret is the mask.
 * - `"listing"` masks the secrets and the copies.
 *
 * With `name`, only that output decides whether the key is needed.
 */
export async function stackOutputs(
  options: CommonOptions,
  form: "opened" | "values" | "listing",
  name?: string,
): Promise<PropertyMap> {
  await using workspace = await openWorkspace(options);
  const context = stackContext(workspace);
  if (form === "listing") {
    const outputs = rootOutputs(await readToShow(context, ({ type }) => type === STACK_TYPE));
    return maskCopies(outputs, options.secrets.strays) as PropertyMap;
  }
  const masked = rootOutputs((await readStack(context, "masked")).state);
  const wanted = name === undefined ? masked : getKey(masked, name);
  return someValue(wanted, form === "opened" ? isSecret : isCopy) ? await openedOutputs(context) : masked;
}

/**
 * The outputs of another stack in the same backend, named `STACK`, `PROJECT/STACK` or `ORGANIZATION/PROJECT/STACK`.
 * All that is encrypted there is a secret here. With `"withheld"` it needs no key, and each output that holds anything
 * encrypted reads as the mask, in plain text.
 * @throws `no_stack`, and the errors of a missing or wrong key.
 */
export async function readStackOutputs(
  workspace: Workspace,
  name: string,
  secrets: "opened" | "withheld",
): Promise<PropertyMap> {
  const { backend } = workspace;
  const parts = name.normalize().split("/");
  const stack = parts.at(-1) ?? "";
  const own = workspace.project.name;
  // Pulumi reads two parts as an organization and a stack of the same project.
  const mayBeOwn = parts.length === 2 && (workspace.project.flavor === "pulumi" || parts[0] === "organization");
  const projects = [parts.at(-2) ?? own, ...(mayBeOwn ? [own] : [])];
  for (const project of parts.length > 3 || parts.includes("") ? [] : projects) {
    const context = stackContext(workspace, { project, stack });
    if (!(await context.store.exists())) continue;
    const masked = rootOutputs((await readStack(context, "masked")).state);
    if (!containsSecret(masked)) return masked;
    if (secrets === "withheld" && !isSecret(masked))
      return mapProperties(masked, (value) => (containsSecret(value) ? MASK : value));
    // What the other stack's resources hold is not this run's to hide.
    const outputs = await openedOutputs({ ...context, keys: { ...context.keys, secrets: undefined } });
    return mapProperties(outputs, (value, key) => (someValue(getKey(masked, key), isCopy) ? secret(value) : value));
  }
  const near = didYouMean(stack, await backend.stacks(projects[0] || own));
  throw new CairnError({
    code: "no_stack",
    message: `there is no stack ${JSON.stringify(name)} in ${backend.label}`,
    hint: near ?? "Name it as STACK or PROJECT/STACK. Both projects must use the same backend.",
  });
}

/** Reads one output of another stack for a program that uses it, and reads each stack once. */
export function stackOutputReader(workspace: Workspace): (stack: string, name: string) => Promise<Value | undefined> {
  const read = new Map<string, Promise<PropertyMap>>();
  return async (stack, name) => {
    const outputs = read.get(stack) ?? readStackOutputs(workspace, stack, "opened");
    read.set(stack, outputs);
    try {
      const value = getKey(await outputs, name);
      workspace.options.secrets.learn(value);
      return value;
    } catch (error) {
      const about = `the output ${JSON.stringify(name)} of the stack ${stack} is secret`;
      const [problem] = problemsOf(error);
      throw problem?.code.startsWith("key_")
        ? new CairnError({ ...problem, message: `${about}: ${problem.message}` })
        : error;
    }
  };
}

async function openedOutputs(context: StackContext): Promise<PropertyMap> {
  return rootOutputs((await readStack({ ...context, warn() {} }, "opened")).state);
}
