import fc from "fast-check";
import { from, urnOf } from "./script.ts";

const SLOTS = 6;
const rarely = (arbitrary, times = 5) =>
  fc.oneof({ weight: times, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const slot = fc.nat(SLOTS - 1);
const slots = fc.uniqueArray(slot, { maxLength: 2 });
const flag = (times) => rarely(fc.constant(true), times);

/** One resource. It refers to others by slot; a reference to one that is not declared before it is dropped. */
const resource = fc.record({
  hard: fc.nat(1),
  soft: fc.nat(1),
  tag: fc.nat(1),
  hardFrom: slots,
  softFrom: slots,
  knownFrom: rarely(slot, 3),
  physical: rarely(fc.constantFrom("keyed0", "keyed1", "hashed0", "hashed1", "strict0", "strict1"), 2),
  named: flag(2),
  dependsOn: rarely(slot, 3),
  inside: rarely(slot, 8),
  callbackOf: rarely(slot, 4),
  hostFrom: rarely(slot, 6),
  regionFrom: rarely(slot, 10),
  grouped: flag(5),
  renamed: flag(5),
  volatile: flag(12),
  deleteBeforeReplace: rarely(fc.boolean(), 1),
  protect: flag(25),
  retainOnDelete: flag(15),
  ignoreTag: flag(4),
  replaceOnTag: flag(6),
});

const edit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ slot, set: resource }) },
  {
    weight: 4,
    arbitrary: fc.record({
      slot,
      flip: fc.constantFrom("hard", "hard", "soft", "tag", "renamed", "grouped", "reborn"),
    }),
  },
  { weight: 2, arbitrary: fc.record({ slot, remove: fc.constant(true) }) },
  { weight: 1, arbitrary: fc.record({ slot, toFront: fc.constant(true) }) },
  { weight: 1, arbitrary: fc.record({ slot, renumber: fc.constant(true) }) },
);

const fault = fc.record({
  slot,
  operation: fc.constantFrom("create", "create", "update", "delete", "delete", "read", "plan"),
  kind: fc.constantFrom("refuse", "refuse", "partial", "die-before", "die-after"),
});

const run = fc.record({
  edits: fc.array(edit, { maxLength: 3 }),
  lateEdit: rarely(edit, 8),
  deleteFirst: flag(3),
  guardsUse: fc.boolean(),
  faults: fc.oneof(fc.constant([]), fc.array(fault, { maxLength: 3 })),
  drift: rarely(fc.record({ slot, kind: fc.constantFrom("gone", "changed") })),
  region: rarely(fc.nat(1), 12),
  mode: fc.constantFrom(...Array(10).fill("normal"), "destroy", "refresh-only"),
  target: rarely(slot, 8),
  exclude: rarely(slot, 8),
  replace: rarely(slot, 6),
  saved: flag(5),
  refuseRounds: flag(6),
  lookAhead: fc.boolean(),
  continueOnError: fc.boolean(),
  untracked: flag(6),
  throwsAfter: rarely(slot, 10),
  stopAtCall: rarely(fc.nat(6), 10),
  failWrite: rarely(fc.nat(12), 12),
  parallel: fc.constantFrom(1, 3, 8),
});

export const scenario = fc.record({
  seed: fc.nat(),
  first: fc.array(resource, { minLength: 2, maxLength: SLOTS }),
  runs: fc.array(run, { minLength: 2, maxLength: 6 }),
});

/** The resources, in the order of their declaration, after an edit. */
export function edited(specs, { slot, set, flip, remove, toFront, renumber }) {
  if (renumber) return specs.slice(0, -1).map((spec, at) => ({ ...spec, physical: specs[at + 1].physical }));
  const old = specs.find((spec) => spec.slot === slot);
  const others = specs.filter((spec) => spec !== old);
  if (set && !old) return [...specs, { ...set, slot }];
  if (!old || remove) return others;
  if (toFront) return [old, ...others];
  const next = set
    ? { ...set, slot }
    : { ...old, [flip]: ["renamed", "grouped", "reborn"].includes(flip) ? !old[flip] : 1 - old[flip] };
  return specs.map((spec) => (spec === old ? next : spec));
}

/** An alias follows a resource that is `renamed`, and none follows one that is `reborn`. */
export const nameOf = ({ slot, renamed, reborn }) => `r${slot}${renamed ? "x" : ""}${reborn ? "y" : ""}`;
export const slotOf = (name) => Number(name[1]);

let clock = 0;

/**
 * A program of the specs that `current` gives when it runs. A `calm` one has no value that changes from run to run,
 * protects nothing, and never insists on creating first.
 */
export function programOf(current, { calm = false, throwsAfter } = {}) {
  return async (outer) => {
    const group = outer.component("group");
    const made = new Map();
    const specs = current();
    for (const given of specs) {
      const first = specs.find(({ physical }) => physical === given.physical) === given;
      const spec = first ? given : { ...given, physical: undefined };
      const earlier = new Map(made);
      const among = (...wanted) => wanted.flatMap((other) => earlier.get(other) ?? []);
      const declare = (api) => declareOne(api, spec, { among, group, calm });
      const [awaited] = among(spec.callbackOf);
      if (awaited) outer.when(from(awaited), (_id, inner) => void declare(inner));
      else made.set(spec.slot, declare(outer));
    }
    if (outer.dryRun || throwsAfter === undefined) return;
    await made.get(throwsAfter)?.result;
    throw new Error("the program threw");
  };
}

function declareOne(api, spec, { among, group, calm }) {
  const [container] = among(spec.inside);
  const [host] = among(spec.hostFrom);
  const [region] = among(spec.regionFrom);
  const config = { host: host ? from(host) : "here", region: region ? from(region) : "0" };
  const inputs = {
    hard: from(among(...spec.hardFrom), "id", (ids) => [spec.hard, ...ids].join(",")),
    // It depends on another resource, and stays known when that one is replaced.
    known: from(among(spec.knownFrom), "fixed", (values) => values.join(",")),
    fixed: "fixed",
    ...((spec.physical || spec.named) && { order: "delete-first" }),
    ...(spec.physical && { name: spec.physical }),
    soft: from(among(...spec.softFrom), "id", (ids) => [spec.soft, ...ids].join(",")),
    tag: spec.volatile && !calm ? `at${clock++}` : String(spec.tag),
    ...(container && { inside: from(container) }),
  };
  const names = [false, true].map((renamed) => nameOf({ ...spec, renamed }));
  return api.thing(nameOf(spec), inputs, {
    parent: spec.grouped ? group : undefined,
    aliases: names.flatMap((name) => [urnOf(name), urnOf(name, undefined, group.urn)]),
    provider: host || region ? api.provider(`p${spec.slot}`, config) : undefined,
    dependsOn: among(spec.dependsOn),
    deletedWith: container,
    deleteBeforeReplace: calm ? spec.deleteBeforeReplace || undefined : spec.deleteBeforeReplace,
    protect: spec.protect && !calm,
    retainOnDelete: spec.retainOnDelete && !spec.physical,
    ignoreChanges: spec.ignoreTag ? ["tag"] : undefined,
    replaceOnChanges: spec.replaceOnTag ? ["tag"] : undefined,
  });
}
