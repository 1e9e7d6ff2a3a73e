import { expect } from "bun:test";
import { adoptCreate, retryCreates } from "../../lib/engine/recovery.ts";
import { stateFaults } from "../../lib/ledger/integrity.ts";
import { parseUrn } from "../../lib/model/urn.ts";
import { UNKNOWN } from "../../lib/model/value.ts";
import { slotOf } from "./random-program.ts";
import { scripted } from "./script.ts";
import { diskFull, World } from "./world.ts";

/** The errors that a random program or an injected fault can rightly end in. */
const EXPECTED = [
  ...["provider_error", "provider_crashed", "invalid_input", "program_failed", "state_unwritable", "cancelled"],
  ...["protected", "target_incomplete", "address_not_found", "dependency_cycle", "plan_mismatch", "order_conflict"],
];

/** A world that checks each change to its cloud against the approved plans and the durable state. */
export class Referee {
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
    // An alias may move an old object while its delete starts, so that one is known by its key.
    const isIt = ({ key, urn: named }) => (operation === "delete" ? key === prior.key : named === urn);
    const intent = durable.intents().find((item) => item.operation === operation && isIt(item.resource));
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
    const last = listed.at(-1);
    const early = listed.some(({ order, goesBefore }) => order === "delete-first" || goesBefore);
    if (!early && !prior.retired && last.action === "replace") faults.push("its replacement is not there");
    if (this.programThrows && !prior.retired && !early) faults.push("the program failed");
    const declared =
      !this.options.lateEdit &&
      this.options.mode !== "destroy" &&
      this.options.declared().includes(parseUrn(prior.urn).name);
    if (declared && !prior.retired && last.action === "delete" && !prior.deletedWith) faults.push("it is declared");
    for (const dependent of durable.objects()) {
      const object = cloud.objects.get(dependent.id);
      if (!object || dependent.absent || dependent.key === prior.key || dependent.deletedWith) continue;
      if (!cloud.objects.has(prior.id) || cloud.casualties.has(dependent.id)) continue;
      const madeFromIt = idsIn(object.inputs.hard).includes(prior.id) || idsIn(object.region).includes(prior.id);
      if (madeFromIt && !this.#mayOutlast(dependent, changes)) faults.push(`${dependent.urn} is made from it`);
      if (early || (prior.retired && changes.some(({ order }) => order === "delete-first"))) continue;
      if (idsIn(object.inputs.soft).includes(prior.id)) faults.push(`${dependent.urn} uses it`);
      if (!prior.retired && !dependent.retired && dependent.dependencies.includes(prior.urn))
        faults.push(`${dependent.urn} depends on it`);
    }
    return faults;
  }

  #mayOutlast({ key, retainOnDelete }, changes) {
    const told = ({ reason, retains, action }) =>
      retains || action === "forget" || JSON.stringify(reason ?? "").includes('"outlasts"');
    return retainOnDelete || changes.some((change) => change.key === key && told(change));
  }

  /** The replacements whose forcing inputs are known, and are those of the object. */
  #needlessReplacements(before) {
    const { replaces = [] } = this.options;
    const needless = ({ action, key, planned, urn, reason }) => {
      const old = before.get(key);
      if (action !== "replace" || !planned?.provider || !old || old.health || old.absent || planned.inputs.inside)
        return false;
      if (replaces.includes(parseUrn(urn).name) || JSON.stringify(reason).includes("provider-changes")) return false;
      return ["hard", "known", "name", "inside", "tag"].every((name) => planned.inputs[name] === old.actual?.[name]);
    };
    return (this.world.approved[0]?.changes ?? []).filter(needless).map(({ urn }) => urn);
  }

  #missing() {
    const { cloud, state } = this.world;
    return this.options.declared().filter((name) => {
      const records = state.resources.filter(({ urn, retired }) => parseUrn(urn).name === name && !retired);
      return !records.some(({ id, absent }) => !absent && cloud.objects.has(id));
    });
  }

  async run(program, options) {
    const { world } = this;
    this.options = options;
    const source = scripted(program, { untracked: options.untracked, pause: this.pause });
    const objects = new Map(
      world.state.resources.map((one) => [one.key, { ...one, actual: world.cloud.objects.get(one.id)?.inputs }]),
    );
    const before = JSON.stringify(world.state);
    this.#noteRetained(world.state.resources);
    this.programThrows = options.throwsAfter !== undefined && options.mode === "normal";
    let writes = 0;
    world.beforeWrite = async (entries) => {
      this.#noteRetained(entries.flatMap((entry) => entry.resource ?? []));
      await this.pause();
      if (writes++ === options.failWrite) throw diskFull();
    };
    const between = () => {
      expect(JSON.stringify(world.state)).toBe(before);
      options.between?.();
    };
    const applied = await world.up(source, { ...options, between });
    this.#noteRetained(world.state.resources);

    expect(this.violations).toEqual([]);
    expect(this.#needlessReplacements(objects)).toEqual([]);
    const whole = (options.mode ?? "normal") === "normal" && !options.targets?.length && !options.excludes?.length;
    if (whole && applied.problems.length === 0 && !applied.pending) expect(this.#missing()).toEqual([]);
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
    // An object goes with its container, and a run may be cut short before it has removed the record.
    for (const { id, deletedWith, retired } of recorded)
      if (deletedWith && (retired || intents.length > 0) && !objects.has(id)) this.lost.add(id);
    for (const { operation, resource } of intents)
      if (operation === "delete" && !objects.has(resource.id)) this.lost.add(resource.id);
    expect(
      recorded.filter(({ id }) => !objects.has(id) && !this.lost.has(id) && !this.world.cloud.casualties.has(id)),
    ).toEqual([]);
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

  /** Removes the objects that have a strict name, as a person would whose create is refused. */
  freeStrictNames() {
    const { cloud } = this.world;
    const before = [...cloud.objects.values()];
    for (const { id, inputs } of before) if (inputs.name?.startsWith("strict")) cloud.remove(id);
    for (const { id } of before) if (!cloud.objects.has(id)) this.lost.add(id);
  }

  /** Resolves interrupted creates as a person would, by looking at the cloud. */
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
