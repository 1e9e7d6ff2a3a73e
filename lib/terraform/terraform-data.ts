/** `terraform_data`, which stands for no object: it keeps a value, and is replaced when another changes. */
import type { ApplyRequest, MoveRequest, Outcome, PlanRequest, ProviderPlan } from "../engine/provider.ts";
import type { ProviderObject } from "../model/resource.ts";
import { containsSecret, type PropertyMap, secret } from "../model/value.ts";
import { terraformDataSchema } from "./built-in-schemas.ts";
import { exactValue } from "./exact-values.ts";
import { fromProgram } from "./from-program.ts";
import { checkIgnored, restoreIgnored } from "./ignore.ts";
import { carrySecrecy } from "./secrecy.ts";
import { shapeOfFields } from "./shape.ts";
import { fromStateJson, toStateJson } from "./state-json.ts";
import { nativeOf } from "./stored.ts";
import { toProperties } from "./to-program.ts";
import { child, Dynamic, isWhollyKnown, sameValue, TF_UNKNOWN, type TfObject, type TfValue } from "./value.ts";

const shape = shapeOfFields(terraformDataSchema.fields);

function outputsOf(state: TfValue, inputs: PropertyMap): PropertyMap {
  const outputs = carrySecrecy(inputs, toProperties(shape, state));
  const hidden = containsSecret(inputs.input) && outputs.output !== undefined;
  return hidden ? { ...outputs, output: secret(outputs.output ?? null) } : outputs;
}

function objectOf(state: TfValue, inputs: PropertyMap): ProviderObject {
  const native = { version: 0, state: toStateJson(shape, state) };
  return { id: String(child(state, "id")), inputs, outputs: outputsOf(state, inputs), native };
}

export function planData({ inputs, declared, ignore, prior }: PlanRequest): ProviderPlan {
  checkIgnored(shape, ignore);
  const before = prior ? fromStateJson(shape, nativeOf(prior).state) : null;
  const config = restoreIgnored(shape, ignore, before, fromProgram(shape, declared), "config");
  const changes = (name: string): boolean =>
    !isWhollyKnown(child(config, name)) || !sameValue(child(config, name), child(before, name));
  const action = !prior ? "create" : changes("triggers_replace") ? "replace" : changes("input") ? "update" : "same";
  const input = child(config, "input");
  const later = input instanceof Dynamic ? new Dynamic(input.type, TF_UNKNOWN) : input;
  const planned: TfObject = {
    id: action === "create" || action === "replace" ? TF_UNKNOWN : child(before, "id"),
    input,
    output: action === "same" ? child(before, "output") : later,
    triggers_replace: child(config, "triggers_replace"),
  };
  const recorded = prior ? inputs : declared;
  return {
    action,
    inputs: recorded,
    outputs: outputsOf(planned, recorded),
    complete: true,
    id: action === "same" || action === "update" ? prior?.id : undefined,
    forcedBy: action === "replace" ? [["triggersReplace"]] : [],
    order: "delete-first",
    compare: "outputs",
    detail: planned,
    native: () => exactValue(shape, planned),
  };
}

export function applyData({ plan, prior }: ApplyRequest): Outcome {
  const planned = plan.detail as TfObject;
  const state: TfObject = { ...planned, id: prior?.id ?? crypto.randomUUID(), output: child(planned, "input") };
  return { object: objectOf(state, plan.inputs), problems: [] };
}

/** A `null_resource` becomes one, with its triggers. */
export function moveToData({ prior, from, inputs }: MoveRequest): ProviderObject | undefined {
  if (from.typeName !== "null_resource") return undefined;
  const { id, triggers } = JSON.parse(nativeOf(prior).state);
  const type = ["object", Object.fromEntries(Object.keys(triggers ?? {}).map((key) => [key, "string"]))];
  const attributes = JSON.stringify({ id, triggers_replace: triggers && { value: triggers, type } });
  return adoptData(attributes, containsSecret(inputs.triggersReplace) ? ["triggers_replace"] : []);
}

/** From the attributes in a Terraform state. `secretNames` are those that it calls sensitive. */
export function adoptData(attributes: string, secretNames: string[] = []): ProviderObject {
  const state = fromStateJson(shape, attributes);
  const { id: _id, output: _output, ...inputs } = toProperties(shape, state);
  for (const name of secretNames) {
    const key = shape.byName.get(name)?.key ?? name;
    if (inputs[key] !== undefined) inputs[key] = secret(inputs[key]);
  }
  return objectOf(state, inputs);
}
