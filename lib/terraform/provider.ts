import type { Provider, Subject } from "../engine/provider.ts";
import { CairnError, problemsOf, throwProblems } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { ProviderObject } from "../model/resource.ts";
import type { PropertyMap } from "../model/value.ts";
import { adoptObject, type StateInstance } from "./adopt.ts";
import { applyChange, deleteObject } from "./apply.ts";
import { openEphemeral } from "./ephemeral.ts";
import { fromProgram } from "./from-program.ts";
import { digest, Instance, kindOf, toWire } from "./instance.ts";
import { invoke } from "./invoke.ts";
import { planChange } from "./plan.ts";
import { Plugin } from "./plugin.ts";
import { CAPABILITIES, call, METHODS } from "./protocol.ts";
import { importObject, readObject } from "./read.ts";
import { loadSchema } from "./schema-cache.ts";
import { markedInputs } from "./secrecy.ts";

export interface TerraformProviderSpec {
  pkg: string;
  binary: string;
  /** Where the provider runs, and so what its relative paths start from. */
  cwd: string;
  emit: Emit;
}

export interface TerraformProvider extends Provider {
  /**
   * An instance from a `terraform.tfstate`, upgraded, with inputs that plan no change. It reads no real object,
   * and works before `configure` too, though then the provider can only say that the inputs are valid.
   */
  adopt(subject: Subject, instance: StateInstance): Promise<ProviderObject>;
}

/** Providers turn features on by the version of their host. This is the first with all that Cairn supports. */
const TERRAFORM_VERSION = "1.12.0";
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
  const { shape } = kindOf(schema.config());

  return {
    async checkConfig(urn, values) {
      await instance.validate(
        "Provider",
        kindOf(schema.config()),
        encodeConfig(instance, values),
        { shape, values },
        urn,
      );
      return markedInputs(shape, values);
    },
    // The protocol has no way to say that objects cannot outlive a change of configuration.
    diffConfig: async () => [],
    // What is configured was checked in this run, or when it was recorded. AWS takes seconds to check it again.
    async configure(urn, values) {
      const config = encodeConfig(instance, values);
      const request = { terraformVersion: TERRAFORM_VERSION, config, capabilities: CAPABILITIES };
      const { diagnostics } = await call(plugin, METHODS.configure, request);
      instance.check(diagnostics, { shape, values }, urn);
      instance.configuration = digest(config.msgpack);
    },
    plan: (request) => planChange(instance, request),
    apply: (request) => applyChange(instance, request),
    delete: (request) => deleteObject(instance, request),
    read: (subject, prior) => readObject(instance, subject, prior),
    import: (subject, id, hints) => importObject(instance, subject, id, hints),
    invoke: async (token, args) => invoke(instance, token, args),
    open: (subject, inputs) => openEphemeral(instance, subject, inputs),
    adopt: (subject, stored) => adoptObject(instance, subject, stored),
    async cancel() {
      await call(plugin, METHODS.stop, {}, { urgent: true, timeoutMs: STOP_MS }).catch(() => {});
    },
    close: () => plugin.close(),
  };
}

function encodeConfig({ schema, plugin }: Instance, values: PropertyMap): { msgpack: Buffer } {
  const { shape } = kindOf(schema.config());
  try {
    return toWire(shape, fromProgram(shape, values, { jsonText: true }));
  } catch (error) {
    const within = `in the configuration of the provider ${plugin.pkg}`;
    if (error instanceof CairnError) {
      throwProblems(problemsOf(error).map((problem) => ({ ...problem, message: `${within}, ${problem.message}` })));
    }
    throw error;
  }
}
