/** Which recorded item of a list or a set each declared item is, for `ignoreChanges`. */
import { after } from "../model/align-items.ts";
import { CairnError } from "../model/errors.ts";
import { agreeOnIgnored, type Leaves, pairItems, unclearItems } from "../model/pair-items.ts";
import { formatPath, type PropertyPath, WILDCARD } from "../model/path.ts";
import type { CollectionShape, Shape } from "./shape.ts";
import { Dynamic, fingerprint, isTfObject, TF_UNKNOWN, type TfValue } from "./value.ts";

/** Where a walk is, and whether it is in the program's values, where it may refuse, or in the provider's answer. */
export interface Place {
  path: PropertyPath;
  role: "config" | "plan";
}

/**
 * What is left of the patterns inside the item at `index`, or inside any item.
 * A program that writes one object for a list of blocks also writes its path with no index.
 */
export function insideItem(shape: CollectionShape, patterns: PropertyPath[], index?: number): PropertyPath[] {
  return patterns.flatMap((pattern) => {
    const [step, ...rest] = pattern;
    if (typeof step === "number") return index === undefined || index === step ? [rest] : [];
    return [step === WILDCARD && !shape.lone ? rest : pattern];
  });
}

/**
 * For each declared item, the recorded one that it is, or undefined if it is new.
 * @throws `invalid_path` if that is unclear, or if an index into a set would decide it.
 */
export function recordedItems(
  shape: CollectionShape,
  patterns: PropertyPath[],
  recorded: TfValue[],
  declared: TfValue[],
  { path, role }: Place,
): (TfValue | undefined)[] {
  const inner = insideItem(shape, patterns);
  const ordered = shape.kind === "list";
  const oneBlock = recorded.length === 1 && declared.length === 1 && patterns.every(([step]) => step !== WILDCARD);
  // A whole item of a list that is named by its index has nothing else to be known by.
  if (shape.lone || oneBlock || (ordered && inner.some(({ length }) => length === 0))) return recorded;
  // An unknown may turn out to be what is recorded, but in a set it makes another item.
  const leaves = (items: TfValue[]): Leaves[] =>
    items.map((item) => leavesOf(shape.item, inner, item, ordered || role === "plan"));
  const [is, was] = [leaves(declared), leaves(recorded)];
  const starred = patterns.some(([step]) => typeof step !== "number");
  // A provider's defaults make unlike items look alike.
  const edited = role === "plan" ? "never" : ordered && !starred ? "by-index" : "by-likeness";
  const { partners, unclear } = pairItems(is, was, { ordered, edited });
  const paired = partners.map((index) => recorded[index ?? -1]);
  if (role === "plan") return paired;
  const indexed = !ordered && patterns.some(([step]) => typeof step === "number");
  const differs = (partner: number | undefined, at: number): boolean =>
    partner !== undefined && !agreeOnIgnored(was[partner] as Leaves, is[at] as Leaves);
  if (indexed && Math.max(recorded.length, declared.length) > 1 && (unclear || partners.some(differs))) {
    throw new CairnError({
      code: "invalid_path",
      message: `ignoreChanges names an item of ${formatPath(path)} by its index, but that is a set, which has no order`,
      hint: "Write [*] for every item, or ignore the whole set.",
    });
  }
  if (unclear) throw unclearItems(path);
  return paired;
}

function leavesOf(root: Shape, all: PropertyPath[], item: TfValue, dropUnknowns: boolean): Leaves {
  const leaves: Leaves = { ignored: new Set(), rest: new Set() };
  const visit = (shape: Shape | undefined, patterns: PropertyPath[], value: TfValue, place: string): void => {
    if (value === null || value === "" || (value === TF_UNKNOWN && dropUnknowns)) return;
    const named = patterns.some(({ length }) => length === 0);
    const down = (inner: PropertyPath[]): PropertyPath[] => (named ? [[]] : inner);
    const collection = shape && "item" in shape ? shape : undefined;
    if (value instanceof Dynamic) visit(undefined, patterns, value.value, place);
    else if (Array.isArray(value)) {
      for (const [index, inner] of value.entries()) {
        const left = collection ? insideItem(collection, patterns) : after(patterns, index);
        visit(collection?.item, down(left), inner, `${place}/${collection?.kind === "set" ? "" : index}`);
      }
    } else if (isTfObject(value)) {
      for (const [name, inner] of Object.entries(value)) {
        const member = shape?.kind === "object" ? shape.byName.get(name) : undefined;
        const left = down(after(patterns, member?.key ?? name));
        visit(member?.shape ?? collection?.item, left, inner, `${place}/${JSON.stringify(name)}`);
      }
    } else leaves[named ? "ignored" : "rest"].add(`${place}=${fingerprint(value)}`);
  };
  visit(root, all, item, "");
  return leaves;
}
