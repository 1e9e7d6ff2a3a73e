import { randomInt, randomUUID } from "node:crypto";
import type { ProviderObject } from "../model/resource.ts";
import { isMap, secret, UNKNOWN, unwrap } from "../model/value.ts";
import { mustBe, type Rule } from "./inputs.ts";
import { changedInputs, type ResourceType, refuseImport } from "./resource-type.ts";

const LONGEST = 4096;
const PLAIN = ["abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"];
/** No quote, backslash, `$` or space, which most often break the file that a password is put in. */
const SPECIAL = "!#%&()*+-:<=>?@[]_{}";

const length: Rule = (value) => {
  const wanted = `a whole number from 1 to ${LONGEST}`;
  if (typeof value !== "number") return mustBe(wanted, value);
  return Number.isInteger(value) && value >= 1 && value <= LONGEST ? undefined : `must be ${wanted}`;
};

export const passwordType: ResourceType = {
  fields: {
    length: { rule: length, fallback: 32 },
    special: { rule: (value) => (typeof value === "boolean" ? undefined : mustBe("a boolean", value)), fallback: true },
    keepers: { rule: (value) => (isMap(value) ? undefined : mustBe("an object", value)) },
  },
  predict({ inputs, prior }) {
    const forcedBy = changedInputs(prior, inputs, ["length", "special", "keepers"]);
    const kept = forcedBy.length === 0 ? prior : undefined;
    return { outputs: { result: secret(kept?.outputs.result ?? UNKNOWN) }, id: kept?.id, forcedBy };
  },
  apply({ plan: { inputs, outputs }, prior }): ProviderObject {
    if (prior) return { id: prior.id, inputs, outputs };
    const result = generate(Number(unwrap(inputs.length)), unwrap(inputs.special) ? [...PLAIN, SPECIAL] : PLAIN);
    return { id: randomUUID(), inputs, outputs: { ...inputs, result: secret(result) } };
  },
  delete() {},
  read: (prior) => prior,
  import: () => refuseImport("Password"),
  // A password that was never recorded was never given to anything.
  recoverCreate: () => null,
};

/** Uniform over the passwords that have a character of each class, where the length allows that. */
function generate(size: number, classes: string[]): string {
  const alphabet = classes.join("");
  for (;;) {
    const characters = Array.from({ length: size }, () => alphabet.charAt(randomInt(alphabet.length)));
    const complete = classes.every((members) => characters.some((character) => members.includes(character)));
    if (complete || size < classes.length) return characters.join("");
  }
}
