/** From a program's requests to goals, and from the engine's results to responses. */

import { MOST_ATTEMPTS } from "../engine/retries.ts";
import { CairnError } from "../model/errors.ts";
import type { Goal, GoalResult, ProviderChoice, ResourceKind, Retry, Timeouts } from "../model/goal.ts";
import { isProviderType, type Urn } from "../model/urn.ts";
import { shared, type UrnList, union } from "../model/urn-lists.ts";
import { UNKNOWN } from "../model/value.ts";
import type { RegisterResourceRequest, ResourceResponse } from "../rpc/messages.ts";

/**
 * `readId` makes it a read.
 * @throws `invalid_option`
 */
export function goalOf(
  urn: Urn,
  request: RegisterResourceRequest,
  chosen: ProviderChoice,
  readId: string | undefined,
): Goal {
  const kind = kindOf(request, readId);
  const goal: Goal = {
    urn,
    kind,
    type: request.type,
    inputs: request.object,
    dependencies: shared(request.dependencies ?? []),
  };
  const choice = kind === "component" ? {} : chosen;
  const given: Partial<Goal> = {
    ...choice,
    provider: kind === "provider" ? undefined : choice.provider,
    parent: request.parent,
    propertyDependencies: withoutEmptyLists(request.propertyDependencies),
    // For the order of deletes, it comes after what it is replaced with, as it does after what its callback awaited.
    awaited: request.replaceWith?.length
      ? union([request.awaited ?? [], request.replaceWith])
      : request.awaited && shared(request.awaited),
    id: readId ?? request.importId,
    createIfMissing: request.createIfMissing,
    retry: request.retry && retryOf(request.retry),
    at: request.at,
    aliases: listed(request.aliases),
    protect: request.protect,
    retainOnDelete: request.retainOnDelete,
    deletedWith: request.deletedWith,
    deleteBeforeReplace: request.deleteBeforeReplace,
    replaceWith: listed(request.replaceWith),
    replacementTrigger: request.replacementTrigger,
    hideDiffs: listed(request.hideDiffs),
    replaceOnChanges: listed(request.replaceOnChanges),
    ignoreChanges: listed(request.ignoreChanges),
    additionalSecretOutputs: listed(request.additionalSecretOutputs),
    timeouts: timeoutsOf(request.customTimeouts),
    hooks: withoutEmptyLists(request.hooks),
    ...request.hcl,
  };
  for (const key in given) {
    const value = given[key as keyof Goal];
    if (value !== undefined) (goal as unknown as Record<string, unknown>)[key] = value;
  }
  return goal;
}

function kindOf(request: RegisterResourceRequest, readId: string | undefined): ResourceKind {
  if (readId !== undefined) return "external";
  if (!request.custom) return "component";
  if (request.ephemeral) return "ephemeral";
  return isProviderType(request.type) ? "provider" : "managed";
}

function listed<T>(items: T[] | undefined): T[] | undefined {
  return items?.length ? items : undefined;
}

function withoutEmptyLists(lists: Record<string, string[]> | undefined): Record<string, UrnList> | undefined {
  const entries = lists ? Object.entries(lists).filter(([, list]) => list?.length > 0) : [];
  return entries.length > 0 ? Object.fromEntries(entries.map(([name, list]) => [name, shared(list)])) : undefined;
}

function timeoutsOf(given: RegisterResourceRequest["customTimeouts"]): Timeouts | undefined {
  if (!given) return undefined;
  const set = (["create", "update", "delete", "read"] as const).filter((operation) => given[operation]);
  if (set.length === 0) return undefined;
  return Object.fromEntries(
    set.map((operation) => [operation, secondsIn(String(given[operation]), `customTimeouts.${operation}`)]),
  );
}

const LONGEST_DELAY_MS = 3_600_000;

function retryOf({ attempts, delay = "1s" }: NonNullable<RegisterResourceRequest["retry"]>): Retry {
  const delayMs = typeof delay === "number" ? delay : 1000 * secondsIn(String(delay), "retry.delay");
  const refuse = (message: string): never => {
    throw new CairnError({ code: "invalid_option", message, hint: 'Write it like { attempts: 3, delay: "5s" }.' });
  };
  if (!Number.isInteger(attempts) || attempts < 1 || attempts > MOST_ATTEMPTS)
    refuse(`retry.attempts must be a whole number from 1 to ${MOST_ATTEMPTS}`);
  if (!(delayMs >= 0 && delayMs <= LONGEST_DELAY_MS)) refuse("retry.delay must be between 0 and an hour");
  return { attempts, delayMs };
}

const SECONDS: Record<string, number> = { ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/gy;

function secondsIn(duration: string, option: string): number {
  const parts = [...duration.matchAll(DURATION_PART)];
  if (duration === "0" || parts.map(([text]) => text).join("") === duration) {
    return parts.reduce((sum, [, amount, unit = "s"]) => sum + Number(amount) * (SECONDS[unit] ?? 1), 0);
  }
  throw new CairnError({
    code: "invalid_option",
    message: `${option} is ${JSON.stringify(duration)}, which is not a duration`,
    hint: 'Write it like "90s", "5m" or "1h30m".',
  });
}

export function responseOf(urn: Urn, result: GoalResult, forHcl = false): ResourceResponse {
  if (result.status !== "done") return { urn, object: {}, complete: false, status: result.status };
  const id = result.id === UNKNOWN || result.id === "" ? undefined : result.id;
  const { secretId, outputs: object, complete, native, previous } = result;
  return { urn, id, secretId, object, complete, status: "done", ...(forHcl && { native, previous }) };
}
