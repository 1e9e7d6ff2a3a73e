import { expect, test } from "bun:test";
import fc from "fast-check";
import { adoptCreate, retryCreates } from "../../lib/engine/recovery.ts";
import { protectResources } from "../../lib/ledger/edits.ts";
import { stateFaults } from "../../lib/ledger/integrity.ts";
import { parseUrn } from "../../lib/model/urn.ts";
import { UNKNOWN } from "../../lib/model/value.ts";
import { hasWork } from "../../lib/operations/report.ts";
import { edited, nameOf, programOf, scenario, slotOf } from "./random-program.ts";
import { scripted } from "./script.ts";
import { diskFull, World } from "./world.ts";

const numRuns = Number(process.env.CAIRN_MODEL_RUNS ?? 500);
const seed = Number(process.env.CAIRN_MODEL_SEED ?? 20261225);

/** The errors that a random program or an injected fault can rightly end in. */
const EXPECTED = [
  ...["provider_error", "provider_crashed", "invalid_input", "program_failed", "state_unwritable", "cancelled"],
  ...["protected", "target_incomplete", "address_not_found", "dependency_cycle", "plan_mismatch"],
];

/** A world that checks each change to its cloud against the approved plans and the durable state. */
class Referee {
  world = new World();
  violations = [];
  /** The objects that the stack may rightly have let go of. */
  retained = new Set();
  /** The objects that were removed behind the stack's back. */
  lost = new Set();

  constructor(seed) {
    let state = seed | 1;
    this.pause = async () => {
      state = (Math.imul(state, 1103515245) + 12345) >>> 0;
      for (let ticks = (state >>> 16) % 40; ticks > 0; ticks--) await undefined;
    };
    this.world.cloud.pause = this.pause;
    this.world.cloud.watch = (operation, subject) => {
      this.violations.push(...this.#check(operation, subject).map((what) => `${operation} ${subject.urn}: ${what}`));
    };
  }

  #check(operation, { urn, plan, prior, config }) {
    const { durable, approved, cloud } = this.world;
    const changes = approved.flatMap((round) => round.changes);
    const intent = durable.intents().find((item) => item.operation === operation && item.resource.urn === urn);
    const faults = intent ? [] : ["no intent is durable"];
    const region = cloud.objects.get(prior?.id)?.region;
    if (cloud.objects.has(prior?.id) && region !== config.region) faults.push("it went to another region");
    if (operation === "delete") return [...faults, ...this.#checkDelete(prior, changes)];
    const shown = (change) => {
      const keys = Object.keys(plan.inputs).filter((key) => key !== "tag" || !intent?.resource.ignoreChanges);
      return keys.every(
        (key) =>
          (key === "tag" && operation === "update" && plan.inputs.tag === prior.inputs.tag) ||
          [UNKNOWN, plan.inputs[key]].includes(change.planned?.inputs[key]),
      );
    };
    const listed = changes.filter((change) => change.urn === urn && [operation, "replace"].includes(change.action));
    if (!listed.some(shown)) faults.push("no approved plan shows it");
    const used = idsIn(plan.inputs.hard).concat(idsIn(plan.inputs.soft));
    if (used.some((id) => !durable.objects().some((object) => object.id === id)))
      faults.push("it uses an unrecorded result");
    return faults;
  }

  #checkDelete(prior, changes) {
    const { durable, cloud } = this.world;
    const listed = changes.filter(({ key, action }) => key === prior.key && ["delete", "replace"].includes(action));
    if (listed.length === 0) return ["no approved plan shows it"];
    const faults = prior.protect || prior.retainOnDelete ? ["it is protected or retained"] : [];
    const early = listed.some(({ order, reason }) => order === "delete-first" || reason?.kind === "made-from");
    if (!early && !prior.retired && listed.every(({ action }) => action === "replace"))
      faults.push("its successor is not there");
    if (this.programThrows && !prior.retired && !changes.some(({ order }) => order === "delete-first"))
      faults.push("the program failed");
    const madeWay = early || (prior.retired && changes.some(({ order }) => order === "delete-first"));
    for (const user of durable.objects()) {
      const object = cloud.objects.get(user.id);
      if (!object || user.absent || user.key === prior.key || user.deletedWith || !cloud.objects.has(prior.id))
        continue;
      if (idsIn(object.inputs.hard).includes(prior.id) || object.region === prior.id)
        faults.push(`${user.urn} is made from it`);
      if (madeWay) continue;
      if (idsIn(object.inputs.soft).includes(prior.id)) faults.push(`${user.urn} uses it`);
      if (!prior.retired && !user.retired && user.dependencies.includes(prior.urn))
        faults.push(`${user.urn} depends on it`);
    }
    return faults;
  }

  async run(program, options) {
    const { world } = this;
    const source = scripted(program, { untracked: options.untracked, pause: this.pause });
    const before = JSON.stringify(world.state);
    this.#noteRetained(world.state.resources);
    this.programThrows = options.throwsAfter !== undefined && options.mode === "normal";
    let writes = 0;
    world.beforeWrite = async (entries) => {
      this.#noteRetained(entries.flatMap((entry) => entry.resource ?? []));
      await this.pause();
      if (writes++ === options.failWrite) throw diskFull();
    };
    const between = () => expect(JSON.stringify(world.state)).toBe(before);
    const applied = await world.up(source, { ...options, between });
    this.#noteRetained(world.state.resources);

    expect(this.violations).toEqual([]);
    expect(applied.problems.filter(({ code }) => !EXPECTED.includes(code))).toEqual([]);
    expect(source.runs.flat().filter((completions) => completions !== 1)).toEqual([]);
    expect(world.cloud.instances.filter(({ closed }) => !closed)).toEqual([]);
    expect(world.cloud.mostRunning).toBeLessThanOrEqual(options.parallel ?? 8);
    world.cloud.mostRunning = 0;
    expect(stateFaults(world.state)).toEqual([]);
    this.#checkAccounts(world.state);
    if (applied.outcome && writes <= (options.failWrite ?? writes)) expect(world.durable.state()).toEqual(world.state);
    return applied;
  }

  #noteRetained(records) {
    for (const { id, retainOnDelete } of records) if (retainOnDelete) this.retained.add(id);
  }

  #checkAccounts({ resources, intents }) {
    const { objects } = this.world.cloud;
    const recorded = resources.filter(({ kind, absent }) => kind === "managed" && !absent);
    const maybeMade = intents
      .filter(({ operation }) => operation === "create")
      .map(({ resource }) => parseUrn(resource.urn).name);
    const unrecorded = [...objects.values()].filter(
      ({ id }) => !this.retained.has(id) && !recorded.some((record) => record.id === id),
    );
    expect(unrecorded.filter(({ name }) => !maybeMade.some((other) => slotOf(other) === slotOf(name)))).toEqual([]);
    if (intents.length > 0)
      for (const { id, deletedWith } of recorded) if (deletedWith && !objects.has(id)) this.lost.add(id);
    for (const { operation, resource } of intents)
      if (operation === "delete" && !objects.has(resource.id)) this.lost.add(resource.id);
    expect(recorded.filter(({ id }) => !objects.has(id) && !this.lost.has(id))).toEqual([]);
  }

  drift({ slot, kind }) {
    const { cloud, state } = this.world;
    const record = state.resources.find(({ kind, urn }) => kind === "managed" && slotOf(parseUrn(urn).name) === slot);
    const object = cloud.objects.get(record?.id);
    if (object && kind === "changed") object.inputs = { ...object.inputs, tag: "drifted" };
    if (!object || kind === "changed") return;
    const before = [...cloud.objects.keys()];
    cloud.remove(object.id);
    for (const id of before) if (!cloud.objects.has(id)) this.lost.add(id);
  }

  /** Settles interrupted creates as a person would, by looking at the cloud. */
  async recover() {
    const { world } = this;
    for (const { operation, resource } of world.state.intents) {
      if (operation !== "create") continue;
      const known = ({ id }) => this.retained.has(id) || world.state.resources.some((record) => record.id === id);
      const made = world.cloud.named(parseUrn(resource.urn).name).find((object) => !known(object));
      const spec = { env: world.environment(), stack: parseUrn(resource.urn), state: world.state };
      world.state = made
        ? (await adoptCreate({ ...spec, address: resource.urn, id: made.id })).state
        : retryCreates(world.state, [resource.urn]).state;
    }
  }
}

function idsIn(text = "") {
  return text.split(",").filter((part) => part.startsWith("obj"));
}

async function play({ seed, first, runs }) {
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
    const steering = {
      targets: address(run.target),
      excludes: address(run.exclude),
      replaces: run.mode === "normal" ? address(run.replace) : [],
    };
    await referee.run(programOf(specs, run), {
      ...run,
      ...steering,
      stop: stop.signal,
      approve: () => !run.refuseRounds,
    });
    cloud.fault = () => undefined;
    await referee.recover();
  }

  if (world.state.resources.length > 0) world.state = protectResources(world.state, ["*"], false).state;
  const program = programOf(specs, { calm: true });
  const clean = await referee.run(program, { lookAhead: seed % 2 === 0 });
  expect([clean.problems, clean.pending]).toEqual([[], false]);
  const { plan } = await world.plan(program);
  expect(hasWork(plan) && plan).toBe(false);
  expect(plan.changes.filter(({ kind }) => kind === "managed").length).toBe(specs.length);

  expect((await referee.run(program, { mode: "destroy" })).problems).toEqual([]);
  expect(world.state).toEqual({ resources: [], intents: [] });
  expect([...cloud.objects.keys()].filter((id) => !referee.retained.has(id))).toEqual([]);
}

test("random programs, edits and faults keep every promise of the engine", async () => {
  await fc.assert(fc.asyncProperty(scenario, play), { numRuns, seed, includeErrorInReport: true });
}, 3_600_000);
