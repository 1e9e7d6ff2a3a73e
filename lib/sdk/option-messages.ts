/** Resource options as they travel, and back. */
import type { Alias as AliasMessage } from "../model/goal.ts";
import type { Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import type { InvokeOptions as InvokeMessage, ResourceOptions as OptionsMessage } from "../rpc/messages.ts";
import { output } from "./combinators.ts";
import { providerReference, urnOf } from "./dependencies.ts";
import { deserializeProperties } from "./deserialize.ts";
import { SdkError } from "./errors.ts";
import { hookNames, hooksNamed } from "./hooks.ts";
import { isResource } from "./marks.ts";
import type { Soon } from "./nested.ts";
import { providersByPackage, refuseMisspelledKeys } from "./option-checks.ts";
import type { Alias, ComponentResourceOptions, CustomResourceOptions, InvokeOptions } from "./option-types.ts";
import { stateOf } from "./output.ts";
import { DependencyProviderResource, DependencyResource } from "./resource.ts";
import { serializeValue } from "./serialize.ts";

export type AnyOptions = CustomResourceOptions & ComponentResourceOptions;

const standIns = new WeakMap<Urn[], DependencyResource[]>();

/** A new list of resources for the URNs. Those of a list that many resources share are made once. */
export function standInsFor(urns: Urn[]): DependencyResource[] {
  const parts = partsOf(urns).map((part) => {
    if (!standIns.has(part))
      standIns.set(
        part,
        part.map((urn) => new DependencyResource(urn)),
      );
    return standIns.get(part) ?? [];
  });
  return ([] as DependencyResource[]).concat(...parts);
}

/** All of the options but `dependsOn`. `label` tells the resource's unnamed hooks from those of others. */
export function optionsMessage(opts: AnyOptions, custom: boolean, label: string): Soon<OptionsMessage> {
  refuseMisspelledKeys(opts.customTimeouts, ["create", "update", "delete", "read"], "customTimeouts");
  refuseMisspelledKeys(opts.retry, ["attempts", "delay"], "retry");
  const message: OptionsMessage = {
    version: opts.version || undefined,
    pluginDownloadURL: opts.pluginDownloadURL || undefined,
    protect: opts.protect ?? undefined,
    retainOnDelete: opts.retainOnDelete ?? undefined,
    deleteBeforeReplace: opts.deleteBeforeReplace ?? undefined,
    replaceOnChanges: opts.replaceOnChanges ?? undefined,
    ignoreChanges: opts.ignoreChanges ?? undefined,
    hideDiffs: opts.hideDiffs ?? undefined,
    additionalSecretOutputs: opts.additionalSecretOutputs ?? undefined,
    customTimeouts: opts.customTimeouts ?? undefined,
    importId: (custom && opts.import) || undefined,
    createIfMissing: opts.createIfMissing || undefined,
    retry: opts.retry ?? undefined,
  };
  const triggers = opts.replaceWith || opts.replacementTrigger !== undefined;
  const waits = triggers || opts.provider || opts.providers || opts.deletedWith || opts.aliases || opts.hooks;
  return waits ? withReferences(message, opts, custom, label) : message;
}

async function withReferences(
  message: OptionsMessage,
  opts: AnyOptions,
  custom: boolean,
  label: string,
): Promise<OptionsMessage> {
  if (opts.provider) message.provider = await providerReference(opts.provider);
  if (opts.deletedWith) message.deletedWith = await urnOf(opts.deletedWith);
  if (opts.replaceWith?.length) message.replaceWith = await Promise.all(opts.replaceWith.map(urnOf));
  if (opts.replacementTrigger !== undefined)
    message.replacementTrigger = (await serializeValue(opts.replacementTrigger)) ?? undefined;
  if (opts.aliases?.length) message.aliases = await Promise.all(opts.aliases.map(aliasMessage));
  if (opts.hooks) message.hooks = await hookNames(opts.hooks, label);
  for (const [pkg, provider] of Object.entries((!custom && providersByPackage(opts)) || {})) {
    message.providers = { ...message.providers, [pkg]: await providerReference(provider) };
  }
  return message;
}

async function aliasMessage(input: unknown): Promise<AliasMessage> {
  const state = await stateOf(output(input));
  const alias = state.value as { [Key in keyof Alias]: Key extends "parent" ? unknown : string } | string | null;
  if (!state.known) {
    throw new SdkError({
      code: "invalid_option",
      message: "an alias depends on a value that is not yet known",
      hint: "Without it the plan could not tell a rename from a replacement. Write the earlier name out.",
    });
  }
  if (typeof alias === "string") return alias;
  if (typeof alias !== "object" || alias === null) {
    throw new SdkError({
      code: "invalid_option",
      message: 'an alias must be a URN, or an object such as { name: "old" }',
    });
  }
  refuseMisspelledKeys(alias, ["name", "type", "parent", "stack", "project"], "an alias");
  const { name, type, stack, project } = alias;
  const spec = {
    name: name || undefined,
    type: type || undefined,
    stack: stack || undefined,
    project: project || undefined,
  };
  if (!Object.hasOwn(alias, "parent")) return spec;
  return {
    ...spec,
    parent: isResource(alias.parent) ? await urnOf(alias.parent) : (alias.parent as Urn | undefined) || null,
  };
}

export function invokeOptionsOf(message: InvokeMessage): InvokeOptions {
  const provider = message.provider ? new DependencyProviderResource(message.provider) : undefined;
  return { provider, version: message.version, pluginDownloadURL: message.pluginDownloadURL };
}

/** The options as a transform, or the constructor of a remote component, sees them. */
export function optionsOf(message: OptionsMessage, custom: boolean, parent: Urn | undefined): AnyOptions {
  const standIn = (urn: Urn | null | undefined): DependencyResource | undefined =>
    urn ? new DependencyResource(urn) : undefined;
  const opts: AnyOptions = {
    ...invokeOptionsOf(message),
    parent: standIn(parent),
    dependsOn: standInsFor(message.dependencies ?? []),
    deletedWith: standIn(message.deletedWith),
    protect: message.protect,
    retainOnDelete: message.retainOnDelete,
    ignoreChanges: message.ignoreChanges ?? [],
    replaceOnChanges: message.replaceOnChanges ?? [],
    replaceWith: message.replaceWith?.map((urn) => new DependencyResource(urn)),
    replacementTrigger: deserializeProperties({ trigger: message.replacementTrigger ?? null }).trigger ?? undefined,
    hideDiffs: message.hideDiffs,
    customTimeouts: message.customTimeouts,
    ...(message.retry && { retry: message.retry }),
    ...(message.createIfMissing && { createIfMissing: true }),
    hooks: message.hooks && hooksNamed(message.hooks),
    aliases: (message.aliases ?? []).map((alias) => {
      if (typeof alias === "string") return alias;
      const { parent, ...spec } = alias;
      return parent === undefined ? spec : { ...spec, parent: standIn(parent) };
    }),
  };
  if (custom) {
    const { deleteBeforeReplace, additionalSecretOutputs = [], importId } = message;
    return { ...opts, deleteBeforeReplace, additionalSecretOutputs, import: importId };
  }
  const providers = Object.entries(message.providers ?? {}).map(([pkg, reference]) => [
    pkg,
    new DependencyProviderResource(reference),
  ]);
  return { ...opts, providers: Object.fromEntries(providers) };
}
