import type { Provider } from "../engine/provider.ts";
import { equal } from "../model/equality.ts";
import { CairnError } from "../model/errors.ts";
import { STASH_TYPE } from "../model/urn.ts";
import { containsSecret, containsUnknown, secret } from "../model/value.ts";

/** The provider of the package `pulumi`. Its one type keeps in the state, as `output`, the `input` that it was made with. */
export function stashProvider(): Provider {
  return {
    checkConfig: async () => ({}),
    diffConfig: async () => [],
    configure: async () => {},
    async plan({ type, inputs, prior, ephemeral }) {
      if (type !== STASH_TYPE) refuse("unknown_type", `the package pulumi has no type ${JSON.stringify(type)}`);
      if (ephemeral.length > 0) refuse("invalid_input", "input cannot be ephemeral: a Stash records it");
      const { input, ...rest } = inputs;
      if (input === undefined || Object.keys(rest).length > 0)
        refuse("invalid_input", "a Stash takes one input, named input");
      const same = prior && !containsUnknown(input) && equal(prior.inputs.input, input);
      const kept = prior ? (prior.outputs.output ?? null) : input;
      // A value that was stashed in the clear, and has since been marked, is a secret in both places.
      const output = containsSecret(input) && !containsSecret(kept) && equal(kept, input) ? secret(kept) : kept;
      return {
        action: !prior ? "create" : same ? "same" : "update",
        id: prior?.id,
        inputs,
        outputs: { input, output },
        complete: true,
        forcedBy: [],
        order: "create-first",
        compare: "inputs",
      };
    },
    apply: async ({ plan: { id = crypto.randomUUID(), inputs, outputs } }) => ({
      object: { id, inputs, outputs },
      problems: [],
    }),
    delete: async () => ({ problems: [] }),
    read: async (_subject, prior) => prior,
    import: async () =>
      refuse("import_unsupported", "a Stash exists only in its stack's state, so it can't be found by an ID"),
    recoverCreate: async () => null,
    invoke: async (token) => refuse("unknown_function", `the package pulumi has no function ${JSON.stringify(token)}`),
    cancel: async () => {},
    close: async () => {},
  };
}

function refuse(code: CairnError["code"], message: string): never {
  throw new CairnError({ code, message });
}
