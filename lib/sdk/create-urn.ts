import { makeUrn } from "../model/urn.ts";
import { all } from "./combinators.ts";
import type { Input, Output } from "./input-types.ts";
import { isResource } from "./marks.ts";
import type { URN } from "./option-types.ts";
import { derive } from "./output.ts";
import type { Resource } from "./resource.ts";
import { currentStore } from "./store.ts";

/** As an alias's `parent`, it says that the resource had none. */
export const rootStackResource = undefined as unknown as Resource;

/** The URN that a resource would have. Under a parent, the project and the stack are the parent's. */
export function createUrn(
  name: Input<string>,
  type: Input<string>,
  parent?: Resource | Input<URN>,
  project?: string,
  stack?: string,
): Output<string> {
  const { options } = currentStore();
  const here = { project: project || options.project, stack: stack || options.stack };
  return derive(all([name, type, isResource(parent) ? parent.urn : parent]), ([name, type, parent]) => {
    const above = parent?.slice(0, parent.lastIndexOf("::"));
    return above && !above.endsWith("::pulumi:pulumi:Stack")
      ? `${above}$${type}::${name}`
      : makeUrn({ ...here, type, name });
  });
}
