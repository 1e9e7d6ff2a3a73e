/** A module as a class for TypeScript programs: the exports of `cairn/modules/<name>`. */
import { MODULE_TYPE } from "../blocks/address.ts";
import { providerKey } from "../blocks/blocks.ts";
import { type ModuleTree, TreeLoader } from "../blocks/tree.ts";
import { didYouMean } from "../model/suggest.ts";
import { shared } from "../model/urn-lists.ts";
import { setKey } from "../model/value.ts";
import type { HclSetup } from "../rpc/hcl-setup.ts";
import type { PackageSpec } from "../rpc/program-messages.ts";
import { moduleKeys } from "../schema/module-keys.ts";
import { dependencyUrns, explicitDependencies, providerReference, urnOf } from "../sdk/dependencies.ts";
import { deserialize, sourcesNamed } from "../sdk/deserialize.ts";
import { SdkError } from "../sdk/errors.ts";
import type { Inputs } from "../sdk/input-types.ts";
import type { ComponentResourceOptions, ResourceTransform } from "../sdk/option-types.ts";
import { OutputNode, type OutputSource } from "../sdk/output.ts";
import { Lineage } from "../sdk/output-state.ts";
import { refuseMisspelledOutputs } from "../sdk/package-resource.ts";
import { ComponentResource, DependencyResource, type ProviderResource } from "../sdk/resource.ts";
import { serializeValue } from "../sdk/serialize.ts";
import { currentStore, filesRoot } from "../sdk/store.ts";
import { transformCallback } from "../sdk/transforms.ts";
import { fromPlain } from "./from-provider.ts";
import type { ModuleInstance } from "./instance.ts";
import type { Linked } from "./link.ts";
import type { Outside } from "./run.ts";
import { Schemas } from "./schemas.ts";
import { checkedTree, startTop } from "./start.ts";
import { toPlain } from "./to-provider.ts";

interface ModuleOptions extends ComponentResourceOptions {
  /** The instances for the module's `configuration_aliases`, by names such as `aws.peer`. */
  providerAliases?: Record<string, ProviderResource>;
}

/** The maker of each `cairn/modules/<name>`. A module is read when it is first imported. */
export function moduleMakers(setup: HclSetup, packages: Record<string, PackageSpec>): Map<string, () => object> {
  const schemas = new Schemas(setup.providers, packages);
  const loader = new TreeLoader(setup.packages);
  return new Map(
    Object.entries(setup.modules).map(([name, call]) => [
      `cairn/modules/${name}`,
      () => ({
        Module: moduleClass(
          name,
          loader.loadNamed(filesRoot(currentStore()), name, call) as ModuleTree,
          setup,
          schemas,
        ),
      }),
    ]),
  );
}

function moduleClass(moduleName: string, tree: ModuleTree, setup: HclSetup, schemas: Schemas): unknown {
  const { variables, outputs, requirements } = tree.module;
  const keys = moduleKeys([...variables.keys()], [...outputs.keys()]);
  let top: Linked | undefined;

  function check(name: string, args: Inputs, { providerAliases = {} }: ModuleOptions): void {
    const refuse = (cause: string, hint?: string): never => {
      throw new SdkError({
        code: "invalid_input",
        message: `${moduleName}.Module ${JSON.stringify(name)} ${cause}`,
        hint,
      });
    };
    const known = [...keys.variables.values()];
    for (const key of Object.keys(args))
      if (!known.includes(key)) refuse(`has no variable ${key}`, didYouMean(key, known));
    const missing = [...keys.variables].filter(
      ([variable, key]) => !variables.get(variable)?.fallback && args[key] === undefined,
    );
    if (missing.length > 0) refuse(`needs ${missing.map(([, key]) => key).join(", ")}`);
    const aliases = [...requirements].flatMap(([local, required]) =>
      required.aliases.map((alias) => `${local}.${alias}`),
    );
    for (const alias of aliases)
      if (!providerAliases[alias])
        refuse(`needs the provider ${alias}`, `Pass the option providerAliases: { "${alias}": … }.`);
    for (const alias of Object.keys(providerAliases))
      if (!aliases.includes(alias)) refuse(`has no provider alias ${alias}`, didYouMean(alias, aliases));
  }

  class Module extends ComponentResource {
    constructor(name: string, args: Inputs = {}, given: ModuleOptions = {}) {
      const { providerAliases, ...opts } = given ?? {};
      check(name, args ?? {}, { providerAliases });
      top ??= checkedTree(tree, schemas, false);
      // The arguments are not the component's inputs: each is waited for only by what uses it.
      super(MODULE_TYPE, name, {}, opts);
      const started = start(this, name, { ...args }, providerAliases ?? {}, {
        store: currentStore(),
        setup,
        schemas,
        top,
        keys,
      });
      startedModules.set(this, started);
      const source: OutputSource = {
        async stateOf(output) {
          const instance = await started;
          const { value, needs } = await instance.get(`output.${output}`).catch((error) => instance.run.failure(error));
          return deserialize(toPlain(value), sourcesNamed(needs));
        },
      };
      for (const [output, key] of keys.outputs)
        setKey(this as Record<string, unknown>, key, new OutputNode(source, [this], output));
    }

    /** What depends on the component waits for this, and then finds the module's resources as its children. */
    protected override async initialize(): Promise<void> {
      // The base constructor calls this, so it yields until this class's constructor has started the module.
      await undefined;
      const instance = (await startedModules.get(this)) as ModuleInstance;
      await instance.finish().catch((error) => instance.run.failure(error));
      this.__childResources ??= new Set();
      for (const urn of instance.run.declared) this.__childResources.add(new DependencyResource(urn));
    }
  }
  refuseMisspelledOutputs(Module, `${moduleName}.Module`, [...keys.outputs.values()]);
  return Module;
}

const startedModules = new WeakMap<object, Promise<ModuleInstance>>();

type Shared = Omit<Parameters<typeof startTop>[0], "outside"> & { keys: ReturnType<typeof moduleKeys> };

async function start(
  component: ComponentResource,
  name: string,
  args: Inputs,
  aliases: Record<string, ProviderResource>,
  { keys, ...spec }: Shared,
): Promise<ModuleInstance> {
  const transformations = (component.__transformations ?? []).map(
    (transformation): ResourceTransform =>
      ({ type, name: inner, props, opts }) =>
        transformation({ resource: component, type, name: inner, props, opts }),
  );
  const outside: Outside = {
    urn: await urnOf(component),
    prefix: `${name}.`,
    async variable(variable) {
      const given = args[keys.variables.get(variable.name) ?? ""];
      const lineage = new Lineage();
      const plain = await serializeValue(given, {}, lineage);
      if (plain === undefined) return undefined;
      return { value: fromPlain(plain), needs: shared(await dependencyUrns(lineage.resources, component)) };
    },
    async provider(pkg, use) {
      const provider = use.alias === undefined ? component.__providers[pkg] : aliases[providerKey(use)];
      return provider && providerReference(provider);
    },
    transforms:
      transformations.length > 0 ? transformations.map((each) => transformCallback(spec.store, each)) : undefined,
  };
  const explicit = await explicitDependencies(component.__options?.dependsOn);
  return startTop({ ...spec, outside }, shared(await dependencyUrns(explicit, component)));
}
