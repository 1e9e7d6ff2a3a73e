import { CairnError } from "../model/errors.ts";

/** Stored bytes are not what was written. Nothing writes over them until a person has chosen what to restore. */
export function stateDamaged(what: string, why: string): CairnError {
  return new CairnError({
    code: "state_damaged",
    message: `${what} is damaged: ${why}. Nothing was changed`,
    hint: "`cairn stack restore` sets the damaged bytes aside and rebuilds the state from all that is intact.",
  });
}
