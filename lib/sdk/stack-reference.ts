import { didYouMean } from "../model/suggest.ts";
import { STACK_REFERENCE_TYPE } from "../model/urn.ts";
import { MASK, setKey } from "../model/value.ts";
import { GET_STACK_OUTPUT } from "../rpc/messages.ts";
import { noteSkipped } from "./apply-scope.ts";
import { output } from "./combinators.ts";
import { monitorOf } from "./connection.ts";
import { deserialize } from "./deserialize.ts";
import { SdkError } from "./errors.ts";
import { blame } from "./failure.ts";
import type { Input, Inputs, Output, Untyped } from "./input-types.ts";
import type { CustomResourceOptions } from "./option-types.ts";
import { makeOutput, settled, stateOf } from "./output.ts";
import { Lineage, type OutputState } from "./output-state.ts";
import { captureSite } from "./place.ts";
import { CustomResource } from "./resource.ts";
import { currentStore } from "./store.ts";

export interface StackReferenceArgs {
  /** The other stack: `stack`, `project/stack` or `organization/project/stack`. By default, the resource's name. */
  readonly name?: Input<string>;
}

/** One of the two is set, unless there is no such output. */
export interface StackReferenceOutputDetails {
  readonly value?: Untyped;
  readonly secretValue?: Untyped;
}

/** What the engine gave each reference: there, an output that takes the other stack's key reads as the mask. */
const given = new WeakMap<StackReference, { outputs: Output<Inputs>; secretNames: Output<string[]> }>();

/** The outputs of another stack. Each keeps its own secrecy, and only a secret one that is used takes that stack's key. */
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
    const { outputs, secretOutputNames: secretNames } = this;
    given.set(this, { outputs, secretNames });
    let all: Output<Inputs> | undefined;
    Object.defineProperty(this, "outputs", { get: () => (all ??= makeOutput(readAll(this), [this])) });
    Object.defineProperty(this, "secretOutputNames", {
      get: () => makeOutput(namesOfSecrets(outputs, secretNames), [this]),
    });
  }

  /** One output, or undefined if the stack has none of that name. */
  getOutput(name: Input<string>): Output<Untyped> {
    return makeOutput(read(this, name, false), [this]);
  }

  requireOutput(name: Input<string>): Output<Untyped> {
    return makeOutput(read(this, name, true), [this]);
  }

  async getOutputDetails(name: string): Promise<StackReferenceOutputDetails> {
    const { value, secret } = await readNow(this, name, false);
    if (secret) currentStore().opened.add(value);
    return secret ? { secretValue: value } : { value };
  }

  /** The value itself. It throws if that is secret. */
  async getOutputValue(name: string): Promise<Untyped> {
    return unlessSecret(await readNow(this, name, false), name, "getOutput");
  }

  /** The value itself. It throws if that is secret or missing. */
  async requireOutputValue(name: string): Promise<Untyped> {
    return unlessSecret(await readNow(this, name, true), name, "requireOutput");
  }
}

async function read(reference: StackReference, name: Input<string>, required: boolean): Promise<OutputState> {
  const site = captureSite();
  const [key, outputs, secretNames] = await Promise.all([
    settled(output(name)),
    settled(given.get(reference)?.outputs ?? reference.outputs),
    settled(given.get(reference)?.secretNames ?? reference.secretOutputNames),
  ]);
  const lineage = new Lineage().add(outputs);
  if (key.known && Array.isArray(secretNames.value)) lineage.secret = secretNames.value.includes(key.value);
  lineage.add(key);
  if (!key.known || !outputs.known) return lineage.stateOf(undefined, false);
  const [values, wanted] = [(outputs.value ?? {}) as Inputs, String(key.value)];
  if (isWithheld(values, wanted)) {
    const found = await readWithheld(reference, wanted).catch((error: unknown) => Promise.reject(blame(error, site)));
    return lineage.add(found).stateOf(found.value);
  }
  if (Object.hasOwn(values, wanted)) return lineage.stateOf(values[wanted]);
  if (!required) return lineage.stateOf(undefined);
  const message = `the stack ${(await stateOf(reference.name)).value} has no output ${JSON.stringify(wanted)}`;
  throw blame(new SdkError({ code: "output_missing", message, hint: didYouMean(wanted, Object.keys(values)) }), site);
}

/** As {@link read}, for the getters that give `undefined` while the output is not known. */
async function readNow(reference: StackReference, name: string, required: boolean): Promise<OutputState> {
  const [store, site] = [currentStore(), captureSite()];
  const state = await read(reference, name, required);
  if (!state.known) noteSkipped(store, state, site);
  return state;
}

function isWithheld(outputs: Inputs, name: string): boolean {
  return Object.hasOwn(outputs, name) && outputs[name] === MASK && !currentStore().options.testModeEnabled;
}

async function readWithheld(reference: StackReference, name: string): Promise<OutputState> {
  const args = { stack: String((await stateOf(reference.name)).value), name };
  const response = await monitorOf(currentStore()).invoke({ tok: GET_STACK_OUTPUT, args });
  return deserialize(response.return?.value);
}

async function readAll(reference: StackReference): Promise<OutputState> {
  const state = await settled(given.get(reference)?.outputs ?? {});
  if (!state.known || !state.value) return state;
  const lineage = new Lineage().add(state);
  const values = { ...state.value } as Inputs;
  for (const name of Object.keys(values).filter((key) => isWithheld(values, key))) {
    const found = await readWithheld(reference, name);
    lineage.add(found);
    setKey<unknown>(values, name, found.value);
  }
  return lineage.stateOf(values);
}

async function namesOfSecrets(outputs: Output<Inputs>, marked: Output<string[]>): Promise<OutputState> {
  const [{ value }, names] = await Promise.all([settled(outputs), settled(marked)]);
  if (!Array.isArray(names.value)) return names;
  const withheld = Object.keys(value ?? {}).filter((name) => isWithheld(value as Inputs, name));
  return names.with({ value: [...names.value, ...withheld] });
}

function unlessSecret({ value, secret }: OutputState, name: string, alternative: string): unknown {
  if (!secret) return value;
  throw new SdkError({
    code: "output_misused",
    message: `the output ${JSON.stringify(name)} is secret`,
    hint: `Use ${alternative}.`,
  });
}
