import { indexItems } from "./set-index.ts";
import { type CollectionShape, emptyObject, type Member, type ObjectShape, type Shape } from "./shape.ts";
import { indexSlots } from "./slot-index.ts";
import { child, isTfObject, mapEntries, sameValue, type TfObject, type TfValue, toSet } from "./value.ts";

/** Where a provider starts its plan from: the configuration, with each computed attribute that it leaves null kept. */
export function proposeState(shape: ObjectShape, prior: TfValue, config: TfValue): TfValue {
  return prior === null ? config : propose(shape, prior, config);
}

function propose(shape: Shape, prior: TfValue, config: TfValue): TfValue {
  if (shape.kind === "object" && isTfObject(config)) {
    const before = prior ?? emptyObject(shape);
    const proposed: TfObject = {};
    for (const member of shape.members) {
      proposed[member.name] = proposeMember(member, child(before, member.name), child(config, member.name));
    }
    return proposed;
  }
  if (!("item" in shape)) return config;
  const paired = (item: TfValue, step: string | number): TfValue => propose(shape.item, child(prior, step), item);
  if (!Array.isArray(config)) return isTfObject(config) ? mapEntries(config, paired) : config;
  return shape.kind === "set" && Array.isArray(prior) ? proposeSet(shape, prior, config) : config.map(paired);
}

function proposeMember({ field, shape }: Member, prior: TfValue, config: TfValue): TfValue {
  if (field?.computed && config === null) {
    // If the prior value holds something that is not computed, it was configured before, and has now been removed.
    return field.optional && field.fields && holdsConfigured(shape, prior) ? null : prior;
  }
  return field?.fields ? propose(shape, prior, config) : config;
}

function holdsConfigured(shape: Shape, value: TfValue): boolean {
  if ("item" in shape) {
    const items = Array.isArray(value) ? value : isTfObject(value) ? Object.values(value) : [];
    return items.some((item) => holdsConfigured(shape.item, item));
  }
  if (shape.kind !== "object") return false;
  return shape.members.some(({ name, field, shape }) => {
    const inner = child(value, name);
    return inner !== null && (!field?.computed || (field.fields !== undefined && holdsConfigured(shape, inner)));
  });
}

/** A set's items have no place, so each is paired with a prior one that its configuration could have led to. */
function proposeSet({ item }: CollectionShape, prior: TfValue[], config: TfValue[]): TfValue[] {
  const holdersOf = indexItems(prior);
  const agreeingWith = indexSlots(item, prior);
  const unpaired = new Set(prior);
  return toSet(
    config.map((wanted) => {
      const fits = (candidate: TfValue): boolean => unpaired.has(candidate) && couldComeFrom(item, candidate, wanted);
      const agreeing = agreeingWith(wanted);
      if (agreeing.length === 0) return wanted;
      // A prior item that holds the configured values goes before one that only lacks an inner block.
      const before = holdersOf(wanted).find(fits) ?? agreeing.find(fits);
      if (before === undefined) return wanted;
      unpaired.delete(before);
      return propose(item, before, wanted);
    }),
  );
}

function couldComeFrom(shape: Shape, prior: TfValue, config: TfValue): boolean {
  if (sameValue(prior, config)) return true;
  if (shape.kind === "list" && Array.isArray(prior) && Array.isArray(config)) {
    return prior.every((item, index) => index < config.length && couldComeFrom(shape.item, item, child(config, index)));
  }
  if (!isTfObject(prior) || !isTfObject(config)) return prior === null && shape.kind !== "set";
  if (shape.kind === "map") {
    return Object.keys(prior).every(
      (key) => Object.hasOwn(config, key) && couldComeFrom(shape.item, child(prior, key), child(config, key)),
    );
  }
  if (shape.kind !== "object") return false;
  return shape.members.every(({ name, field, shape }) => {
    const was = child(prior, name);
    const wanted = child(config, name);
    if (field?.computed && wanted === null) return true;
    return field?.fields ? couldComeFrom(shape, was, wanted) : sameValue(was, wanted);
  });
}
