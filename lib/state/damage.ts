import { CairnError, codeOf } from "../model/errors.ts";

/** Stored bytes are not what was written. Nothing writes over them until a person has chosen what to restore. */
export function stateDamaged(what: string, why: string): CairnError {
  return new CairnError({
    code: "state_damaged",
    message: `${what} is damaged: ${why}. Nothing was changed`,
    hint: "`cairn stack restore` sets the damaged bytes aside and rebuilds the state from all that is intact.",
  });
}

/** Whether the error says that a stored version is damaged, or that no key at hand opens it. */
export function isUnopenable(error: unknown): boolean {
  return ["state_damaged", "key_missing", "key_wrong"].includes(codeOf(error) ?? "");
}
