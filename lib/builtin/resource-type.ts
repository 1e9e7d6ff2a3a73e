import type { ApplyRequest, DeleteRequest, PlanRequest, ProviderPlan } from "../engine/provider.ts";
import { equal } from "../model/equality.ts";
import { CairnError } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import type { PropertyMap } from "../model/value.ts";
import type { Fields } from "./inputs.ts";

/** What a type adds to a plan. The outputs are those beyond the inputs, which every built-in repeats. */
export type Prediction = Pick<ProviderPlan, "outputs" | "id" | "claim" | "detail"> & { forcedBy: string[] };

/** One built-in resource. A method that throws a `CairnError` has changed nothing that Cairn could record. */
export interface ResourceType {
  fields: Fields;
  /** The request's inputs are checked. */
  predict(request: PlanRequest): Prediction;
  apply(request: ApplyRequest): ProviderObject | Promise<ProviderObject>;
  delete(request: DeleteRequest): void | Promise<void>;
  read(prior: ProviderObject): ProviderObject | null;
  import(id: string, hints: PropertyMap): ProviderObject | null;
  recoverCreate(inputs: PropertyMap): ProviderObject | null | undefined;
  /** What two records have in common if they stand for one object. */
  identify?(object: ProviderObject): string | undefined;
}

/** Thrown by a change that was stopped part of the way. */
export class Interrupted extends CairnError {}

/** Those of the names whose values differ from the prior object's. */
export function changedInputs(prior: ProviderObject | undefined, inputs: PropertyMap, names: string[]): string[] {
  return prior ? names.filter((name) => !equal(prior.inputs[name], inputs[name])) : [];
}

export function refuseImport(what: string): never {
  throw new CairnError({
    code: "import_unsupported",
    message: `a ${what} exists only in the state, so there is nothing to import or read`,
  });
}
