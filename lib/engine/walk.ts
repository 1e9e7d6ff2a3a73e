import { identical } from "../model/equality.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import { packageOf } from "../model/urn.ts";
import { containsUnknown } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import { refuseEphemeralOutputs } from "./ephemeral.ts";
import { knownPart } from "./executor.ts";
import { anyChanging } from "./held-back.ts";
import { markMatches } from "./secrecy.ts";
import { settle } from "./settle.ts";
import type { Declaration, Ending, Services } from "./source.ts";

interface WalkOptions {
  dryRun: boolean;
  /** Takes the place of {@link settle}. Never throws. */
  settle?(goal: Goal): Promise<GoalResult>;
  /** Called when the source has ended, before the goals that are still open are waited for. */
  ended?(): void;
}

/** Runs the source to its end, and completes each of its declarations exactly once. */
export async function walk(context: PlanContext, options: WalkOptions): Promise<Ending> {
  if (context.halted) return { complete: false, problems: [], skipped: [] };
  const run = context.source.run({ dryRun: options.dryRun, services: servicesOf(context) });
  context.run = run;
  // The program goes on living while steps that may call its hooks finish.
  context.onHalt(() => void context.stage.drained().then(() => run.close()));

  let open = 1;
  const { promise: allDone, resolve } = Promise.withResolvers<void>();
  const finished = (): void => {
    if (--open === 0) resolve();
  };
  for await (const declaration of run) {
    open++;
    const work =
      declaration.kind === "goal"
        ? (options.settle?.(declaration.goal) ?? settle(context, declaration.goal)).then(declaration.done)
        : recordOutputs(context, declaration).then(declaration.done);
    void work.catch((error: unknown) => context.fail(error)).then(finished);
  }
  options.ended?.();
  finished();
  await allDone;
  const ending = run.ending();
  context.problems.push(...ending.problems);
  return ending;
}

async function recordOutputs(context: PlanContext, declaration: Declaration & { kind: "outputs" }): Promise<void> {
  const { urn, dependencies = [] } = declaration;
  const declared = context.declared.get(urn);
  const record = context.ledger.current(urn);
  context.env.secrets.learn(declaration.outputs);
  if (declared?.goal.kind !== "component") return;
  declared.result = { status: "done", outputs: declaration.outputs, complete: true };
  if (!record || context.steering.mode !== "normal" || context.halted) return;
  try {
    if (!declared.goal.parent) refuseEphemeralOutputs(context, dependencies);
    else if (dependencies.some((source) => context.ephemeral.has(source))) return;
    const outputs = context.stage.live ? knownPart(declaration.outputs, record.outputs) : declaration.outputs;
    if (!identical(outputs, record.outputs))
      await context.stage.record([{ op: "put", resource: { ...record, outputs } }]);
  } catch (error) {
    context.fail(error);
  }
}

export function servicesOf(context: PlanContext): Services {
  return {
    async invoke(request) {
      const { token, args, dependencies = [] } = request;
      context.env.secrets.learn(args);
      const instance = await context.instances.chosen(packageOf(token), request);
      if (!instance?.known || containsUnknown(args) || anyChanging(context, dependencies)) return undefined;
      const result = await context.ask(instance, (provider) => provider.invoke(token, args));
      context.env.secrets.learn(result);
      return markMatches(context.env.secrets, result);
    },
    async withProvider(pkg, choice, use) {
      const instance = await context.instances.chosen(pkg, choice);
      return instance?.known ? use(await instance.configured()) : undefined;
    },
    resource: (urn) => context.declared.get(urn)?.result,
  };
}
