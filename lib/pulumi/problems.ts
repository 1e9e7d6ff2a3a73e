import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError, type Problem, throwProblems } from "../model/errors.ts";
import { type Refusal, RefusedCall } from "../rpc/pulumi-services.ts";

function failureProblems(failures: Refusal["failures"] = [], code: ErrorCode): Problem[] {
  return failures.map(({ property, reason = "is not valid" }) => ({
    code,
    message: property ? `${property}: ${reason}` : reason,
  }));
}

/** @throws a `CairnError` with one problem for each failure, if there are any. */
export function throwFailures(failures: Refusal["failures"], code: ErrorCode): void {
  throwProblems(failureProblems(failures, code));
}

export function refusalProblems(refusal: Refusal): [Problem, ...Problem[]] {
  const failures = failureProblems(refusal.failures, "invalid_input");
  const text = refusal.message.trim();
  if (failures[0] && text === "") return [failures[0], ...failures.slice(1)];
  const reasons = refusal.partial?.reasons?.filter((reason) => !text.includes(reason)) ?? [];
  const message = [text || "the provider gave no reason for its failure", ...reasons].join("\n");
  return [
    {
      code: refusal.code ?? "provider_error",
      message,
      ...(refusal.at && { at: refusal.at }),
      ...(refusal.hint && { hint: refusal.hint }),
    },
    ...failures,
  ];
}

/** For `catch`: throws a refusal as a `CairnError`, and anything else as it is. */
export function explain(error: unknown): never {
  throw error instanceof RefusedCall ? new CairnError(...refusalProblems(error.refusal)) : error;
}

/** For `catch`: undefined if the provider has no such method, and otherwise as {@link explain}. */
export function unlessUnimplemented(error: unknown): undefined {
  return error instanceof RefusedCall && error.refusal.unimplemented ? undefined : explain(error);
}
