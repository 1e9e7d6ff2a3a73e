import { CairnError } from "../model/errors.ts";
import type { Hooks, Timeouts } from "../model/goal.ts";
import { IN_MAIN, type Intent, type ProviderRef, type ResourceState, type StackState } from "../model/resource.ts";
import { isProviderType, packageOf, parseUrn, providerType, STACK_TYPE, STASH_TYPE, type Urn } from "../model/urn.ts";
import { shared, type UrnList } from "../model/urn-lists.ts";
import { type PropertyMap, unwrap } from "../model/value.ts";
import { EXTENSIONS_FEATURE, readExtension } from "./deployment-extensions.ts";
import { type Cipher, readProperties, readValue } from "./deployment-values.ts";
import { defined, type Field } from "./field.ts";
import { type OriginOf, readOrigin, readPluginInputs } from "./plugin-inputs.ts";
import { ENCRYPTED_IDS, EXTENSION_FORMAT, referencesOf } from "./write-deployment.ts";

/** A file from `stack export`, before its secrets are opened. */
export interface Deployment {
  body: Field;
  /** Where it stands in a stack's history, if Cairn wrote it. */
  position?: { lineage: string; serial: number };
  secretsProvider?: { type: string; state: Field };
}

interface DeploymentReader {
  decrypt: Cipher;
  originOf: OriginOf;
  /** Whether the project is one of Pulumi's, which runs in the directory of its `main`. */
  hasWorkDir?: boolean;
}

/** Features of a version 4 deployment that Cairn has, or that the program states again on each run. */
const KNOWN_FEATURES = ["hooks", "taint", "refreshBeforeUpdate", "replaceWith", EXTENSIONS_FEATURE, ENCRYPTED_IDS];

/** Pulumi's own provider. Cairn needs it for a `Stash`, and not for a stack reference. */
const PULUMI_ITSELF = providerType("pulumi");

export function isDeployment(document: Field): boolean {
  return document.get("deployment").present || document.get("checkpoint").present;
}

/**
 * Finds the deployment in an export, or in a checkpoint of Pulumi's file backend.
 * @throws `unsupported_state_file`, `invalid_state_file`
 */
export function openDeployment(document: Field): Deployment {
  const version = document.get("version").number();
  if (version > 4) unsupported(`is a deployment of version ${version}, and Cairn reads 3 and 4`, "Use a newer Cairn.");
  if (version < 3) unsupported(`is a deployment of version ${version}`, "Export it again with Pulumi 3.");
  const features = document.get("features").list();
  const lacking = features.map((feature) => feature.text()).filter((name) => !KNOWN_FEATURES.includes(name));
  if (lacking.length > 0) unsupported(`uses Pulumi features that Cairn lacks: ${lacking.join(", ")}`);
  const exported = document.get("deployment");
  const body = exported.present ? exported : document.get("checkpoint").get("latest");
  return {
    body,
    position: document.get("cairn").maybe((cairn) => {
      const format = cairn.get("format").number();
      if (format > EXTENSION_FORMAT) {
        unsupported(`is an export of format ${format}, and this Cairn reads ${EXTENSION_FORMAT}`, "Use a newer Cairn.");
      }
      return { lineage: cairn.get("lineage").text(), serial: cairn.get("serial").number() };
    }),
    secretsProvider: body
      .get("secrets_providers")
      .maybe((provider) => ({ type: provider.get("type").text(), state: provider.get("state") })),
  };
}

function unsupported(fault: string, hint?: string): never {
  throw new CairnError({ code: "unsupported_state_file", message: `the file ${fault}`, hint });
}

/** The stack in a deployment, whatever the order of its resources. References to missing ones are kept. */
export function readDeployment({ body }: Deployment, reader: DeploymentReader): StackState {
  const listed = body.get("resources").list();
  const extensions = body.get("extensions");
  const stashes = listed.filter((field) => field.get("type").value === STASH_TYPE);
  const inUse = new Set(stashes.map((field) => field.get("provider").maybe(readProviderRef)?.urn));
  const fields = listed.filter(
    (field) => field.get("type").value !== PULUMI_ITSELF || inUse.has(field.get("urn").urn()),
  );
  const operations = body.get("pending_operations").list();
  const nextKey = keyMaker([...fields, ...operations.map((operation) => operation.get("resource"))]);
  const current = new Set<Urn>();
  const resources = fields.map((field) => {
    const resource = readResource(field, nextKey(field), reader, extensions);
    if (resource.retired) return resource;
    if (current.has(resource.urn)) field.fail(`is a second resource with the URN ${resource.urn}`);
    current.add(resource.urn);
    return resource;
  });
  findUsers(resources, (index) => fields[index]?.get("cairn").get("usedBy").present === true);
  const byUrn = Map.groupBy(resources, (resource) => resource.urn);
  const intents = operations.flatMap((operation): Intent[] => {
    const type = operation.get("type").oneOf("creating", "updating", "deleting", "reading", "importing");
    const field = operation.get("resource");
    // These two change nothing, so there is nothing to settle.
    if (type === "reading" || type === "importing") return [];
    const asked = readResource(field, type === "creating" ? nextKey(field) : 0, reader, extensions);
    if (asked.kind !== "managed") return [];
    if (type === "creating") return [{ operation: "create", resource: { ...asked, id: "" } }];
    const objects = byUrn.get(asked.urn) ?? [];
    const stood =
      objects.find((object) => object.id === asked.id && !object.retired === !asked.retired) ??
      objects.find((object) => (type === "updating" ? !object.retired : object.id === asked.id));
    return stood ? [{ operation: type === "updating" ? "update" : "delete", resource: stood }] : [];
  });
  return { resources, intents };
}

/** Gives each record the key that it was exported with, or a new one if it has none or a copy took it. */
function keyMaker(fields: Field[]): (field: Field) => number {
  const exported = (field: Field): number | undefined => {
    const key = field.get("cairn").get("key");
    return key.maybe(() => (Number.isSafeInteger(key.value) ? key.number() : key.fail("must be a whole number")));
  };
  let last = fields.reduce((highest, field) => Math.max(highest, exported(field) ?? 0), 0);
  const taken = new Set<number>();
  return (field) => {
    const wanted = exported(field);
    const key = wanted === undefined || taken.has(wanted) ? ++last : wanted;
    taken.add(key);
    return key;
  };
}

/** In Pulumi's list, those that still use a replaced object stand after it. */
function findUsers(resources: ResourceState[], isKnown: (index: number) => boolean): void {
  const replaced = new Map<Urn, ResourceState[]>();
  resources.forEach((resource, index) => {
    for (const urn of replaced.size > 0 ? new Set(referencesOf(resource)) : []) {
      for (const old of replaced.get(urn) ?? []) old.retired?.usedBy.push(resource.key);
    }
    if (!resource.retired || isKnown(index)) return;
    replaced.set(resource.urn, [...(replaced.get(resource.urn) ?? []), resource]);
  });
}

function readResource(field: Field, key: number, reader: DeploymentReader, extensions: Field): ResourceState {
  const urn = field.get("urn").urn();
  const type = field.get("type").text();
  if (type !== parseUrn(urn).type) field.get("type").fail("is not the type in its URN");
  const cairn = field.get("cairn");
  const hidden = cairn.get("private").holding(unwrap(readValue(cairn.get("private"), reader.decrypt)));
  const failed = field.get("initErrors").list().length > 0 ? "incomplete" : undefined;
  const absence = cairn.get("vanished").flag() ? "vanished" : "replacing";
  const provider = field.get("provider").maybe(readProviderRef);
  const resource = defined<ResourceState>({
    key,
    urn,
    kind: kindOf(field, type),
    type,
    id: hidden.get("id").maybe(text) ?? field.get("id").maybe(text) ?? "",
    secretId: cairn.get("secretId").flag() || undefined,
    inputs: readProperties(field.get("inputs"), reader.decrypt),
    outputs: readProperties(field.get("outputs"), reader.decrypt),
    native: hidden.get("native").present ? hidden.get("native").value : readExtension(field, extensions),
    claim: hidden.get("claim").maybe(text),
    health: field.get("taint").flag() || cairn.get("tainted").flag() ? "tainted" : failed,
    parent: field.get("parent").maybe((parent) => parent.urn()),
    provider: provider && type !== STASH_TYPE && parseUrn(provider.urn).type === PULUMI_ITSELF ? undefined : provider,
    dependencies: urns(field.get("dependencies")),
    propertyDependencies: readLists(field.get("propertyDependencies"), urns, (name) => name),
    awaited: cairn.get("awaited").maybe(urns),
    createFirst: cairn.get("createFirst").flag() || undefined,
    deleteFirst: cairn.get("deleteFirst").flag() || undefined,
    unstored: cairn.get("unstored").maybe(texts),
    retry: cairn
      .get("retry")
      .maybe((retry) => ({ attempts: number(retry.get("attempts")), delayMs: number(retry.get("delayMs")) })),
    replaceWith: field.get("replaceWith").maybe(urns),
    replacementTrigger: field.get("replacementTrigger").maybe((trigger) => readValue(trigger, reader.decrypt)),
    importId: hidden.get("importId").maybe(text) ?? field.get("importID").maybe(text),
    hideDiffs: field.get("hideDiff").maybe(texts),
    refreshBeforeUpdate: field.get("refreshBeforeUpdate").flag() || undefined,
    protect: field.get("protect").flag() || undefined,
    retainOnDelete: field.get("retainOnDelete").flag() || undefined,
    deletedWith: field.get("deletedWith").maybe((other) => other.urn()),
    additionalSecretOutputs: field.get("additionalSecretOutputs").maybe(texts),
    ignoreChanges: field.get("ignoreChanges").maybe(texts),
    replaceOnChanges: field.get("replaceOnChanges").maybe(texts),
    timeouts: field.get("customTimeouts").maybe(readTimeouts),
    hooks: readLists(field.get("resourceHooks"), texts, (at) => at.charAt(0).toLowerCase() + at.slice(1)) as Hooks,
    retired: field.get("delete").flag() ? { usedBy: cairn.get("usedBy").list().map(number) } : undefined,
    absent: field.get("pendingReplacement").flag() ? absence : undefined,
  });
  if (type === STACK_TYPE) return withDirectory(resource, cairn, reader);
  return resource.kind === "provider" ? withOrigin(resource, field, reader) : resource;
}

function kindOf(field: Field, type: string): ResourceState["kind"] {
  if (isProviderType(type)) return "provider";
  if (field.get("external").flag()) return "external";
  return field.get("custom").flag() ? "managed" : "component";
}

function withOrigin(provider: ResourceState, field: Field, reader: DeploymentReader): ResourceState {
  const recorded = field.get("cairn").get("origin");
  if (recorded.present) {
    const added = field.get("cairn").get("addedVersion").flag() ? ["version"] : [];
    return { ...without(provider, ["__internal", ...added]), origin: readOrigin(recorded) };
  }
  const { origin, keys } = readPluginInputs(packageOf(provider.type), field.get("inputs"), reader.originOf);
  return { ...without(provider, keys), origin };
}

function without(provider: ResourceState, keys: string[]): ResourceState {
  const rest = (map: PropertyMap): PropertyMap =>
    Object.fromEntries(Object.entries(map).filter(([key]) => !keys.includes(key)));
  return { ...provider, inputs: rest(provider.inputs), outputs: rest(provider.outputs) };
}

/** A stack that Pulumi ran has its relative paths start where Pulumi starts them. */
function withDirectory(stack: ResourceState, cairn: Field, reader: DeploymentReader): ResourceState {
  const inMain = cairn.present ? cairn.get(IN_MAIN).flag() : reader.hasWorkDir;
  return inMain ? { ...stack, inputs: { ...stack.inputs, [IN_MAIN]: true } } : stack;
}

function readProviderRef(field: Field): ProviderRef {
  const reference = field.text();
  const end = reference.lastIndexOf("::");
  const urn = field.holding(reference.slice(0, Math.max(end, 0))).urn();
  return { urn, id: reference.slice(end + 2) };
}

function readTimeouts(field: Field): Timeouts | undefined {
  const given = ["create", "update", "delete", "read"].filter((operation) => field.get(operation).value);
  return given.length > 0 ? Object.fromEntries(given.map((key) => [key, field.get(key).number()])) : undefined;
}

/** Lists by name, without the empty ones. */
function readLists<List extends string[]>(
  field: Field,
  read: (list: Field) => List,
  rename: (name: string) => string,
): Record<string, List> | undefined {
  const lists = field.entries().map(([name, list]) => [rename(name), read(list)] as const);
  const filled = lists.filter(([, list]) => list.length > 0);
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}

const text = (field: Field): string => field.text();
const number = (field: Field): number => field.number();
const texts = (field: Field): string[] => field.list().map(text);
const urns = (field: Field): UrnList => shared(field.list().map((item) => item.urn()));
