import { packageOf, parseUrn, providerType } from "../model/urn.ts";
import { UNKNOWN } from "../model/value.ts";
import { providerUrn } from "../rpc/messages.ts";
import { awaitedUrns } from "./apply-scope.ts";
import { providerReference } from "./dependencies.ts";
import { ResourceError, SdkError } from "./errors.ts";
import type { Inputs, Output, Untyped } from "./input-types.ts";
import { isComponent, isCustom, isOutput, isResource } from "./marks.ts";
import { checkOptions, providersByPackage } from "./option-checks.ts";
import type {
  ComponentResourceOptions,
  CustomResourceOptions,
  ID,
  ResourceOptions,
  ResourceTransformation,
  URN,
} from "./option-types.ts";
import { makeOutput } from "./output.ts";
import { OutputState } from "./output-state.ts";
import { captureSite } from "./place.ts";
import { register, registerOutputs } from "./register.ts";
import type { Shape } from "./request.ts";
import { ResourceSet } from "./resource-set.ts";
import { currentStore, placeOf, track } from "./store.ts";

type Providers = Record<string, ProviderResource>;

const NO_PROVIDERS: Providers = Object.freeze(Object.create(null));

/** Anything that a program declares. The fields that start with `__` are the SDK's, under Pulumi's names. */
export abstract class Resource {
  declare readonly urn: Output<URN>;
  readonly __pulumiResource: boolean = true;
  readonly __pulumiType: string;
  __name: string | undefined;
  /** Set once the engine has answered. */
  __urn: URN | undefined;
  __parentResource: Resource | undefined;
  __childResources: Set<Resource> | undefined;
  __transformations: ResourceTransformation[] | undefined;
  __providers: Providers = NO_PROVIDERS;
  /** The options as they were sent, with what it took from its parent. */
  __options: ResourceOptions | undefined;

  static isInstance(value: unknown): value is Resource {
    return isResource(value);
  }

  constructor(
    type: string,
    name: string,
    custom: boolean,
    props: Inputs = {},
    opts: ResourceOptions = {},
    remote = false,
    dependency = false,
    packageRef?: Promise<string | undefined>,
  ) {
    this.__pulumiType = type;
    if (dependency) return;
    const store = currentStore();
    const site = captureSite(new.target);
    checkOptions(type, name, props, opts, site);
    const hasOutputs = custom || remote || opts.urn !== undefined;
    const resource = hasOutputs && !Object.hasOwn(new.target, "__fieldless") ? keepOutputs(this) : this;
    const parent = opts.parent ?? store.root;
    this.__name = name;
    const around = opts.parent && opts.parent !== store.root ? opts.parent.__transformations : store.transformations;
    this.__transformations = opts.transformations ? [...opts.transformations, ...(around ?? [])] : around;
    for (const transformation of this.__transformations ?? []) {
      const result = transformation({ resource, type, name, props, opts });
      if (!result) continue;
      if (!result.opts || result.opts.parent !== opts.parent) {
        const message = result.opts
          ? "a transformation cannot change the parent of a resource"
          : "a transformation must give { props, opts }, or undefined to change nothing";
        throw new SdkError({ code: "invalid_option", message, at: placeOf(store, site) });
      }
      ({ props, opts } = result);
      checkOptions(type, name, props, opts, site);
    }
    if (opts.id && !custom) throw new ResourceError("only a custom resource can be read by its ID", opts.parent);
    const given = providersByPackage(opts);
    const inherited = parent?.__providers ?? NO_PROVIDERS;
    this.__providers = given ? Object.assign(Object.create(null), inherited, given) : inherited;
    this.__options = {
      ...opts,
      protect: opts.protect ?? parent?.__options?.protect,
      provider: opts.provider ?? (custom || remote ? this.getProvider(type) : undefined),
    };
    if (parent) {
      this.__parentResource = parent;
      parent.__childResources ??= new Set();
      parent.__childResources.add(resource);
    }
    const shape = (new.target as { __shape?: Shape }).__shape;
    register({
      store,
      resource,
      type,
      name,
      custom,
      remote,
      props: props ?? {},
      opts: this.__options,
      site,
      shape,
      awaited: awaitedUrns(),
      packageRef,
      blockers: [],
    });
    // biome-ignore lint/correctness/noConstructorReturn: a subclass's fields must be defined through the guard.
    return resource;
  }

  /** The provider instance that resources under this one use for a type or function token. */
  getProvider(token: string): ProviderResource | undefined {
    const parts = token.split(":");
    return parts.length === 3 ? this.__providers[parts[0] as string] : undefined;
  }
}

/**
 * Pulumi programs list outputs as fields, `readonly arn!: Output<string>`, and count on TypeScript to erase those.
 * Bun and Deno define them after `super` returns, which would put `undefined` over each output.
 */
function keepOutputs<T extends object>(resource: T): T {
  return new Proxy(resource, {
    defineProperty(target, key, field) {
      const erased = field.configurable && "value" in field && field.value === undefined;
      return (erased && isOutput(Reflect.get(target, key))) || Reflect.defineProperty(target, key, field);
    },
  });
}

/** A resource that a provider creates, updates and deletes. Each key of `props` becomes an output. */
export class CustomResource extends Resource {
  /** Set on a class that declares no output as a field. Subclasses do not inherit it. */
  static readonly __fieldless: boolean = true;
  /** What the provider calls the object. It is unknown until the object exists. */
  declare readonly id: Output<ID>;
  readonly __pulumiCustomResource: boolean = true;

  static override isInstance(value: unknown): value is CustomResource {
    return isCustom(value);
  }

  constructor(
    type: string,
    name: string,
    props?: Inputs,
    opts: CustomResourceOptions = {},
    dependency = false,
    packageRef?: Promise<string | undefined>,
  ) {
    if ((opts as ComponentResourceOptions | null)?.providers) {
      throw new ResourceError(
        "the option 'providers' is for components; a custom resource takes 'provider'",
        opts.parent,
      );
    }
    super(type, name, true, props, opts ?? {}, false, dependency, packageRef);
  }
}

/** An explicit instance of a provider. Its inputs are its configuration. */
export class ProviderResource extends CustomResource {
  private readonly pkg: string;

  /** The instance as `URN::ID`. */
  static async register(provider: ProviderResource | undefined): Promise<string | undefined> {
    return provider && providerReference(provider);
  }

  constructor(
    pkg: string,
    name: string,
    props?: Inputs,
    opts: ResourceOptions = {},
    dependency = false,
    packageRef?: Promise<string | undefined>,
  ) {
    super(providerType(pkg), name, props, opts, dependency, packageRef);
    this.pkg = pkg;
  }

  getPackage(): string {
    return this.pkg;
  }
}

/** A group of resources. Give each of them the option `parent: this`. */
export class ComponentResource<Data = Untyped> extends Resource {
  readonly __pulumiComponentResource: boolean = true;
  readonly __remote: boolean;
  readonly __data: Promise<Data>;
  private __registered: boolean;

  static override isInstance(value: unknown): value is ComponentResource {
    return isComponent(value);
  }

  constructor(
    type: string,
    name: string,
    args: Inputs = {},
    opts: ComponentResourceOptions = {},
    remote = false,
    packageRef?: Promise<string | undefined>,
  ) {
    const builtElsewhere = remote || opts?.urn !== undefined;
    const skipInputs = !builtElsewhere && process.env.PULUMI_NODEJS_SKIP_COMPONENT_INPUTS;
    super(type, name, false, skipInputs || typeof args !== "object" ? {} : args, opts ?? {}, remote, false, packageRef);
    this.__remote = remote;
    this.__registered = builtElsewhere;
    const build = async (): Promise<Data> => {
      const data = await this.initialize(args, opts, name, type);
      this.registerOutputs();
      return data;
    };
    this.__data = builtElsewhere ? Promise.resolve({} as Data) : track(currentStore(), {}, build());
  }

  /** Override it to declare children asynchronously. Its result is what `getData` gives. */
  protected async initialize(
    _args: Inputs,
    _opts?: ComponentResourceOptions,
    _name?: string,
    _type?: string,
  ): Promise<Data> {
    return undefined as Data;
  }

  protected getData(): Promise<Data> {
    return this.__data;
  }

  /** Records the component's outputs. Only the first call counts. */
  protected registerOutputs(outputs?: Inputs | Promise<Inputs> | Output<Inputs>): void {
    if (this.__registered) return;
    this.__registered = true;
    registerOutputs(this, outputs ?? {});
  }
}

/** Stands for a resource that is known only by its URN. */
export class DependencyResource extends CustomResource {
  constructor(urn: URN) {
    super("", "", {}, {}, true);
    standFor(this, urn);
  }
}

/** Stands for a provider instance that is known only as `URN::ID`. */
export class DependencyProviderResource extends ProviderResource {
  constructor(reference: string) {
    const urn = providerUrn(reference);
    super(packageOf(parseUrn(reference).type), "", {}, {}, true);
    standFor(this, urn);
    const id = reference.slice(urn.length + 2);
    Object.assign(this, { id: outputOf(this, id, id !== UNKNOWN) });
  }
}

function standFor(resource: Resource, urn: URN): void {
  Object.assign(resource, { __urn: urn, urn: outputOf(resource, urn, true) });
}

function outputOf(resource: Resource, value: string, known: boolean): Output<string> {
  return makeOutput(new OutputState({ value, known, sources: new ResourceSet([resource]) }), [resource]);
}

export function resourceType(resource: Resource): string {
  return resource.__pulumiType;
}

export function resourceName(resource: Resource): string {
  return resource.__name ?? parseUrn(resource.__urn ?? "").name;
}
