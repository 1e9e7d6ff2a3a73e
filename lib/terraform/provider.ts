import type { Provider, Subject } from "../engine/provider.ts";
import type { Emit } from "../model/events.ts";
import { adoptObject, type StateInstance } from "./adopt.ts";
import { applyChange, deleteObject } from "./apply.ts";
import { checkConfig, configure } from "./configure.ts";
import { openEphemeral } from "./ephemeral.ts";
import { Instance } from "./instance.ts";
import { invoke } from "./invoke.ts";
import { moveObject } from "./move.ts";
import { isSetAt } from "./paths.ts";
import { planChange } from "./plan.ts";
import { Plugin } from "./plugin.ts";
import { call, METHODS } from "./protocol.ts";
import { importObject, readObject } from "./read.ts";
import { loadSchema } from "./schema-cache.ts";
import { nativeOf } from "./stored.ts";

export interface TerraformProviderSpec {
  pkg: string;
  binary: string;
  /** Where the provider runs, and so what its relative paths start from. */
  cwd: string;
  /** Variables to set besides this process's. */
  env?: Record<string, string>;
  emit: Emit;
}

export interface TerraformProvider extends Provider {
  /**
   * An instance from a `terraform.tfstate`, upgraded, with inputs that plan no change. It reads no real object,
   * and works before `configure` too, though then the provider can only say that the inputs are valid.
   */
  adopt(subject: Subject, instance: StateInstance, mirrors?: ReadonlySet<string>): ReturnType<typeof adoptObject>;
}

const STOP_MS = 5_000;

/**
 * Starts an unmodified Terraform provider, of protocol 5 or 6.
 * @throws `spawn_failed`, `provider_crashed` or `provider_incompatible`
 */
export async function startTerraformProvider(spec: TerraformProviderSpec): Promise<TerraformProvider> {
  const schema = await loadSchema(spec);
  const plugin = await Plugin.start(spec);
  try {
    if (schema.traits.needsSchemaCall) await call(plugin, METHODS.schemaUnread, {});
  } catch (error) {
    await plugin.close();
    throw error;
  }
  const instance = new Instance(plugin, schema, spec.emit);

  return {
    checkConfig: (urn, values) => checkConfig(instance, urn, values),
    // The protocol has no way to say that objects cannot outlive a change of configuration.
    diffConfig: async () => [],
    configure: (urn, values) => configure(instance, urn, values),
    plan: (request) => planChange(instance, request),
    apply: (request) => applyChange(instance, request),
    delete: (request) => deleteObject(instance, request),
    read: (subject, prior) => readObject(instance, subject, prior),
    import: (subject, id, hints) => importObject(instance, subject, id, hints),
    move: (request) => moveObject(instance, request),
    isSet: (type, path) => isSetAt(instance.resource(type).shape, path),
    identify: (object) => nativeOf(object).identity?.json,
    invoke: async (token, args) => invoke(instance, token, args),
    open: (subject, inputs) => openEphemeral(instance, subject, inputs),
    adopt: (subject, stored, mirrors) => adoptObject(instance, subject, stored, mirrors),
    async cancel() {
      await call(plugin, METHODS.stop, {}, { urgent: true, timeoutMs: STOP_MS }).catch(() => {});
    },
    close: () => plugin.close(),
  };
}
