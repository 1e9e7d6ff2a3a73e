import type { Provider } from "../engine/provider.ts";
import { CairnError } from "../model/errors.ts";
import { EPHEMERAL_VARIABLE, REMOTE_STATE, TERRAFORM_DATA } from "../terraform/built-in-schemas.ts";

/** The package `builtin`, with what Terraform serves itself added. That code is loaded at its first use. */
export function withTerraformBuiltIns(builtin: Provider, root: string): Provider {
  const data = (): Promise<typeof import("../terraform/terraform-data.ts")> => import("../terraform/terraform-data.ts");
  const isData = ({ type }: { type: string }): boolean => type === TERRAFORM_DATA;
  return {
    ...builtin,
    plan: async (request) => (isData(request) ? (await data()).planData(request) : builtin.plan(request)),
    apply: async (request) => (isData(request) ? (await data()).applyData(request) : builtin.apply(request)),
    delete: async (request) => (isData(request) ? { problems: [] } : builtin.delete(request)),
    read: async (subject, prior) => (isData(subject) ? prior : builtin.read(subject, prior)),
    import: async (subject, id, hints) =>
      isData(subject) ? (await data()).adoptData(JSON.stringify({ id })) : builtin.import(subject, id, hints),
    move: async (request) => (isData(request) ? (await data()).moveToData(request) : undefined),
    recoverCreate: async (subject, inputs) => (isData(subject) ? null : builtin.recoverCreate?.(subject, inputs)),
    invoke: async (token, args) =>
      token === REMOTE_STATE
        ? (await import("./remote-state.ts")).readRemoteState(root, args)
        : builtin.invoke(token, args),
    async open({ type }) {
      if (type === EPHEMERAL_VARIABLE) return { outputs: {}, close: async () => {} };
      throw new CairnError({ code: "unknown_type", message: "its provider has no ephemeral resources" });
    },
  };
}
