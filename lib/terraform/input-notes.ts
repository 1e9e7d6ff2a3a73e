/** Where inputs that were derived from a state may not describe the object. Planning no change does not show that. */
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

/** One sentence for each sort of doubt, from planning the inputs as a new object. */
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
  const created = await asCreate(instance, kind, inputs);
  const differs = ({ name }: Member): boolean =>
    typeof created !== "object" ||
    !isWhollyKnown(child(created, name)) ||
    fingerprint(child(created, name), true) !== fingerprint(child(state, name), true);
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
    ...(typeof created === "string" ? [`As a new object it would be refused: ${created}`] : []),
  ];
}

/** The planned object, or the provider's objection. Undefined if it can't be asked. */
async function asCreate(instance: Instance, kind: Kind, inputs: PropertyMap): Promise<TfValue | undefined> {
  try {
    const config = fromProgram(kind.shape, inputs);
    const [invalid] = (await instance.diagnose("Resource", kind, toWire(kind.shape, config))).filter(isError);
    if (invalid || instance.configuration === undefined) return invalid && `${invalid.summary}`;
    const reply = await requestPlan(instance, kind, undefined, config);
    const refusal = reply.diagnostics.find(isError);
    return refusal ? `${refusal.summary}` : reply.deferred ? undefined : plannedState(instance, kind, reply);
  } catch (error) {
    return messageOf(error);
  }
}

function holdsAnything(value: TfValue): boolean {
  if (Array.isArray(value)) return value.some(holdsAnything);
  return isTfObject(value) ? Object.values(value).some(holdsAnything) : !isEmpty(value);
}
