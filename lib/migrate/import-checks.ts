import { identical } from "../model/equality.ts";
import type { Problem } from "../model/errors.ts";
import { recordsOf } from "../model/records.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { describeUrn, parseUrn, type Urn } from "../model/urn.ts";
import type { Value } from "../model/value.ts";
import type { Deployment } from "./read-deployment.ts";

/** How many resources a message names. */
const NAMED = 5;

/** Why putting an imported state in place of a stack's own would lose something, if it would. */
export function overwriteRisk(
  stack: { state: StackState; lineage: string; serial: number },
  imported: StackState,
  position: Deployment["position"],
): Problem | undefined {
  const hint = "Pass --force to import it all the same. `cairn stack restore` undoes an import.";
  if (sameRecords(stack.state, imported)) return undefined;
  if (position?.lineage === stack.lineage) {
    if (position.serial >= stack.serial) return undefined;
    const message = `the file is older than the stack: it was exported at serial ${position.serial}, and the stack is at ${stack.serial}`;
    return { code: "state_rolled_back", message, hint };
  }
  const identity = ({ urn, id }: ResourceState): string => JSON.stringify([urn, id]);
  const kept = new Set(recordsOf(imported).map(identity));
  const managed = recordsOf(stack.state).filter((resource) => resource.kind === "managed");
  const lost = managed.filter((resource) => !kept.has(identity(resource))).map((resource) => resource.urn);
  if (position && managed.length > 0) {
    const message = `the file is of another lineage (${position.lineage}) than the stack (${stack.lineage}), which has resources of its own`;
    return { code: "state_forked", message, hint };
  }
  if (lost.length === 0) return undefined;
  return { code: "stack_not_empty", message: `the file lacks what the stack records: ${someOf(lost)}`, hint };
}

function sameRecords(a: StackState, b: StackState): boolean {
  const plain = ({ resources, intents }: StackState): Value =>
    JSON.parse(JSON.stringify([resources.toSorted((x, y) => x.key - y.key), intents]));
  return identical(plain(a), plain(b));
}

/** @returns a problem unless every record belongs to this stack of this project. */
export function wrongPlace(state: StackState, place: { stack: string; project: string }): Problem | undefined {
  for (const { urn } of recordsOf(state)) {
    const { stack, project } = parseUrn(urn);
    if (stack === place.stack && project === place.project) continue;
    const fixes = [
      ...(project === place.project ? [] : [`name the project ${JSON.stringify(project)} in its project file`]),
      ...(stack === place.stack ? [] : [`pass --stack ${stack}`]),
    ];
    return {
      code: "wrong_stack",
      message: `the file holds the stack ${JSON.stringify(`${project}/${stack}`)}, and this is ${JSON.stringify(`${place.project}/${place.stack}`)}`,
      hint: `To import it, ${fixes.join(", and ")}.`,
    };
  }
  return undefined;
}

/** The first few resources by name, and how many more there are. */
export function someOf(urns: Urn[]): string {
  const more = urns.length > NAMED ? ` and ${urns.length - NAMED} more` : "";
  return urns.slice(0, NAMED).map(describeUrn).join(", ") + more;
}
