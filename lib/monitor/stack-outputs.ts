import { containsSecret, isMap, MASK, setKey } from "../model/value.ts";
import type { ResourceResponse } from "../rpc/messages.ts";
import type { ProgramSpec } from "./spec.ts";

/**
 * A stack reference with the outputs filled in that the engine withholds, for an SDK that can't ask for them later.
 * @throws the errors of a missing or wrong key.
 */
export async function withSecretOutputs(response: ResourceResponse, spec: ProgramSpec): Promise<ResourceResponse> {
  const { name: stack, outputs: given } = response.object;
  if (typeof stack !== "string" || !isMap(given)) return response;
  const outputs = { ...given };
  for (const [name, value] of Object.entries(given)) {
    if (value === MASK) setKey(outputs, name, (await spec.stackOutput?.(stack, name)) ?? null);
  }
  const secretOutputNames = Object.keys(outputs).filter((name) => containsSecret(outputs[name]));
  return { ...response, object: { ...response.object, outputs, secretOutputNames } };
}
