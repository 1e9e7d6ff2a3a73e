import { KnownSecrets } from "../model/known-secrets.ts";
import { recordsOf } from "../model/records.ts";
import { IN_MAIN, type ResourceState, type StackState } from "../model/resource.ts";
import { isCopy } from "../model/secret-copies.ts";
import { STACK_TYPE, type Urn } from "../model/urn.ts";
import { containsSecret, MASK, type PropertyMap, secret, type Value } from "../model/value.ts";
import { EXTENSIONS_FEATURE, extensionRef, writeExtensions } from "./deployment-extensions.ts";
import { byProperty, type Cipher, writeProperties, writeValue } from "./deployment-values.ts";
import { defined } from "./field.ts";
import { dependencyOrder } from "./order.ts";
import { internalInputs, pluginVersion } from "./plugin-inputs.ts";

/** The version of what Cairn adds to a deployment, in fields named `cairn`, which Pulumi ignores. */
export const EXTENSION_FORMAT = 1;

/** A feature that Pulumi lacks, so that it refuses the file, and never takes the mask for an object's ID. */
export const ENCRYPTED_IDS = "cairn-sealed-ids";

export interface DeploymentSettings {
  lineage: string;
  serial: number;
  time: Date;
  /** How the secrets can be opened. */
  secretsProvider?: { type: string; state: unknown };
  /** Without it, secrets are written in plain text. */
  encrypt?: Cipher;
}

const PENDING = { create: "creating", update: "updating", delete: "deleting" } as const;

/** A stack in the format of `pulumi stack export`, with nothing of Cairn's own state left out. */
export function writeDeployment(state: StackState, settings: DeploymentSettings): object {
  const pending = state.intents.map(({ operation, resource }) => ({
    resource: writeResource(resource, settings.encrypt),
    type: PENDING[operation],
  }));
  const hidesIds = settings.encrypt !== undefined && recordsOf(state).some(hasSecretId);
  const extensions = writeExtensions(recordsOf(state));
  const features = [...(extensions ? [EXTENSIONS_FEATURE] : []), ...(hidesIds ? [ENCRYPTED_IDS] : [])];
  return {
    ...(features.length > 0 ? { version: 4, features } : { version: 3 }),
    deployment: defined({
      // With no version, Pulumi expects no magic number.
      manifest: { time: settings.time.toISOString(), magic: "", version: "" },
      secrets_providers: settings.secretsProvider,
      resources: pulumiOrder(state.resources).map((resource) => writeResource(resource, settings.encrypt)),
      extensions,
      pending_operations: pending.length > 0 ? pending : undefined,
    }),
    cairn: { format: EXTENSION_FORMAT, lineage: settings.lineage, serial: settings.serial },
  };
}

/** Whether its ID, or the ID by which it was imported, is one that an encrypted export must hide. */
export function hasSecretId(resource: ResourceState): boolean {
  return resource.secretId === true || hasSecretImportId(resource);
}

/** An import ID carries no mark. It is secret if it holds one of its resource's secrets, or a copy of another. */
function hasSecretImportId({ importId, id, secretId, inputs, outputs, native }: ResourceState): boolean {
  if (importId === undefined) return false;
  const own = new KnownSecrets();
  own.learn([inputs, outputs, secretId ? secret(id) : null]);
  return isCopy(native) || own.holds(importId);
}

export function holdsSecret(resource: ResourceState): boolean {
  return (
    resource.secretId === true ||
    [resource.inputs, resource.outputs, resource.native, resource.replacementTrigger].some(containsSecret)
  );
}

/** The URNs that Pulumi wants listed before a resource. */
export function referencesOf(resource: ResourceState): Urn[] {
  const single = [resource.parent, resource.provider?.urn, resource.deletedWith].filter((urn) => urn !== undefined);
  return single.concat(resource.dependencies, Object.values(resource.propertyDependencies ?? {}).flat());
}

/** Pulumi deletes from the end of the list, so a replaced object stands after its successor and before its users. */
function pulumiOrder(resources: ResourceState[]): ResourceState[] {
  const sorted = resources.toSorted((a, b) => Number(!!a.retired) - Number(!!b.retired) || a.key - b.key);
  const byUrn = Map.groupBy(sorted, (resource) => resource.urn);
  const uses = sorted.flatMap((old) => old.retired?.usedBy.map((user) => ({ user, old })) ?? []);
  const usesByUser = Map.groupBy(uses, (use) => use.user);
  return dependencyOrder(sorted, (resource) => {
    const urns = referencesOf(resource);
    const named = (resource.retired ? [resource.urn, ...urns] : urns).flatMap((urn) => byUrn.get(urn)?.[0] ?? []);
    const provider = byUrn.get(resource.provider?.urn ?? "")?.filter(({ id }) => id === resource.provider?.id) ?? [];
    const replaced = usesByUser.get(resource.key)?.map((use) => use.old) ?? [];
    const referenced = new Set(replaced.length > 0 ? urns : []);
    return [...named, ...provider, ...replaced.filter((old) => referenced.has(old.urn))];
  });
}

function writeResource(resource: ResourceState, encrypt: Cipher | undefined): object {
  const hooks = Object.entries(resource.hooks ?? {});
  const hidesId = resource.secretId === true && encrypt !== undefined;
  const hidesImportId = encrypt !== undefined && hasSecretImportId(resource);
  const version = pluginVersion(resource);
  const properties = (map: PropertyMap): PropertyMap => writeProperties(version ? { ...map, version } : map, encrypt);
  const { [IN_MAIN]: inMain, ...rootInputs } = resource.type === STACK_TYPE ? resource.inputs : {};
  return defined({
    urn: resource.urn,
    custom: resource.kind !== "component",
    delete: resource.retired ? true : undefined,
    id: hidesId ? MASK : resource.id || undefined,
    type: resource.type,
    inputs: properties(inMain ? rootInputs : { ...byProperty(resource.inputs), ...internalInputs(resource) }),
    outputs: properties(byProperty(resource.outputs)),
    parent: resource.parent,
    protect: resource.protect,
    external: resource.kind === "external" || undefined,
    dependencies: resource.dependencies.length > 0 ? resource.dependencies : undefined,
    initErrors: resource.health && ["its create failed half way"],
    provider: resource.provider && `${resource.provider.urn}::${resource.provider.id}`,
    extensionRef: extensionRef(resource),
    propertyDependencies: resource.propertyDependencies,
    pendingReplacement: resource.absent && true,
    additionalSecretOutputs: resource.additionalSecretOutputs,
    ignoreChanges: resource.ignoreChanges,
    replaceOnChanges: resource.replaceOnChanges,
    customTimeouts: resource.timeouts,
    retainOnDelete: resource.retainOnDelete,
    deletedWith: resource.deletedWith,
    replaceWith: resource.replaceWith,
    replacementTrigger:
      resource.replacementTrigger === undefined ? undefined : writeValue(resource.replacementTrigger, encrypt),
    importID: hidesImportId ? undefined : resource.importId,
    hideDiff: resource.hideDiffs,
    refreshBeforeUpdate: resource.refreshBeforeUpdate,
    resourceHooks:
      hooks.length > 0
        ? Object.fromEntries(hooks.map(([point, names]) => [point.charAt(0).toUpperCase() + point.slice(1), names]))
        : undefined,
    cairn: defined({
      key: resource.key,
      origin: resource.origin,
      [IN_MAIN]: inMain,
      addedVersion: version && true,
      awaited: resource.awaited,
      createFirst: resource.createFirst,
      deleteFirst: resource.deleteFirst,
      unstored: resource.unstored,
      retry: resource.retry,
      usedBy: resource.retired?.usedBy,
      tainted: resource.health === "tainted" || undefined,
      vanished: resource.absent === "vanished" || undefined,
      secretId: resource.secretId,
      private: writePrivate(
        resource,
        { id: hidesId ? resource.id : undefined, importId: hidesImportId ? resource.importId : undefined },
        encrypt,
      ),
    }),
  });
}

/** What carries no mark of its own, and so is a secret whenever the resource holds one. */
function writePrivate(
  resource: ResourceState,
  ids: { id?: string; importId?: string },
  encrypt: Cipher | undefined,
): Value | undefined {
  const { native, claim } = resource;
  const fields = defined({ ...ids, native, claim }) as PropertyMap;
  if (Object.keys(fields).length === 0) return undefined;
  return writeValue(holdsSecret(resource) ? secret(fields) : fields, encrypt);
}
