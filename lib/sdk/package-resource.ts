/** The base of the classes that Cairn serves itself, in `cairn/builtin` and `cairn/providers/<name>`. */
import { didYouMean } from "../model/suggest.ts";
import { isProviderType, packageOf, shortType } from "../model/urn.ts";
import { SdkError } from "./errors.ts";
import type { Input, Inputs } from "./input-types.ts";
import { isResource } from "./marks.ts";
import type { CustomResourceOptions, ID, ResourceOptions } from "./option-types.ts";
import { outputNamed } from "./register.ts";
import { registerLookup } from "./registry.ts";
import type { Shape } from "./request.ts";
import { CustomResource, ProviderResource, type Resource } from "./resource.ts";

export interface ResourceClass {
  new (name: string, args?: Inputs, opts?: CustomResourceOptions): Resource;
}

/** The options with which a class's `get` reads an existing object. */
export function reading(name: string, id: Input<ID>, opts: CustomResourceOptions | undefined): CustomResourceOptions {
  // Without an ID the resource would be created.
  if (id) return { ...opts, id };
  throw new SdkError({
    code: "invalid_option",
    message: `get needs the ID of the object to read for ${JSON.stringify(name)}`,
  });
}

/** A class for one type of resource. All its arguments are passed on, so that the provider can name a wrong one. */
export function resourceClass(className: string, token: string, shape: Shape): ResourceClass {
  class Generated extends CustomResource {
    static override readonly __fieldless = true;
    static readonly __shape = shape;
    static readonly __pulumiType = token;

    static override isInstance(value: unknown): value is Generated {
      return isResource(value) && value.__pulumiType === token;
    }

    static get(name: string, id: Input<ID>, state?: Inputs, opts?: CustomResourceOptions): Generated {
      return new Generated(name, state, reading(name, id, opts));
    }

    constructor(name: string, args?: Inputs, opts?: CustomResourceOptions) {
      super(token, name, args, opts);
    }
  }
  if (shape.outputs) refuseMisspelledOutputs(Generated, token, shape.outputs);
  else answerAnyOutput(Generated);
  return Object.defineProperty(Generated, "name", { value: className });
}

/** For a class whose outputs are not listed: any property that its resources lack is the output of that name. */
export function answerAnyOutput(Class: { prototype: object }): void {
  onMissingProperty(Class, outputNamed);
}

/** Reading a misspelled output would give `undefined`, and put that word into a template. Other names may be probes. */
export function refuseMisspelledOutputs(Class: { prototype: object }, token: string, outputs: readonly string[]): void {
  onMissingProperty(Class, (resource, key) => {
    const hint = key.length > 3 && Object.hasOwn(resource, "urn") && !outputs.includes(key) && didYouMean(key, outputs);
    if (hint)
      throw new SdkError({
        code: "output_missing",
        message: `${shortType(token)} has no output ${JSON.stringify(key)}`,
        hint,
      });
  });
}

function onMissingProperty(Class: { prototype: object }, answer: (resource: Resource, key: string) => unknown): void {
  const inherited = new Proxy(Object.create(Object.getPrototypeOf(Class.prototype)), {
    get(target, key, resource) {
      if (key in target || typeof key === "symbol" || /^(then$|toJSON$|__)/.test(key))
        return Reflect.get(target, key, resource);
      return answer(resource, key);
    },
  });
  Object.setPrototypeOf(Class.prototype, inherited);
}

/** The class `Provider` of a package. */
export function providerClass(pkg: string, shape: Shape): ResourceClass {
  return class Provider extends ProviderResource {
    static readonly __shape = shape;

    static override isInstance(value: unknown): value is Provider {
      return isResource(value) && isProviderType(value.__pulumiType) && packageOf(value.__pulumiType) === pkg;
    }

    constructor(name: string, args?: Inputs, opts?: ResourceOptions) {
      super(pkg, name, args, opts);
    }
  };
}

/** Makes references to the package's resources come back as objects of its classes. */
export function registerClasses(pkg: string, exported: Record<string, unknown>): void {
  registerLookup(pkg, (name, type, urn) => {
    const member = isProviderType(type) ? "Provider" : type.slice(type.lastIndexOf(":") + 1);
    const Class = Object.hasOwn(exported, member) ? (exported[member] as ResourceClass) : undefined;
    return Class && new Class(name, {}, { urn });
  });
}
