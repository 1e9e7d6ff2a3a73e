import type { Goal, GoalResult } from "../model/goal.ts";
import { makeUrn, STACK_TYPE, stackUrn, type Urn } from "../model/urn.ts";
import type { Declaration, Source, SourceRun, StackName } from "./source.ts";

/** An existing object to adopt. */
export interface ImportSpec {
  type: string;
  name: string;
  id: string;
  /** A recorded instance, in place of the default one. */
  provider?: Urn;
}

/** Declares nothing, so that all is left over: a destroy that does not run the program. */
export function emptySource({ project, stack }: StackName): Source {
  return { project, stack, stamp: {}, run: () => runGoals([]) };
}

/** Declares the objects to adopt, with the inputs that they turn out to have, and keeps the rest of the stack. */
export function importSource({ project, stack }: StackName, imports: ImportSpec[]): Source {
  const parent = stackUrn(stack, project);
  const root: Goal = { urn: parent, kind: "component", type: STACK_TYPE, inputs: {}, dependencies: [] };
  const goals = imports.map(({ type, name, id, provider }): Goal => {
    const urn = makeUrn({ stack, project, type, name });
    return { urn, kind: "managed", type, inputs: {}, dependencies: [], parent, id, provider, adoptInputs: true };
  });
  return { project, stack, stamp: {}, partial: true, run: () => runGoals([[root], goals]) };
}

/** Declares each wave once the one before has been answered. */
function runGoals(waves: Goal[][]): SourceRun {
  let closed = false;
  let complete = false;
  return {
    async *[Symbol.asyncIterator](): AsyncGenerator<Declaration> {
      for (const wave of waves) {
        if (closed) return;
        const answers: Promise<GoalResult>[] = [];
        for (const goal of wave) {
          const { promise, resolve } = Promise.withResolvers<GoalResult>();
          answers.push(promise);
          yield { kind: "goal", goal, done: resolve };
        }
        await Promise.all(answers);
      }
      complete = !closed;
    },
    ending: () => ({ complete, problems: [], skipped: [] }),
    async close() {
      closed = true;
    },
  };
}
