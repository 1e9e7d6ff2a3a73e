/**
 * Some attributes only reflect other resources, as a security group's `ingress` does its separate rules. A program that
 * set both would have two owners for one thing. A state does not say which were set, so they are found by their values.
 */
import { isObject, type Value } from "../model/value.ts";
import type { Field } from "../schema/types.ts";
import type { TfInstance } from "./read-tfstate.ts";

type Attributes = Record<string, Value>;

const attributesOf = ({ stored }: TfInstance): Attributes => (isObject(stored.attributes) ? stored.attributes : {});

/** Gives the names of an object's attributes that mirror the objects which are attached to it. */
export function mirrorFinder(instances: TfInstance[]): (instance: TfInstance, fields: Field[]) => Set<string> {
  const holders = new Map<Value, Set<TfInstance>>();
  for (const instance of instances) {
    for (const value of Object.values(attributesOf(instance)))
      if (typeof value === "string" && value !== "")
        holders.set(value, (holders.get(value) ?? new Set<TfInstance>()).add(instance));
  }
  return (instance, fields) => {
    const own = attributesOf(instance);
    const naming = [own.id, own.arn].flatMap((name) => [...(holders.get(name ?? "") ?? [])]);
    const attached = naming.filter((other) => other.type !== instance.type);
    const candidates = fields.filter(({ name, optional, computed, block }) => {
      const value = own[name];
      return (
        optional && (computed || block) && (Array.isArray(value) || (typeof value === "string" && /^[{[]/.test(value)))
      );
    });
    const names = candidates.map(({ name }) => name);
    const mirrors = names.filter((name) => {
      const leaves = new Set(
        attached.filter((other) => speaksOf(other, name, names)).flatMap((other) => leavesOf(attributesOf(other))),
      );
      return [own[name] ?? []].flat().some((member) => {
        const wanted = leavesOf(member);
        return wanted.length > 0 && wanted.every((leaf) => leaves.has(leaf));
      });
    });
    return new Set(mirrors);
  };
}

/** An ingress rule says nothing of `egress`, though it may have the same ports. */
function speaksOf(other: TfInstance, name: string, siblings: string[]): boolean {
  const words = [...other.type.split("_"), attributesOf(other).type];
  return words.includes(name) || !siblings.some((sibling) => words.includes(sibling));
}

/** The values that are not empty. JSON text counts by its content, since each resource spells it in its own way. */
function leavesOf(value: Value): Value[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(leavesOf);
  if (typeof value !== "string" || !/^[{[]/.test(value)) return value ? [String(value)] : [];
  try {
    return leavesOf(JSON.parse(value));
  } catch {
    return [value];
  }
}
