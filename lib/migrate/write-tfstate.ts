/** A stack as a `terraform.tfstate` of version 4. */
import { addressText } from "../blocks/address.ts";
import type { ResourceState } from "../model/resource.ts";
import { sha256 } from "../model/sha256.ts";
import { STACK_TYPE, type Urn } from "../model/urn.ts";
import { containsSecret, getKey, isMap, reveal, SENSITIVE_PATHS, type Value } from "../model/value.ts";
import { fromProgram } from "../terraform/from-program.ts";
import { DYNAMIC, shapeOfType } from "../terraform/shape.ts";
import { toStateJson } from "../terraform/state-json.ts";
import { nativeOf } from "../terraform/stored.ts";
import { defined } from "./field.ts";
import { blockOf, type Placed, place, providerAddress } from "./terraform-addresses.ts";

/** `types` has the provider's name for the type of each object that is to be written, by its token. */
export function writeTfState(
  resources: ResourceState[],
  types: ReadonlyMap<string, string>,
  { lineage, serial }: { lineage: string; serial: number },
): object {
  const placed = place(
    resources.filter(({ kind, absent, type }) => kind === "managed" && !absent && types.has(type)),
    types,
  );
  const blocks = new Map(placed.map((one) => [one.record.urn, blockOf(one)]));
  const providers = new Map(resources.filter(({ kind }) => kind === "provider").map((record) => [record.urn, record]));
  const dependencies = new Map<Urn[], string[]>();
  const dependenciesOf = (urns: Urn[]): string[] => {
    if (!dependencies.has(urns))
      dependencies.set(urns, [...new Set(urns.flatMap((urn) => blocks.get(urn) ?? []))].sort());
    return dependencies.get(urns) ?? [];
  };
  const groups = Map.groupBy(placed, ({ modules, type, own }) => `${addressText(modules)} ${type}.${own.name}`);
  const written = [...groups.keys()].sort().map((key) => {
    const group = groups.get(key) as [Placed<ResourceState>, ...Placed<ResourceState>[]];
    const [{ modules, type, own }] = group;
    const served = group.map(({ record }) => providerAddress(record, providers.get(record.provider?.urn ?? "")));
    const apart = served.some((address) => address !== served[0] || /\]\.[^\]]+\[/.test(address));
    const instances = group.map((one, index) => ({
      ...instanceOf(one),
      provider: apart ? served[index] : undefined,
      dependencies: dependenciesOf(one.record.dependencies).filter((block) => block !== blockOf(one)),
    }));
    return defined({
      module: modules.length > 0 ? addressText(modules) : undefined,
      mode: "managed",
      type,
      name: own.name,
      provider: apart ? undefined : served[0],
      instances: instances.map(defined),
    });
  });
  const outputs = outputsOf(resources.find(({ type }) => type === STACK_TYPE));
  return { version: 4, terraform_version: "1.11.0", serial, lineage, outputs, resources: written, check_results: null };
}

function instanceOf({ record, own }: Placed<ResourceState>): object {
  const native = nativeOf({ ...record, native: reveal(record.native ?? null) });
  const paths = reveal(getKey(record.inputs, SENSITIVE_PATHS) ?? []);
  return {
    index_key: own.key,
    status: record.health && "tainted",
    deposed: record.retired && sha256(String(record.key)).slice(0, 8),
    schema_version: native.version,
    attributes: exactJson(native.state),
    sensitive_attributes: Array.isArray(paths) ? paths : [],
    identity_schema_version: native.identity?.version,
    identity: native.identity && exactJson(native.identity.json),
    private: native.private,
    create_before_destroy: record.createFirst,
    skip_destroy: record.retainOnDelete,
  };
}

/** Parsed so that each number is written again with the same digits. */
function exactJson(text: string): unknown {
  const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === "number" && context?.source && context.source !== String(value) ? rawJSON(context.source) : value,
  );
}

/** Terraform tells a list from a tuple, so each output has the type that its expression had, if that was recorded. */
function outputsOf(root: ResourceState | undefined): object {
  const stated = reveal(root?.native ?? {});
  const entries = Object.entries(root?.outputs ?? {}).flatMap(([name, marked]) => {
    const value = reveal(marked);
    const recorded = isMap(stated) ? getKey(stated, name) : undefined;
    const { type, sensitive = containsSecret(marked) } = isMap(recorded) ? recorded : ({} as Record<string, Value>);
    if (value === null) return [];
    const inferred = (): object => exactJson(toStateJson(DYNAMIC, fromProgram(DYNAMIC, value))) as object;
    const typed = (): object => {
      const shape = shapeOfType(type, "as-typed");
      return { value: exactJson(toStateJson(shape, fromProgram(shape, value))), type };
    };
    let output: object;
    try {
      output = type === undefined || type === "dynamic" ? inferred() : typed();
    } catch {
      // A run that left this output as it was may have recorded the type of the value that it was to get.
      output = inferred();
    }
    return [[name, sensitive ? { ...output, sensitive } : output]];
  });
  return Object.fromEntries(entries);
}
