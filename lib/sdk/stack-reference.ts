import { didYouMean } from "../model/suggest.ts";
import { STACK_REFERENCE_TYPE } from "../model/urn.ts";
import { output } from "./combinators.ts";
import { SdkError } from "./errors.ts";
import { blame } from "./failure.ts";
import type { Input, Inputs, Output, Untyped } from "./input-types.ts";
import type { CustomResourceOptions } from "./option-types.ts";
import { makeOutput, settled, stateOf } from "./output.ts";
import { Lineage, type OutputState } from "./output-state.ts";
import { captureSite } from "./place.ts";
import { CustomResource } from "./resource.ts";

export interface StackReferenceArgs {
  /** The other stack: `stack`, `project/stack` or `organization/project/stack`. By default, the resource's name. */
  readonly name?: Input<string>;
}

/** One of the two is set, unless there is no such output. */
export interface StackReferenceOutputDetails {
  readonly value?: Untyped;
  readonly secretValue?: Untyped;
}

/** The outputs of another stack. Each keeps its own secrecy. */
export class StackReference extends CustomResource {
  declare readonly name: Output<string>;
  /** All of them. It is secret if one is. */
  declare readonly outputs: Output<Inputs>;
  declare readonly secretOutputNames: Output<string[]>;

  constructor(name: string, args?: StackReferenceArgs, opts?: CustomResourceOptions) {
    const stack = args?.name || name;
    super(
      STACK_REFERENCE_TYPE,
      name,
      { name: stack, outputs: undefined, secretOutputNames: undefined },
      { ...opts, id: stack },
    );
  }

  /** One output, or undefined if the stack has none of that name. */
  getOutput(name: Input<string>): Output<Untyped> {
    return makeOutput(read(this, name, false), [this]);
  }

  requireOutput(name: Input<string>): Output<Untyped> {
    return makeOutput(read(this, name, true), [this]);
  }

  async getOutputDetails(name: string): Promise<StackReferenceOutputDetails> {
    const { value, secret } = await read(this, name, false);
    return secret ? { secretValue: value } : { value };
  }

  /** The value itself. It throws if that is secret. */
  async getOutputValue(name: string): Promise<Untyped> {
    return unlessSecret(await read(this, name, false), name, "getOutput");
  }

  /** The value itself. It throws if that is secret or missing. */
  async requireOutputValue(name: string): Promise<Untyped> {
    return unlessSecret(await read(this, name, true), name, "requireOutput");
  }
}

async function read(reference: StackReference, name: Input<string>, required: boolean): Promise<OutputState> {
  const site = captureSite();
  const [key, outputs, secretNames] = await Promise.all([
    settled(output(name)),
    settled(reference.outputs),
    settled(reference.secretOutputNames),
  ]);
  const lineage = new Lineage().add(outputs);
  if (key.known && Array.isArray(secretNames.value)) lineage.secret = secretNames.value.includes(key.value);
  lineage.add(key);
  if (!key.known || !outputs.known) return lineage.stateOf(undefined, false);
  const [values, wanted] = [(outputs.value ?? {}) as Inputs, String(key.value)];
  if (Object.hasOwn(values, wanted)) return lineage.stateOf(values[wanted]);
  if (!required) return lineage.stateOf(undefined);
  const message = `the stack ${(await stateOf(reference.name)).value} has no output ${JSON.stringify(wanted)}`;
  throw blame(new SdkError({ code: "output_missing", message, hint: didYouMean(wanted, Object.keys(values)) }), site);
}

function unlessSecret({ value, secret }: OutputState, name: string, alternative: string): unknown {
  if (!secret) return value;
  throw new SdkError({
    code: "output_misused",
    message: `the output ${JSON.stringify(name)} is secret`,
    hint: `Use ${alternative}.`,
  });
}
