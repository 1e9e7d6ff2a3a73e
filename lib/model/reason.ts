/**
 * Why a plan does, or does not do, something to a resource. Logic reads a reason's `kind`, and never its text.
 * The table below is the one place that has the words, and each of its entries is a member of the union.
 */

import { describeUrn as named, type Urn } from "./urn.ts";
import type { Value } from "./value.ts";

/** Why a resource holds up those that depend on it. */
export type Obstacle = keyof typeof OBSTACLES | { needs: Urn };

const OBSTACLES = {
  deferred: "is deferred",
  skipped: "is skipped",
  excluded: "is excluded",
  untargeted: "is not targeted",
  interrupted: "was interrupted",
  unstarted: "was not started",
  failed: "failed",
};

const REMEDIES = {
  "--replace": "; to delete it first, name it with --replace",
  "--target": "; to delete it first, run up with --target on it alone",
};

type Names = { names: string[] };
type Other = { urn: Urn };
type Place = { at?: string };

const place = (at: string | undefined): string => (at ? ` (${at})` : "");

const WORDS = {
  // Left out of the run, or put off to a later round.
  excluded: () => "it is excluded",
  untargeted: () => "it is not targeted",
  "dependency-blocked": ({ urn, obstacle }: Other & { obstacle: Obstacle }) =>
    `it depends on ${named(urn)}, which ${typeof obstacle === "string" ? OBSTACLES[obstacle] : `needs ${named(obstacle.needs)}`}`,
  "provider-unknown": ({ urn }: Partial<Other>) =>
    urn ? `the configuration of ${named(urn)} is not known yet` : "its provider's configuration is not known yet",
  "input-unknown": () => "an input is not known yet",
  "import-id-unknown": () => "the ID to import is not known yet",
  "provider-deferred": ({ detail }: { detail: string }) => `its provider asked to defer it: ${detail}`,
  "create-interrupted": () => "an earlier create of it was interrupted",
  "instances-unknown": ({ at }: Place) => `its instances are not known yet${place(at)}`,
  "next-round": () => "it waits for another round",

  // Created, updated or replaced.
  gone: () => "it no longer exists",
  "gone-elsewhere": ({ settings }: { settings: { name: string; before: Value; after: Value }[] }) =>
    `it was not found with its provider's settings changed: ${settings.map(({ name, before, after }) => `${name} ${JSON.stringify(before)} → ${JSON.stringify(after)}`).join(", ")}`,
  lost: () => "a delete in this run also removed its object",
  "updated-later": ({ names }: Names) => `it is only read; the next up would change ${names.join(", ")}`,
  "deleted-for-replacement": () => "it was deleted to be replaced",
  "updated-after-import": () => "it is updated once it is imported",
  incomplete: () => "its creation did not finish",
  secrecy: ({ names }: Names) => `only the secrecy of ${names.join(", ")} changes`,
  "loses-safeguard": ({ option }: { option: string }) => `it loses ${option}`,
  recorded: ({ names }: Names) => `records a change of ${names.join(", ")}`,
  forced: ({ names }: Names) => `${names.join(", ")} forces replacement`,
  "provider-requires": () => "its provider requires it",
  tainted: () => "it is tainted, by a failed create or by `state taint`",
  "provider-changes": ({ names }: Names) => `its provider's ${names.join(", ")} changes`,
  requested: () => "--replace asks for it",
  triggered: ({ cause }: { cause: string }) => cause,
  "replaced-with": ({ urn }: Other) => `replaceWith names ${named(urn)}, which is replaced`,
  "trigger-changes": ({ known }: { known: boolean }) =>
    `its replacementTrigger ${known ? "changes" : "is not known yet"}`,
  "none-to-import": ({ id }: { id: string }) => `there is no object with the ID ${JSON.stringify(id)} to import`,
  "old-retained": () => "the old object is retained",
  "container-goes": ({ urn }: Other) => `it is deleted with ${named(urn)}, which is replaced`,
  "create-first-for": ({ urn }: Other) =>
    `${named(urn)} depends on it, and is set to be made before its old object is deleted`,
  "delete-first-for": ({ urn }: Other) => `it depends on ${named(urn)}, which is deleted first`,
  "successor-deferred": () => "its successor is deferred",

  // Deleted or forgotten.
  retained: () => "retainOnDelete leaves the object",
  released: ({ at }: Place) => `a block${place(at)} says to leave the object`,
  "only-read": () => "the program now only reads it",
  "taken-over": ({ urn }: Other) => `${named(urn)} takes over what it made`,
  "same-object": ({ urn }: Other) => `${named(urn)} now has the same object`,
  "before-delete": ({ urn }: Other) => `it goes before ${named(urn)} is deleted`,
  "before-update": ({ urn }: Other) => `it goes before ${named(urn)} is updated`,
  "before-creates": () => "it goes before its provider's creates",
  "left-behind": () => "an earlier replacement left it behind",
  uncertain: () => "this may not happen: an apply callback may still declare it",

  // Not deleted.
  protected: () => "it is protected",
  unreadable: () => "it could not be read",
  outlasts: ({ urn, remedy }: Other & { remedy?: "--replace" | "--target" }) =>
    `it stays while ${named(urn)}, which it depends on, is deleted${remedy ? REMEDIES[remedy] : ""}`,
  "in-use": ({ urn }: Other) => `${named(urn)} still depends on it`,
  "container-remains": ({ urn }: Other) => `it is deleted with ${named(urn)}, which is still there`,
  "successor-failed": () => "its replacement failed",
  "needs-excluded": () => "it depends on something that is excluded",
  "delete-failed": () => "its delete failed",
  "in-callback": ({ at, urn }: Place & Other) => `it is declared in a callback${place(at)} that waits on ${named(urn)}`,
  "program-waits": ({ at }: Place) => `the program awaits a callback${place(at)} that can't run yet`,
  "component-waits": () => "the component that declares it can't be built yet",
  "outputs-unseen": ({ urn }: Other) => `the program may declare it once it has the outputs of ${named(urn)}`,
  "callback-skipped": ({ at }: Place) => `a callback${place(at)} did not run, and may declare it`,
  "call-skipped": ({ token }: { token: string }) =>
    `${token} could not be called, and the program may declare it once it can`,
  "alias-of-failed": ({ urn }: Other) => `it may be an earlier identity of ${named(urn)}, which failed`,

  // Outside what was approved.
  unplanned: () => "it was not in the approved plan",
  "unplanned-move": () => "its move was not in the approved plan",
  "unplanned-delete": () => "its delete was not in the approved plan",
  "value-changed": ({ names }: Names) => `${names.join(", ")} is not what the approved plan showed`,
  "other-provider": () => "its provider has changed",
  "safeguard-lifted": ({ option }: { option: string }) => `the approved plan did not take ${option} off it`,
  "other-import": () => "the object to import is not the one that the approved plan showed, or has changed since",
  harsher: ({ approved, now }: { approved: string; now: string }) =>
    `the approved plan said ${approved}, and it now takes ${now}`,

  // The run stopped.
  failure: ({ urn }: Other) => `the run stopped when ${named(urn)} failed`,
  "program-failed": () => "the run stopped when the program failed",
  interrupted: () => "the run was interrupted",
  "state-unwritable": () => "the state could not be written",
  "round-failed": () => "the next round could not be planned or approved",
  "delete-unplannable": () => "a delete could not be planned",
  unreached: () => "the run did not get to it",
  unstarted: () => "the run stopped before its first change",

  /** A reason from a plan file that holds only its words. */
  text: ({ text }: { text: string }) => text,
};

type Words = typeof WORDS;
type Single = {
  [Kind in keyof Words]: { kind: Kind } & (Words[Kind] extends (details: infer Details) => string ? Details : never);
}[keyof Words];

export type Reason = Single | { kind: "several"; reasons: Reason[] };

/** The reason as a clause about the resource, such as `it is not targeted`. */
export function describeReason(reason: Reason): string {
  if (reason.kind === "several") return reason.reasons.map(describeReason).join("; ");
  return (WORDS[reason.kind] as (details: Single) => string)(reason);
}

/** One reason for all that are given, in their order. */
export function allReasons(first: Reason, ...more: (Reason | undefined)[]): Reason;
export function allReasons(...given: (Reason | undefined)[]): Reason | undefined;
export function allReasons(...given: (Reason | undefined)[]): Reason | undefined {
  const reasons = given.filter((reason) => reason !== undefined);
  return reasons.length > 1 ? { kind: "several", reasons } : reasons[0];
}
