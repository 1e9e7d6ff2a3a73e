import { expect } from "bun:test";
import { protectResources } from "../../lib/ledger/edits.ts";
import { hasWork } from "../../lib/operations/report.ts";
import { edited, nameOf, programOf, slotOf } from "./random-program.ts";
import { Referee } from "./referee.ts";

/** Runs a scenario, and then shows that the stack can be finished and destroyed. */
export async function play({ seed, first, runs }) {
  const referee = new Referee(seed);
  const { world } = referee;
  const { cloud } = world;
  let specs = first.map((spec, slot) => ({ ...spec, slot }));
  cloud.defaults = { region: "0" };
  for (const run of runs) {
    specs = run.edits.reduce(edited, specs);
    if (run.drift) referee.drift(run.drift);
    if (run.region !== undefined) cloud.defaults = { region: String(run.region) };
    const stop = new AbortController();
    let calls = 0;
    cloud.fault = (operation, name) => {
      if (/create|update|delete/.test(operation) && calls++ === run.stopAtCall) stop.abort();
      return run.faults.find((fault) => fault.operation === operation && fault.slot === slotOf(name))?.kind;
    };
    const address = (slot) =>
      slot === undefined ? [] : [nameOf(specs.find((spec) => spec.slot === slot) ?? { slot })];
    const planOptions = {
      targets: address(run.target),
      excludes: address(run.exclude),
      replaces: run.mode === "normal" ? address(run.replace) : [],
    };
    cloud.guardsUse = run.guardsUse;
    const between = () => {
      if (run.lateEdit) specs = edited(specs, run.lateEdit);
    };
    await referee.run(
      programOf(() => specs, run),
      {
        between,
        declared: () => specs.map(nameOf),
        ...run,
        ...planOptions,
        stop: stop.signal,
        approve: () => !run.refuseRounds,
      },
    );
    cloud.stopFailing();
    await referee.recover();
  }

  if (world.state.resources.length > 0) world.state = protectResources(world.state, ["*"], false).state;
  cloud.guardsUse = false;
  const program = programOf(() => specs, { calm: true });
  const options = { lookAhead: seed % 2 === 0, declared: () => specs.map(nameOf) };
  let clean = await referee.run(program, options);
  for (let tries = 0; tries < 3 && clean.problems.some(({ message }) => message === "the name is taken"); tries++) {
    referee.freeStrictNames();
    clean = await referee.run(program, options);
  }
  expect([clean.problems, clean.pending]).toEqual([[], false]);
  const { plan } = await world.plan(program);
  expect(hasWork(plan) && plan).toBe(false);
  expect(plan.changes.filter(({ kind }) => kind === "managed").length).toBe(specs.length);

  expect((await referee.run(program, { ...options, mode: "destroy" })).problems).toEqual([]);
  expect(world.state).toEqual({ resources: [], intents: [] });
  expect([...cloud.objects.keys()].filter((id) => !referee.retained.has(id))).toEqual([]);
}
