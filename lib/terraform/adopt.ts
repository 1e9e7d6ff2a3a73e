import type { Subject } from "../engine/provider.ts";
import { getPath, type PropertyPath, setPath } from "../model/path.ts";
import type { ProviderObject } from "../model/resource.ts";
import { isMap, type PropertyMap, secret, type Value } from "../model/value.ts";
import { deriveInputs } from "./derive-inputs.ts";
import { notesOn } from "./input-notes.ts";
import type { Instance } from "./instance.ts";
import { toProgramPath } from "./paths.ts";
import { recordedInputs } from "./secrecy.ts";
import { idAttribute, type Native, NO_ID, toNative, upgradeNative } from "./stored.ts";
import { toProperties } from "./to-program.ts";

/** One entry of `instances` in a `terraform.tfstate` of version 4. A number may be given as a string of its digits. */
export interface StateInstance {
  schema_version?: number;
  attributes?: Value;
  /** In place of `attributes`, in a state from before Terraform 0.12. */
  attributes_flat?: Record<string, string>;
  sensitive_attributes?: SensitiveStep[][] | null;
  private?: string;
  identity?: Value;
  identity_schema_version?: number;
  status?: string;
}

type SensitiveStep = { type: "get_attr"; value: string } | { type: "index"; value: { value: string | number } };

/**
 * Turns an instance of a Terraform state into a record. `unwritten` lists its write-only inputs, whose values the state
 * lacks. `mirrors` names the attributes that other resources set; only a caller that prints a program gives it, and
 * only that caller gets `notes`.
 */
export async function adoptObject(
  instance: Instance,
  { urn, type }: Subject,
  stored: StateInstance,
  mirrors?: ReadonlySet<string>,
): Promise<{ object: ProviderObject; notes: string[]; unwritten: string[] }> {
  const kind = instance.resource(type);
  const native: Native = {
    version: stored.schema_version ?? 0,
    state: stored.attributes ? JSON.stringify(stored.attributes) : "",
    private: stored.private,
    identity: stored.identity
      ? { version: stored.identity_schema_version ?? 0, json: JSON.stringify(stored.identity) }
      : undefined,
  };
  const object = await upgradeNative(instance, kind, native, { urn, flatmap: stored.attributes_flat });
  const { inputs, legacy } = await deriveInputs(instance, kind, object, mirrors);
  const sensitive = (stored.sensitive_attributes ?? []).map((steps) =>
    toProgramPath(
      kind.shape,
      steps.map((step) => (step.type === "get_attr" ? step.value : step.value.value)),
    ),
  );
  const adopted: ProviderObject = {
    id: idAttribute(object.state) ?? NO_ID,
    inputs: withSecrets(recordedInputs(kind.shape, inputs), sensitive),
    outputs: withSecrets(toProperties(kind.shape, object.state), sensitive),
    native: toNative(kind, { ...object, legacy }),
    ...(stored.status === "tainted" && { health: "tainted" }),
  };
  const unwritten = Object.keys(inputs).filter((key) => kind.shape.byKey.get(key)?.field?.writeOnly);
  return {
    object: adopted,
    unwritten,
    notes: mirrors ? await notesOn(instance, kind, object.state, inputs, mirrors) : [],
  };
}

function withSecrets(properties: PropertyMap, paths: PropertyPath[]): PropertyMap {
  return paths.reduce((result, path) => {
    const value = getPath(result, path) ?? null;
    const marked = value === null ? result : setPath(result, path, secret(value));
    return isMap(marked) ? marked : result;
  }, properties);
}
