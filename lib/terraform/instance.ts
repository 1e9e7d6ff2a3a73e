import { createHash } from "node:crypto";
import type { Deferral } from "../engine/provider.ts";
import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError, type Problem, throwProblems } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { didYouMean } from "../model/suggest.ts";
import type { Urn } from "../model/urn.ts";
import type { tfplugin } from "../rpc/tfplugin.generated.js";
import { entryFor, type IndexEntry } from "../schema/package-index.ts";
import type { TypeSchema } from "../schema/types.ts";
import { type Diagnostic, describe, isError, problemsIn, type Topic } from "./diagnostics.ts";
import { decodeValue } from "./msgpack-decode.ts";
import { encodeValue } from "./msgpack-encode.ts";
import type { Plugin } from "./plugin.ts";
import { CAPABILITIES, call, METHODS } from "./protocol.ts";
import { forgetSchema, type LoadedSchema } from "./schema-cache.ts";
import { type ObjectShape, type Shape, shapeOfFields } from "./shape.ts";
import { fromStateJson } from "./state-json.ts";
import { MalformedValue, type TfValue } from "./value.ts";

export type WireValue = tfplugin.DynamicValue.$Properties;

/** A resource, data source or ephemeral resource type. */
export interface Kind {
  schema: TypeSchema;
  shape: ObjectShape;
}

export function kindOf(schema: TypeSchema): Kind {
  return { schema, shape: shapeOfFields(schema.fields) };
}

export function toWire(shape: Shape, value: TfValue): { msgpack: Buffer } {
  return { msgpack: encodeValue(shape, value) };
}

export const WIRE_NULL: WireValue = { msgpack: Uint8Array.of(0xc0) };

type Role = "Provider" | "Resource" | "Data" | "Ephemeral";

/** What outlives one process of a provider: a run plans with one, and may apply with another. */
interface Memory {
  /** The answer to each validation, by all that it depends on. */
  validations: Map<string, Promise<Diagnostic[]>>;
  warned: Set<string>;
}

const memories = new WeakMap<LoadedSchema, Memory>();

const DEFERRALS = [
  "the provider cannot plan it yet",
  "the provider cannot plan it until its inputs are known",
  "the provider's configuration is not known yet",
  "the provider needs something that does not exist yet",
] as const;

/** One running provider, with what every kind of call to it needs. */
export class Instance {
  readonly plugin: Plugin;
  readonly schema: LoadedSchema;
  readonly emit: Emit;
  /** What to send as module metadata, which Cairn has none of. */
  readonly meta: WireValue | undefined;
  /** A digest of its configuration, once it has one. */
  configuration: string | undefined;
  readonly #memory: Memory;

  constructor(plugin: Plugin, schema: LoadedSchema, emit: Emit) {
    this.plugin = plugin;
    this.schema = schema;
    this.emit = emit;
    this.meta = schema.traits.hasMeta ? WIRE_NULL : undefined;
    this.#memory = memories.get(schema) ?? { validations: new Map(), warned: new Set() };
    memories.set(schema, this.#memory);
  }

  /** @throws `unknown_type` */
  resource(token: string): Kind {
    return kindOf(this.lookUp(this.schema.index.resources, token, "resource type", this.schema.resource));
  }

  /** @throws `unknown_type` */
  lookUp<T>(
    entries: Record<string, IndexEntry>,
    token: string,
    what: string,
    read: (name: string) => T | undefined,
  ): T {
    const entry = entryFor(entries, token);
    const found = entry && read(entry.name);
    if (found) return found;
    const all = Object.values(entries);
    const named = all.find(({ name }) => name === token.slice(token.lastIndexOf(":") + 1));
    throw new CairnError({
      code: "unknown_type",
      message: `the provider ${this.plugin.pkg} has no ${what} ${token}`,
      hint: didYouMean(
        named?.token ?? token,
        all.map((other) => other.token),
      ),
    });
  }

  /**
   * Has the provider validate a configuration, unless it has just done so for the same one.
   * @throws `invalid_input`
   */
  async validate(role: Role, kind: Kind, config: { msgpack: Buffer }, topic: Topic, urn?: Urn): Promise<void> {
    this.check(await this.diagnose(role, kind, config), topic, urn, "invalid_input");
  }

  diagnose(role: Role, kind: Kind, config: { msgpack: Buffer }): Promise<Diagnostic[]> {
    const { validations } = this.#memory;
    const typeName = kind.schema.name;
    const key = `${role} ${typeName} ${this.configuration} ${digest(config.msgpack)}`;
    let answer = validations.get(key);
    if (!answer) {
      const request = { typeName, config, capabilities: role === "Resource" ? CAPABILITIES : undefined };
      const reply =
        role === "Provider"
          ? call(this.plugin, METHODS.validateProvider, { config })
          : call(this.plugin, METHODS[`validate${role}`], request);
      answer = reply.then(({ diagnostics }) => diagnostics);
      validations.set(key, answer);
      answer.catch(() => validations.delete(key));
    }
    return answer;
  }

  /** Reports the warnings, each once, and gives the errors. */
  review(diagnostics: Diagnostic[], topic: Topic | undefined, urn: Urn | undefined, code?: ErrorCode): Problem[] {
    const warnings = diagnostics.filter((diagnostic) => !isError(diagnostic));
    for (const message of describe(warnings, topic)) this.warn(message, urn);
    return problemsIn(diagnostics, topic, code);
  }

  /** Like {@link review}, but throws the errors. */
  check(diagnostics: Diagnostic[], topic: Topic | undefined, urn: Urn | undefined, code?: ErrorCode): void {
    throwProblems(this.review(diagnostics, topic, urn, code));
  }

  warn(message: string, urn: Urn | undefined): void {
    const key = `${urn} ${message}`;
    if (this.#memory.warned.has(key)) return;
    this.#memory.warned.add(key);
    this.emit({ event: "log", severity: "warning", message, urn });
  }

  /** @throws `provider_inconsistent` if it is not of that shape, whatever SDK the provider was made with */
  decode(shape: Shape, value: WireValue | null | undefined): TfValue {
    try {
      if (value?.msgpack?.length) return decodeValue(shape, value.msgpack);
      return value?.json?.length ? fromStateJson(shape, Buffer.from(value.json).toString()) : null;
    } catch (error) {
      if (!(error instanceof MalformedValue)) throw error;
      forgetSchema(this.schema);
      const { hint, ...problem } = this.fault(`sent a value that does not fit its own schema (${error.message})`);
      throw new CairnError({ ...problem, hint: `The next run fetches the schema again, so try once more. ${hint}` });
    }
  }

  /** A broken promise of the protocol. */
  fault(what: string): Problem {
    return {
      code: "provider_inconsistent",
      message: `the provider ${this.plugin.pkg} ${what}`,
      hint: "This is a fault in the provider: try another version of it, and report it to its makers.",
    };
  }
}

export function deferral({ reason }: tfplugin.Deferred.$Properties, said?: string): Deferral {
  return { action: "deferred", reason: said ?? DEFERRALS[reason ?? 0] ?? DEFERRALS[0] };
}

export function digest(bytes: Buffer): string {
  return bytes.length <= 64 ? bytes.toString("latin1") : createHash("sha256").update(bytes).digest("base64");
}
