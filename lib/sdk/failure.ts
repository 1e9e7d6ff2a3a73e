import { inspect } from "node:util";
import { CairnError, type Problem } from "../model/errors.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import { InputPropertiesError, InputPropertyError, ResourceError, RunError, SdkError } from "./errors.ts";
import { placesOf, type Site } from "./place.ts";

const sites = new WeakMap<object, Site>();

/** Notes the call that an error belongs to, for one whose own stack does not reach the program. Gives it back. */
export function blame(error: unknown, site: Site | undefined): unknown {
  if (site && typeof error === "object" && error !== null && !sites.has(error)) sites.set(error, site);
  return error;
}

/** For each such error, the property, and its message as it was thrown. */
const properties = new WeakMap<object, { key: string; message: string }>();

/** Throws an error that kept a property from being serialized, with that property in its message for a program that catches it. */
export function blameProperty(error: unknown, key: string | number): never {
  if (error instanceof Error && !properties.has(error)) {
    properties.set(error, { key: String(key), message: error.message });
    Reflect.set(error, "message", `in the property ${JSON.stringify(String(key))}: ${error.message}`);
  }
  throw error;
}

const secretsSeen = new WeakMap<object, KnownSecrets>();

/** Notes the secrets that were at hand where an error was thrown, so that its text is masked. */
export function noteSecrets(error: unknown, secrets: KnownSecrets): void {
  if (error instanceof Object && secrets.size > 0 && !secretsSeen.has(error)) secretsSeen.set(error, secrets);
}

/** Anything that a program threw, as problems with places in its own files. */
export function problemsOfThrown(error: unknown, root: string): Problem[] {
  const secrets = secretsSeen.get(Object(error));
  return describe(error, root).map((problem) => ({
    ...problem,
    message: secrets?.redact(problem.message) ?? problem.message,
  }));
}

function describe(error: unknown, root: string): Problem[] {
  if (!(error instanceof Error)) {
    const at = placesOf(sites.get(Object(error)), root)[0];
    return [{ code: "program_failed", message: `the program threw ${inspect(error, { depth: 2 })}`, at }];
  }
  const own = placesOf(error, root);
  const [at, ...callers] = own.length > 0 ? own : placesOf(sites.get(error), root);
  if (error instanceof CairnError) return error.problems.map((problem) => ({ ...problem, at: problem.at ?? at }));
  if (error instanceof SdkError) return [{ ...error.problem, at: error.problem.at ?? at }];
  const urn = ResourceError.isInstance(error) ? error.resource?.__urn : undefined;
  const hints = [
    properties.has(error) &&
      `It was thrown for the value of the property ${JSON.stringify(properties.get(error)?.key)}.`,
    callers.length > 0 && `Called from ${[...new Set(callers)].slice(0, 5).join(", ")}.`,
  ];
  const hint = hints.filter(Boolean).join(" ") || undefined;
  return [{ code: "program_failed", message: textOf(error), urn, at, hint }];
}

function textOf(error: Error): string {
  const plain = error.name === "Error" || RunError.isInstance(error);
  const { message } = properties.get(error) ?? error;
  let text = plain ? message || "the program threw an Error with no message" : `${error.name}: ${message}`;
  if (InputPropertyError.isInstance(error)) text = `${error.propertyPath}: ${error.reason}`;
  if (InputPropertiesError.isInstance(error)) {
    for (const detail of error.errors) text += `\n${detail.propertyPath}: ${detail.reason}`;
  }
  if (error instanceof AggregateError) for (const inner of error.errors.slice(0, 5)) text += `\n${inner}`;
  return error.cause instanceof Error ? `${text}\ncaused by: ${error.cause.message}` : text;
}
