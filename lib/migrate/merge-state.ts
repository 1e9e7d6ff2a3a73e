import { equal } from "../model/equality.ts";
import { CairnError } from "../model/errors.ts";
import { recordsOf } from "../model/records.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { packageOf, type Urn } from "../model/urn.ts";
import { someOf } from "./import-checks.ts";

/**
 * A stack with adopted resources added. It keeps its own root and provider instances. An object that it records
 * already gives way, so the same file can be imported twice; but one that differs does so only with `force`.
 * @throws `already_recorded`, `provider_changed`
 */
export function mergeState(own: StackState, added: ResourceState[], force: boolean): StackState {
  const incoming = Map.groupBy(added, (resource) => resource.urn);
  const givesWay = ({ kind, urn }: ResourceState): boolean =>
    kind !== "provider" && kind !== "component" && incoming.has(urn);
  const differing = recordsOf(own).filter(
    (old) =>
      givesWay(old) && !incoming.get(old.urn)?.some(({ id, inputs }) => id === old.id && equal(inputs, old.inputs)),
  );
  if (differing.length > 0 && !force) {
    throw new CairnError({
      code: "already_recorded",
      message: `the stack records something else under the same name: ${someOf(differing.map(({ urn }) => urn))}`,
      hint: "Move those aside with `cairn state mv`, or pass --force to replace their records.",
    });
  }
  const kept = new Map(own.resources.filter((old) => !givesWay(old)).map((old) => [old.key, old]));
  const shared = new Map<Urn, ResourceState>();
  for (const old of kept.values()) if (!old.retired) shared.set(old.urn, old);
  let key = recordsOf(own).reduce((highest, resource) => Math.max(highest, resource.key), 0);
  for (const resource of added) {
    const old = shared.get(resource.urn);
    if (old?.kind === "provider") kept.set(old.key, mergeProvider(old, resource));
    else if (old) kept.set(old.key, { ...old, outputs: { ...old.outputs, ...resource.outputs } });
    else {
      const instance = resource.provider && shared.get(resource.provider.urn);
      const provider = instance && { provider: { urn: instance.urn, id: instance.id } };
      kept.set(++key, { ...resource, ...provider, key });
    }
  }
  return { resources: [...kept.values()], intents: own.intents.filter((intent) => !givesWay(intent.resource)) };
}

/** An instance keeps the settings that it has, since its objects may need them, and otherwise takes today's. */
function mergeProvider(old: ResourceState, added: ResourceState): ResourceState {
  const { type, origin } = old;
  if (origin?.kind === added.origin?.kind && origin?.source === added.origin?.source) {
    return Object.keys(old.inputs).length > 0 ? old : { ...old, inputs: added.inputs, outputs: added.outputs };
  }
  throw new CairnError({
    code: "provider_changed",
    message: `in this stack ${packageOf(type)} stands for ${origin?.source}, and the file needs ${added.origin?.source}`,
    hint: "Give one of them another name in the project file.",
  });
}
