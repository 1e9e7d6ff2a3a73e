/** Notes for a printed program. Inputs derived from a state can plan no change, and still not create the same object. */
import { messageOf } from "../model/errors.ts";
import { getKey, type PropertyMap } from "../model/value.ts";
import { isInput } from "../schema/types.ts";
import { DERIVED_NAMES, wasWritten } from "./derive-inputs.ts";
import { isError } from "./diagnostics.ts";
import { fromProgram } from "./from-program.ts";
import { type Instance, type Kind, toWire } from "./instance.ts";
import { plannedState, requestPlan } from "./plan.ts";
import type { Member } from "./shape.ts";
import { child, fingerprint, isEmpty, isTfObject, isWhollyKnown, type TfValue } from "./value.ts";

/** One sentence for each kind of difference, found by planning the inputs as a new object. */
export async function notesOn(
  instance: Instance,
  kind: Kind,
  state: TfValue,
  inputs: PropertyMap,
  mirrors: ReadonlySet<string>,
): Promise<string[]> {
  const { shape } = kind;
  const settable = shape.members.filter(({ field }) => field && isInput(field));
  const isWritten = ({ key }: Member): boolean => getKey(inputs, key) !== undefined;
  const note = (members: Member[], text: string): string[] =>
    members.length > 0 ? [`${text}: ${members.map(({ key }) => key).join(", ")}`] : [];
  const { planned, refusal } = await asCreate(instance, kind, inputs);
  const differs = ({ name }: Member): boolean =>
    planned === undefined ||
    !isWhollyKnown(child(planned, name)) ||
    fingerprint(child(planned, name), true) !== fingerprint(child(state, name), true);
  const dropped = settable.filter((member) => {
    const { name } = member;
    const isImplied =
      DERIVED_NAMES.has(name) ||
      wasWritten(state, `${name}_wo`) ||
      mirrors.has(name) ||
      !isEmpty(child(state, `${name}_prefix`));
    return !isWritten(member) && !isImplied && holdsAnything(child(state, name)) && differs(member);
  });
  const writeOnly = settable.filter((member) => member.field?.writeOnly && isWritten(member));
  return [
    ...note(writeOnly, "Write-only, so the state does not hold it; put it into the config"),
    ...note(
      settable.filter(({ name }) => mirrors.has(name)),
      "Left to the separate resources that set it",
    ),
    ...note(dropped, "Left out though the object has a value, so a new object may differ"),
    ...note(
      settable.filter((member) => isWritten(member) && member.field?.computed),
      "Pinned to today's value, which the provider may have chosen",
    ),
    ...(refusal === undefined ? [] : [`As a new object it would be refused: ${refusal}`]),
  ];
}

/** The planned object, or why the provider refuses it. Neither if the provider can't plan it now. */
async function asCreate(
  instance: Instance,
  kind: Kind,
  inputs: PropertyMap,
): Promise<{ planned?: TfValue; refusal?: string }> {
  try {
    const config = fromProgram(kind.shape, inputs);
    const invalid = (await instance.diagnose("Resource", kind, toWire(kind.shape, config))).find(isError);
    if (invalid) return { refusal: `${invalid.summary}` };
    if (instance.configuration === undefined) return {};
    const reply = await requestPlan(instance, kind, undefined, config);
    const failure = reply.diagnostics.find(isError);
    if (failure) return { refusal: `${failure.summary}` };
    return reply.deferred ? {} : { planned: plannedState(instance, kind, reply) };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

function holdsAnything(value: TfValue): boolean {
  if (Array.isArray(value)) return value.some(holdsAnything);
  return isTfObject(value) ? Object.values(value).some(holdsAnything) : !isEmpty(value);
}
