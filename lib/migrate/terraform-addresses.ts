/** The addresses that Terraform would give a stack's resources and providers. */
import { type AddressStep, addressText, keyText, MODULE_TYPE, stepsOfName } from "../blocks/address.ts";
import { BUILT_IN_SOURCE } from "../blocks/blocks.ts";
import type { ProviderOrigin, ResourceState } from "../model/resource.ts";
import { isDefaultProvider, parseUrn, type Urn } from "../model/urn.ts";

/** OpenTofu reads this host as its own registry's, and Terraform knows no other. */
const PUBLIC_HOST = "registry.terraform.io";

type Named = Pick<ResourceState, "urn" | "type">;

export interface Placed<T extends Named = Named> {
  record: T;
  modules: AddressStep[];
  type: string;
  own: AddressStep;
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
export function place<T extends Named>(records: T[], types: ReadonlyMap<string, string>): Placed<T>[] {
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

export function blockOf({ modules, type, own }: Placed): string {
  return [...modules.map(({ name }) => name), type, own.name].join(".");
}

export function providerAddress(object: Named, instance: ResourceState | undefined): string {
  const address = `provider["${providerSource(instance?.origin)}"]`;
  if (instance?.origin?.kind !== "terraform" || isDefaultProvider(instance.urn)) return address;
  const { name } = parseUrn(instance.urn);
  const depth = depthOf(instance.urn);
  const steps = stepsOfName(name) ?? [];
  const [pkg, alias, extra] = steps.slice(depth);
  if (!pkg || extra || !object.type.startsWith(`${pkg.name}:`)) return `${address}.${asLabel(name)}`;
  const modules = asModules(steps.slice(0, depth)).map((step) => `${step.name}.`);
  return modules.join("") + address + (alias ? `.${alias.name}${keyText(alias.key)}` : "");
}

export function providerSource(origin: ProviderOrigin | undefined): string {
  if (origin?.kind !== "terraform") return BUILT_IN_SOURCE;
  return origin.source.split("/").length === 2 ? `${PUBLIC_HOST}/${origin.source}` : origin.source;
}
