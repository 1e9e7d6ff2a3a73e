/** A stack as a `terraform.tfstate` of version 4. */
import { type AddressStep, addressText, keyText, MODULE_TYPE, stepsOfName } from "../blocks/address.ts";
import { BUILT_IN_SOURCE } from "../blocks/blocks.ts";
import type { ResourceState } from "../model/resource.ts";
import { sha256 } from "../model/sha256.ts";
import { isDefaultProvider, parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import { containsSecret, getKey, isMap, reveal, SENSITIVE_PATHS, type Value } from "../model/value.ts";
import { fromProgram } from "../terraform/from-program.ts";
import { DYNAMIC, shapeOfType } from "../terraform/shape.ts";
import { toStateJson } from "../terraform/state-json.ts";
import { nativeOf } from "../terraform/stored.ts";
import { defined } from "./field.ts";

/** OpenTofu reads this host as its own registry's, and Terraform knows no other. */
const PUBLIC_HOST = "registry.terraform.io";

interface Placed {
  record: ResourceState;
  modules: AddressStep[];
  type: string;
  own: AddressStep;
}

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
    const group = groups.get(key) as [Placed, ...Placed[]];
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

const depthOf = (urn: Urn): number =>
  parseUrn(urn)
    .qualifiedType.split("$")
    .filter((type) => type === MODULE_TYPE).length;

const asLabel = (name: string): string =>
  name.replace(/[^\p{ID_Continue}-]+/gu, "_").replace(/^(?![\p{ID_Start}_])/u, "_");

const asModules = (steps: AddressStep[]): AddressStep[] =>
  steps.map(({ name, key }) => ({ name: `module.${name}`, key }));

/** What HCL declared gets its address back. Any other name is made into a label, with a number if that is taken. */
function place(records: ResourceState[], types: ReadonlyMap<string, string>): Placed[] {
  const owners = new Map<string, Urn>();
  return records.map((record) => {
    const { name } = parseUrn(record.urn);
    const type = types.get(record.type) as string;
    const parsed = stepsOfName(name);
    const steps = parsed?.length === depthOf(record.urn) + 1 ? parsed : [{ name: asLabel(name) }];
    const modules = asModules(steps.slice(0, -1));
    const wanted = steps.at(-1) as AddressStep;
    for (let count = 1; ; count++) {
      const own = count === 1 ? wanted : { ...wanted, name: `${wanted.name}_${count}` };
      const address = `${type} ${addressText([...modules, own])}`;
      if ((owners.get(address) ?? record.urn) !== record.urn) continue;
      owners.set(address, record.urn);
      return { record, modules, type, own };
    }
  });
}

function blockOf({ modules, type, own }: Placed): string {
  return [...modules.map(({ name }) => name), type, own.name].join(".");
}

function providerAddress(object: ResourceState, instance: ResourceState | undefined): string {
  const source = instance?.origin?.source ?? "";
  if (instance?.origin?.kind !== "terraform") return `provider["${BUILT_IN_SOURCE}"]`;
  const address = `provider["${source.split("/").length === 2 ? `${PUBLIC_HOST}/${source}` : source}"]`;
  if (isDefaultProvider(instance.urn)) return address;
  const { name } = parseUrn(instance.urn);
  const depth = depthOf(instance.urn);
  const steps = stepsOfName(name) ?? [];
  const [pkg, alias, extra] = steps.slice(depth);
  if (!pkg || extra || !object.type.startsWith(`${pkg.name}:`)) return `${address}.${asLabel(name)}`;
  const modules = asModules(steps.slice(0, depth)).map((step) => `${step.name}.`);
  return modules.join("") + address + (alias ? `.${alias.name}${keyText(alias.key)}` : "");
}

function instanceOf({ record, own }: Placed): object {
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
