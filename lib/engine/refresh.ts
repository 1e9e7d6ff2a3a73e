import type { Entry } from "../ledger/journal.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { inTransition, objectOf, succeed, withObject } from "../ledger/records.ts";
import { diffProperties } from "../model/diff.ts";
import { equal, identical } from "../model/equality.ts";
import { inLanes } from "../model/limiter.ts";
import type { Observation } from "../model/plan.ts";
import type { Intent, ProviderObject, ResourceState } from "../model/resource.ts";
import { isDefaultProvider, packageOf } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import { about } from "./decision.ts";
import type { Instance } from "./instance.ts";
import type { Deferral } from "./provider.ts";
import { keepSecrecy, markSecrets } from "./secrecy.ts";

const UNCONFIGURED: Deferral = { action: "deferred", reason: "its provider's configuration is not known yet" };

/**
 * Brings the ledger up to date with an object, once a run. An object with an interrupted update or delete is read
 * even if the run does not refresh, since only that can tell what came of it. A failed read throws: it is never absence.
 */
export async function refresh(
  context: PlanContext,
  object: ResourceState,
  through?: Instance,
): Promise<Deferral | undefined> {
  await context.readingAhead.get(object.key);
  return readOnce(context, object, through);
}

/**
 * Starts to read the objects of default providers whose configuration is unchanged, while the program is still
 * loading, and without waiting for their dependencies. A read that fails here is tried again when it is needed.
 */
export function readAhead(context: PlanContext): void {
  if (!context.steering.refresh || context.selection.narrowed || context.source.partial) return;
  const { ledger, reads, readingAhead, env } = context;
  const unchanged = ledger.objects().filter(({ kind, retired, urn, type, inputs }) => {
    return (
      kind === "provider" &&
      !retired &&
      isDefaultProvider(urn) &&
      equal(env.catalog.defaultConfig(packageOf(type)), inputs)
    );
  });
  const objects = unchanged.flatMap(({ urn, id }) =>
    ledger.mentioning(urn).filter(({ provider }) => provider?.id === id),
  );
  context.headStart = inLanes(objects, env.parallel, async ({ key }) => {
    const object = ledger.get(key);
    if (!object || reads.has(key) || context.halted) return;
    const reading = readOnce(context, object).catch(() => reads.delete(key));
    readingAhead.set(key, reading);
    await reading;
    readingAhead.delete(key);
  });
}

function readOnce(context: PlanContext, object: ResourceState, through?: Instance): Promise<Deferral | undefined> {
  const wanted = context.steering.refresh || context.ledger.intent(object.key) !== undefined;
  if (!wanted || object.kind !== "managed" || object.absent) return Promise.resolve(undefined);
  return once(context, object.key, async () => {
    const instance = through ?? (await context.instances.serving(object));
    if (!instance.known) return UNCONFIGURED;
    const found = await context.ask(instance, (provider) => provider.read(object, object));
    if (found && "action" in found) return found;
    await observe(context, observationOf(context, object, found));
    return undefined;
  });
}

/** Asks the provider what came of an interrupted create. Where it can't tell, the intent stays. */
export async function settleCreate(context: PlanContext, { resource }: Intent): Promise<void> {
  await once(context, resource.key, async () => {
    const intent = context.ledger.intent(resource.key);
    const instance = intent && (await context.instances.serving(intent.resource));
    if (!instance?.known || !(await instance.started()).settle) return undefined;
    const found = await context.ask(instance, async (provider) => provider.settle?.(resource, resource.inputs));
    if (found === undefined) return undefined;
    const object = found && markSecrets(context.env.secrets, found, resource.additionalSecretOutputs);
    await observe(context, { key: resource.key, object });
    return undefined;
  });
}

/** The edits that record an observation, and settle the intent that it answers. */
export function entriesOf(ledger: Ledger, { key, object }: Observation): Entry[] {
  const intent = ledger.intent(key);
  const end: Entry[] = intent ? [{ op: "end", key }] : [];
  const record = ledger.get(key);
  if (object === undefined) return end;
  if (record && !object) return [{ op: "put", resource: { ...record, absent: "vanished" } }, ...end];
  if (record && object) {
    const found = withObject(record, object);
    const resource =
      intent?.operation === "update" ? inTransition(found, ledger.withoutDangling(intent.resource)) : found;
    return [{ op: "put", resource }, ...end];
  }
  if (!intent || !object) return end;
  return [...succeed(ledger, withObject(ledger.withoutDangling(intent.resource), object)), ...end];
}

function once(
  context: PlanContext,
  key: number,
  read: () => Promise<Deferral | undefined>,
): Promise<Deferral | undefined> {
  const started = context.reads.get(key);
  if (started) return started;
  const reading = read().then((deferral) => {
    if (deferral) context.reads.delete(key);
    return deferral;
  });
  context.reads.set(key, reading);
  return reading;
}

function observationOf(context: PlanContext, record: ResourceState, found: ProviderObject | null): Observation {
  const { key } = record;
  if (!found) {
    context.drift.push({ ...about(record, record), action: "delete", reason: "it no longer exists" });
    return { key, object: null };
  }
  const inputs = keepSecrecy(record.inputs, found.inputs);
  const outputs = keepSecrecy(record.outputs, found.outputs);
  const current = { ...found, inputs, outputs, health: record.health };
  const object = markSecrets(context.env.secrets, current, record.additionalSecretOutputs);
  if (identical(objectOf(record) as unknown as PropertyMap, object as unknown as PropertyMap)) return { key };
  const diff = diffProperties(record.outputs, object.outputs);
  if (diff.length > 0) context.drift.push({ ...about(record, record), action: "update", diff });
  return { key, object };
}

async function observe(context: PlanContext, observation: Observation): Promise<void> {
  context.observations.push(observation);
  const entries = entriesOf(context.ledger, observation);
  if (entries.length > 0) await context.stage.record(entries);
}
