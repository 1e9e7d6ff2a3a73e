/** The two types that Terraform serves itself. Cairn serves them from its package `builtin`. */
import type { TypeSchema } from "../schema/types.ts";

export const TERRAFORM_DATA = "builtin:index:TerraformData";
export const REMOTE_STATE = "builtin:index:terraformRemoteState";
/** Stands for an ephemeral variable, so that the engine knows which inputs it must never store. */
export const EPHEMERAL_VARIABLE = "builtin:ephemeral:TerraformVariable";

export const terraformDataSchema: TypeSchema = {
  name: "terraform_data",
  version: 0,
  fields: [
    { name: "id", key: "id", type: "string", computed: true },
    { name: "input", key: "input", type: "dynamic", optional: true },
    { name: "output", key: "output", type: "dynamic", computed: true },
    { name: "triggers_replace", key: "triggersReplace", type: "dynamic", optional: true },
  ],
};

export const remoteStateSchema: TypeSchema = {
  name: "terraform_remote_state",
  version: 0,
  fields: [
    { name: "backend", key: "backend", type: "string", required: true },
    { name: "config", key: "config", type: "dynamic", optional: true },
    { name: "defaults", key: "defaults", type: "dynamic", optional: true },
    { name: "outputs", key: "outputs", type: "dynamic", computed: true },
    { name: "workspace", key: "workspace", type: "string", optional: true },
  ],
};
