import { withObject } from "../ledger/records.ts";
import { identical } from "../model/equality.ts";
import type { Goal, GoalResult, ProviderChoice } from "../model/goal.ts";
import { isDefaultProvider, packageOf, shortType, type Urn } from "../model/urn.ts";
import { containsUnknown } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import { refuseEphemeralOutputs } from "./ephemeral.ts";
import { knownPart } from "./executor.ts";
import type { Provider } from "./provider.ts";
import { reconcile } from "./reconcile.ts";
import { resultOf } from "./records.ts";
import type { Declaration, Ending, Services } from "./source.ts";

interface WalkOptions {
  dryRun: boolean;
  /** Takes the place of {@link reconcile}. Never throws. */
  reconcile?(goal: Goal): Promise<GoalResult>;
  /** Called when the source has ended, before the goals that are still open are waited for. */
  ended?(ending: Ending): void;
}

/** Runs the source to its end, and completes each of its declarations exactly once. */
export async function walk(context: PlanContext, options: WalkOptions): Promise<Ending> {
  if (context.status.halted) return { complete: false, problems: [], skipped: [] };
  let unanswered: string | undefined;
  const services = servicesOf(context, (what) => {
    unanswered ??= what;
  });
  const run = context.start({ dryRun: options.dryRun, services });
  // The program goes on living while steps that may call its hooks finish.
  context.status.onHalt(() => void context.stage.drained().then(() => run.close()));

  let open = 1;
  const { promise: allDone, resolve } = Promise.withResolvers<void>();
  const finished = (): void => {
    if (--open === 0) resolve();
  };
  for await (const declaration of run) {
    open++;
    const work =
      declaration.kind === "goal"
        ? (options.reconcile?.(declaration.goal) ?? reconcile(context, declaration.goal)).then(declaration.done)
        : recordOutputs(context, declaration).then(declaration.done);
    void work.catch((error: unknown) => context.status.fail(error)).then(finished);
  }
  options.ended?.(run.ending());
  finished();
  await allDone;
  const ending = run.ending();
  context.status.add(ending.problems);
  return { ...ending, unanswered };
}

async function recordOutputs(context: PlanContext, declaration: Declaration & { kind: "outputs" }): Promise<void> {
  const { urn, dependencies = [] } = declaration;
  const declared = context.goals.get(urn);
  const record = context.ledger.current(urn);
  context.env.secrets.learn(declaration.outputs);
  if (declared?.goal.kind !== "component") return;
  context.goals.setOutputs(declared, declaration.outputs);
  if (!record || context.options.mode !== "normal" || context.status.halted) return;
  try {
    if (!declared.goal.parent) refuseEphemeralOutputs(context.goals, dependencies);
    else if (context.goals.ephemeralAmong(dependencies)) return;
    const outputs = context.stage.live ? knownPart(declaration.outputs, record.outputs) : declaration.outputs;
    const { native } = declaration;
    if (!identical(outputs, record.outputs) || !identical(native, record.native))
      await context.stage.record([{ op: "put", resource: withObject(record, { ...record, outputs, native }) }]);
  } catch (error) {
    context.status.fail(error);
  }
}

/** `unanswered` is told of each call that gives the program nothing, where no unknown Output would show that. */
function servicesOf(
  { env, providers, goals, ledger, refresher, stage, held, options, selection }: PlanContext,
  unanswered: (what: string) => void,
): Services {
  /** The program may catch a provider's failure to start, and go on as if there were nothing. */
  const ready = async (what: string, pkg: string, choice: ProviderChoice): Promise<Provider | undefined> => {
    let provider: Provider | undefined;
    try {
      const instance = await providers.chosen(pkg, choice);
      provider = instance?.known ? await instance.configured() : undefined;
      return provider;
    } finally {
      if (!provider) unanswered(what);
    }
  };
  // A destroy or a refresh answers the program from the state, which may still have an object that is gone.
  // One that is narrowed must not read, and so record, what it leaves out.
  const checksObjects = options.mode !== "normal" && !selection.narrowed;
  const anyGone = async (urns: Urn[]): Promise<boolean> => {
    const objects = urns.flatMap((urn) => ledger.current(goals.get(urn)?.recordedAs ?? urn) ?? []);
    await Promise.allSettled(objects.map((object) => refresher.read(object)));
    return objects.some(({ key }) => ledger.get(key)?.absent);
  };
  return {
    async invoke(request) {
      const { token, args, dependencies = [], blocking } = request;
      const name = shortType(token);
      env.secrets.learn(args);
      if (
        containsUnknown(args) ||
        goals.anyChanging(dependencies) ||
        (checksObjects && (await anyGone(dependencies)))
      ) {
        if (blocking || dependencies.length === 0) unanswered(name);
        return undefined;
      }
      const result =
        (await ready(name, packageOf(token), request)) &&
        (await held.resultOf(request, () => providers.invoke(request)));
      if (result && !stage.live) refresher.noteRead(name, [token, args], result);
      return result;
    },
    async withProvider(pkg, choice, use) {
      const provider = await ready(`the provider "${pkg}"`, pkg, choice);
      return provider && use(provider);
    },
    resource(urn) {
      // A default instance is no goal, and a plugin may still look it up.
      const record = isDefaultProvider(urn) ? ledger.current(urn) : undefined;
      return record ? resultOf(record) : goals.get(urn)?.result;
    },
    goesOnAfterError: () => stage.programThrew?.() ?? false,
    providerOf(urn) {
      const provider = ledger.current(urn)?.provider;
      return provider && `${provider.urn}::${provider.id}`;
    },
  };
}
