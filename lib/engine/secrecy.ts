/**
 * Marks what a provider gives back. A mark follows the flow of a value, and a provider hides that flow, so here an
 * output is secret if it repeats a secret of its own resource. The secrets of other resources mark nothing.
 */
import { createHash } from "node:crypto";
import { type MarkedObject, objectOf } from "../ledger/records.ts";
import { equal } from "../model/equality.ts";
import type { Goal } from "../model/goal.ts";
import { KnownSecrets, markedTexts, plainTexts } from "../model/known-secrets.ts";
import type { PropertyDiff } from "../model/plan.ts";
import type { ProviderObject, ResourceState } from "../model/resource.ts";
import { wrapMatches } from "../model/secret-copies.ts";
import { isEverydayWord } from "../model/secret-text.ts";
import {
  containsSecret,
  getKey,
  isMap,
  isSecret,
  isUnknown,
  mapProperties,
  type PropertyMap,
  reveal,
  secret,
  someValue,
  type Value,
} from "../model/value.ts";
import type { ProviderPlan } from "./provider.ts";

const DIGEST_NAME = /(md5|sha\d+|hash|digest|checksum|etag|crc32c?)(sum|hex|base64)?$/i;
const HEX_DIGEST = /^(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{128})$/;

/** An object from a provider, with all of it marked that is, repeats or digests one of its own secrets. */
export function markSecrets(known: KnownSecrets, object: ProviderObject, alsoSecret: string[] = []): MarkedObject {
  const { id, inputs } = object;
  if (known.size + alsoSecret.length === 0 && !containsSecret(inputs) && !containsSecret(object.outputs))
    return objectOf({ ...object, secretId: false });
  let outputs = mapProperties(object.outputs, (value, key) => (alsoSecret.includes(key) ? secret(value) : value));
  let secretId = alsoSecret.includes("id");
  known.learn(inputs);
  known.learn(object.outputs, inputs);
  // What the program asks to be secret is so, even where it echoes a plain input.
  known.learn(alsoSecret.map((key) => secret(key === "id" ? id : (getKey(outputs, key) ?? null))));
  if (containsSecret(inputs) || containsSecret(outputs)) {
    const repeats = repeatsSecretOf(inputs, outputs);
    secretId ||= (!isUnknown(id) && repeats(id)) || (isSecret(outputs.id) && equal(outputs.id, id));
    secretId ||= HEX_DIGEST.test(id) && digestsSecret(id, [inputs, outputs]);
    // An everyday word in two outputs is likely to be chance. It is still masked and encrypted as a copy.
    const flows = (text: string): boolean =>
      repeats(text) && (!isEverydayWord(text) || repeatsSecretOf(inputs, {})(text));
    outputs = mapProperties(outputs, (value, key) =>
      typeof value === "string" && value !== "" && (DIGEST_NAME.test(key) || (secretId && value === id))
        ? secret(value)
        : wrapMatches(value, flows, secret),
    );
  }
  known.noteResult([secretId ? null : id, outputs], inputs);
  return objectOf({ ...object, outputs, secretId });
}

/** A function's result, with all of it marked that repeats a secret of its own or of its arguments. */
export function markResult(known: KnownSecrets, args: PropertyMap, result: PropertyMap): PropertyMap {
  known.learn(result, args);
  const repeats = containsSecret([args, result]) ? repeatsSecretOf(args, result) : undefined;
  const marked = repeats ? mapProperties(result, (value) => wrapMatches(value, repeats, secret)) : result;
  known.noteResult(marked, args);
  return marked;
}

/** What the program gave in plain text stays plain, though it may also stand in a secret. */
function repeatsSecretOf(given: PropertyMap, made: PropertyMap): (text: string) => boolean {
  const own = new KnownSecrets();
  own.learn(given);
  own.learn(made, given);
  const plain = new Set(plainTexts(given));
  return (text) => !plain.has(text) && own.isRepeatedBy(text);
}

/** A plan's outputs, marked. `prior` is the record of the same object. */
export function markPlanned(
  known: KnownSecrets,
  goal: Goal,
  prior: ResourceState | undefined,
  { id = "", inputs, outputs }: ProviderPlan,
): PropertyMap {
  const marked = markSecrets(known, { id, inputs, outputs }, goal.additionalSecretOutputs).outputs;
  if (!prior || !(containsSecret(prior.inputs) || containsSecret(prior.outputs))) return marked;
  const plain = new Set(plainTexts(inputs));
  for (const text of markedTexts(prior.inputs)) if (plain.has(text)) known.demote(text);
  const isAsked = secrecyChanges(prior.inputs, inputs).length > 0 || !asksSameSecrecy(goal, prior);
  return isAsked ? marked : keepUnexplainedMarks(known, prior.outputs, marked, plain);
}

/** The properties whose marks a plan changes. */
export function remarked(goal: Goal, prior: ResourceState, plan: ProviderPlan): string[] {
  const names = secrecyChanges(prior.inputs, plan.inputs);
  if (!asksSameSecrecy(goal, prior)) names.push("its outputs");
  return names.length > 0 ? names : secrecyChanges(prior.outputs, plan.outputs);
}

/** To ask that an output be secret which is so already, as generated packages do after an import, changes nothing. */
function asksSameSecrecy(goal: Goal, prior: ResourceState): boolean {
  const [asked, recorded] = [goal.additionalSecretOutputs ?? [], prior.additionalSecretOutputs ?? []];
  const isSecretAlready = (key: string): boolean =>
    recorded.includes(key) || (key === "id" ? prior.secretId === true : isSecret(getKey(prior.outputs, key)));
  return recorded.every((key) => asked.includes(key)) && asked.every(isSecretAlready);
}

/**
 * Planned outputs, with the marks that the record has on the same values and that a plan can't know of, such as one
 * kept through a refresh. A mark goes if it came from matching text: the value is a `plain` input, or holds the
 * secret of another resource.
 */
function keepUnexplainedMarks(
  known: KnownSecrets,
  recorded: PropertyMap,
  planned: PropertyMap,
  plain: Set<string>,
): PropertyMap {
  return mapProperties(planned, (value, key) => {
    const before = getKey(recorded, key) ?? null;
    if (!containsSecret(before) || !equal(before, value)) return value;
    const stillMarked = new Set(markedTexts(value));
    const lost = markedTexts(before).filter((text) => !stillMarked.has(text));
    if (!lost.every((text) => plain.has(text) || known.holdsAnother(text))) return joinValue(before, value);
    for (const text of lost) known.demote(text);
    return value;
  });
}

/** A property that was secret stays so when a read finds that someone has changed it. */
export function keepSecrecy(before: PropertyMap, found: PropertyMap): PropertyMap {
  return mapProperties(found, (value, key) =>
    value !== null && containsSecret(getKey(before, key)) && !containsSecret(value) ? secret(value) : value,
  );
}

/** `now`, also secret at each place, however deep, where the equal value `before` is. */
export function joinSecrecy(before: PropertyMap, now: PropertyMap): PropertyMap {
  return mapProperties(now, (value, key) => joinValue(getKey(before, key), value));
}

function joinValue(was: Value | undefined, value: Value): Value {
  if (value === null || isSecret(value) || !containsSecret(was)) return value;
  if (Array.isArray(was) && Array.isArray(value)) return value.map((item, index) => joinValue(was[index], item));
  return isMap(was) && isMap(value) ? joinSecrecy(was, value) : secret(value);
}

/** The outputs whose value stays and whose mark does not. One that becomes secret is no longer shown. */
export function markDiffs(before: PropertyMap, after: PropertyMap): PropertyDiff[] {
  return secrecyChanges(before, after).flatMap((key): PropertyDiff[] => {
    const [was = null, is = null] = [before[key], after[key]];
    const diff = { kind: "update", unknown: false, secret: true, forcesReplace: false } as const;
    return equal(was, is) ? [{ ...diff, path: [key], before: secret(was), after: is }] : [];
  });
}

/** The properties that have become secret, or have ceased to be. */
function secrecyChanges(before: PropertyMap, after: PropertyMap): string[] {
  if (before === after) return [];
  return Object.keys(after).filter((key) => {
    const old = getKey(before, key) ?? null;
    return old !== null && containsSecret(old) !== containsSecret(after[key]);
  });
}

function digestsSecret(digest: string, values: Value[]): boolean {
  const algorithm = { 32: "md5", 40: "sha1", 64: "sha256" }[digest.length] ?? "sha512";
  const matches = (item: Value): boolean =>
    typeof item === "string" &&
    [Buffer.from(item), Buffer.from(item, "base64")].some(
      (bytes) => createHash(algorithm).update(bytes).digest("hex") === digest,
    );
  return someValue(values, (item) => isSecret(item) && someValue(reveal(item), matches));
}
