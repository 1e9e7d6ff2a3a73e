/** Converts what a provider's own code returns and throws into the form that crosses the pipe. */
import type { PropertyMap } from "../model/value.ts";
import { type Refusal, RefusedCall } from "../rpc/pulumi-services.ts";
import { SdkError } from "../sdk/errors.ts";
import { problemsOfThrown } from "../sdk/failure.ts";
import { serializeProperties } from "../sdk/serialize.ts";

/** @throws `invalid_value`, with the path. `what` names the value. */
export async function toProperties(value: unknown, what: string): Promise<PropertyMap> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new SdkError({ code: "invalid_value", message: `${what} must be an object of properties` });
  }
  const warn = (message: string): void => console.error(`warning: in ${what}, ${message}`);
  return (await serializeProperties(value, { warn })).properties;
}

export function refusalOf(error: unknown): Refusal {
  if (error instanceof RefusedCall) return error.refusal;
  if (!(error instanceof Error)) {
    const message: unknown = typeof error === "string" ? error : Object(error).message;
    if (typeof message === "string") return { message };
  }
  const problems = problemsOfThrown(error, process.cwd());
  const { code, at, hint } = problems[0] ?? {};
  const message = problems.map((problem) => problem.message).join("\n");
  return { code: code === "program_failed" ? undefined : code, message, at, hint };
}
