import { apply } from "../../lib/engine/apply.ts";
import { checkPlan } from "../../lib/engine/check-plan.ts";
import { preview } from "../../lib/engine/preview.ts";
import { Ledger } from "../../lib/ledger/ledger.ts";
import { CairnError } from "../../lib/model/errors.ts";
import { KnownSecrets } from "../../lib/model/known-secrets.ts";
import { describeReason } from "../../lib/model/reason.ts";
import { parseUrn } from "../../lib/model/urn.ts";
import { Cloud } from "./cloud.ts";
import { scripted, sharingLists } from "./script.ts";

const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** A stack in memory: a cloud, a state, and a journal from which the state can be told independently. */
export class World {
  cloud = new Cloud();
  state = { resources: [], intents: [] };
  /** What the journal has made durable. */
  durable = new Ledger();
  /** The plans of the last `up` that were approved. */
  approved = [];
  emit = (_event) => {};
  /** Awaited before each write; a write fails if it throws. */
  beforeWrite = (_entries) => {};

  environment({ parallel = 8, stop = new AbortController().signal } = {}) {
    return { catalog: this.cloud.catalog, emit: this.emit, secrets: new KnownSecrets(), parallel, stop };
  }

  /** Options: the plan's, the environment's, and `untracked`. `program` is a function or a source. */
  async plan(program, options = {}) {
    const { mode = "normal", refresh = true, targets = [], excludes = [], replaces = [], deleteFirst } = options;
    const source = typeof program === "function" ? scripted(program, options) : program;
    const env = this.environment(options);
    const planned = await preview({
      env,
      source,
      state: this.state,
      options: { mode, refresh, targets, excludes, replaces, deleteFirst },
    });
    return {
      ...planned,
      env,
      source,
      actions: actionsOf(planned.plan.changes),
      codes: planned.problems.map(({ code }) => code),
    };
  }

  /** More options: `saved`, `approve`, `lookAhead`, `continueOnError`, and `between`, which runs after the plan. */
  async up(program, options = {}) {
    this.approved = [];
    const planned = await this.plan(program, options);
    if (planned.problems.length > 0) return { ...planned, planned };
    const plan = options.saved ? throughJson(planned.plan) : planned.plan;
    this.approved.push(plan);
    await options.between?.();
    const checked = options.saved && (await checkPlan({ ...planned, state: this.state, plan }));
    if (checked && checked.problems.length > 0)
      return { ...checked, planned, codes: checked.problems.map(({ code }) => code) };
    const approve = async (next) => {
      const yes = options.approve?.(next) ?? true;
      if (yes) this.approved.push(next);
      return yes;
    };
    const applied = await apply({
      env: planned.env,
      source: planned.source,
      state: this.state,
      plan,
      unchanged: (checked || planned).unchanged,
      journal: this.#journal(),
      continueOnError: options.continueOnError,
      approve: options.saved ? undefined : approve,
      lookAhead: options.lookAhead,
      idleMs: 0,
    });
    const { resources, intents } = throughJson(applied.state);
    this.state = { resources: resources.map(sharingLists), intents };
    return {
      ...applied,
      planned,
      actions: actionsOf(applied.outcome.changes),
      codes: applied.problems.map(({ code }) => code),
    };
  }

  /** An `up` that must go well. It clears the cloud's log of calls. */
  async deploy(program, options) {
    const applied = await this.up(program, options);
    if (applied.problems.length > 0 || applied.pending)
      throw new Error(`the run did not finish: ${JSON.stringify(applied.problems)}`);
    this.cloud.calls = [];
    return applied;
  }

  record(name) {
    return this.state.resources.find(({ urn, retired }) => parseUrn(urn).name === name && !retired);
  }

  #journal() {
    this.durable = new Ledger(throughJson(this.state));
    let last = Promise.resolve();
    return {
      append: (entries) => {
        const stored = throughJson(entries);
        last = last.then(async () => {
          await this.beforeWrite(stored);
          for (const entry of stored) this.durable.apply(entry);
        });
        return last;
      },
    };
  }
}

export async function deployed(program) {
  const world = new World();
  await world.deploy(program);
  return world;
}

export function diskFull() {
  return new CairnError({ code: "state_unwritable", message: "the disk is full" });
}

/** What becomes of each managed resource, by name. An old object that is listed apart is `name (old)`. */
export function actionsOf(changes) {
  const managed = changes.filter(({ kind }) => kind === "managed");
  return Object.fromEntries(
    managed.map(({ urn, retired, failed, action }) => [
      parseUrn(urn).name + (retired ? " (old)" : ""),
      failed ? "failed" : action,
    ]),
  );
}

export function changeOf(changes, name) {
  const change = changes.find(({ urn }) => parseUrn(urn).name === name);
  return change && { ...change, reason: change.reason && describeReason(change.reason) };
}
