import { throwProblems } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { plainOptions } from "../model/plan.ts";
import type { PropertyMap } from "../model/value.ts";
import { PlanContext } from "./context.ts";
import type { Environment } from "./environment.ts";
import { knownPart } from "./executor.ts";
import { unfinished } from "./preview.ts";
import type { Source } from "./source.ts";
import { previewStage } from "./stage.ts";
import { walk } from "./walk.ts";

/** Answers the reads and calls of a program that declares nothing, and gives its exports. It makes no plan. */
export async function evaluate(given: Environment, source: Source): Promise<PropertyMap> {
  const emit: Emit = (event) => event.event !== "planned" && given.emit(event);
  const env = { ...given, emit };
  const state = { resources: [], intents: [] };
  const options = plainOptions("normal");
  await using context = new PlanContext({ env, source, options, seed: "", state, stage: previewStage });
  const { complete } = await walk(context, { dryRun: true });
  throwProblems(context.status.problems);
  if (!complete) throwProblems([unfinished(env)]);
  return knownPart(context.root?.outputs ?? {});
}
