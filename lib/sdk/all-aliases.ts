import { parseUrn } from "../model/urn.ts";
import { all, output } from "./combinators.ts";
import { createUrn } from "./create-urn.ts";
import type { Input, Output } from "./input-types.ts";
import type { Alias, URN } from "./option-types.ts";
import { derive } from "./output.ts";
import type { Resource } from "./resource.ts";

/** The earlier URNs of a child: its own aliases, then it and each of those under each alias of its parent. */
export function allAliases(
  aliases: Input<URN | Alias>[],
  name: string,
  type: string,
  parent: Resource | undefined,
  parentName: string,
): Output<URN>[] {
  const own = aliases.map((alias) => aliasUrn(alias, name, type, parent));
  if (!parent) return own;
  const { __options, __name = "", __pulumiType, __parentResource: above } = parent;
  const oldParents = allAliases(__options?.aliases ?? [], __name, __pulumiType, above, above?.__name ?? "");
  const identities = [createUrn(name, type, parent), ...own];
  const under = (oldParent: Output<URN>, identity: Output<URN>): Output<URN> =>
    derive(all([oldParent, identity]), ([oldParent, identity]) => {
      const [child, old] = [parseUrn(identity), parseUrn(oldParent)];
      const renamed = child.name.startsWith(parentName) ? old.name + child.name.slice(parentName.length) : child.name;
      return createUrn(renamed, child.type, oldParent);
    });
  return [...own, ...oldParents.flatMap((oldParent) => identities.map((identity) => under(oldParent, identity)))];
}

function aliasUrn(alias: Input<URN | Alias>, name: string, type: string, parent: Resource | undefined): Output<URN> {
  return derive(output<unknown>(alias), (value) => {
    if (typeof value === "string") return value;
    const old = value as Alias & { project?: string; stack?: string };
    return createUrn(old.name ?? name, old.type ?? type, "parent" in old ? old.parent : parent, old.project, old.stack);
  });
}
