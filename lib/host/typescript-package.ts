import { ARGUMENT_LIST, BARE_RESULT, type ProviderDescription } from "../rpc/provider-messages.ts";
import type { Inputs } from "../sdk/input-types.ts";
import { call } from "../sdk/invoke.ts";
import { isResource } from "../sdk/marks.ts";
import type { ComponentResourceOptions } from "../sdk/option-types.ts";
import { derive } from "../sdk/output.ts";
import {
  answerAnyOutput,
  providerClass,
  type ResourceClass,
  registerClasses,
  resourceClass,
} from "../sdk/package-resource.ts";
import { ComponentResource } from "../sdk/resource.ts";
import { exportFunction } from "./function-forms.ts";

/** The exports of `cairn/providers/<name>` for a TypeScript provider. */
export function typescriptPackage(pkg: string, description: ProviderDescription): Record<string, unknown> {
  const exported: Record<string, unknown> = {};
  for (const name of description.functions) exportFunction(exported, name, `${pkg}:index:${name}`);
  for (const name of Object.keys(description.resources)) {
    exported[name] = resourceClass(name, `${pkg}:index:${name}`, {});
  }
  for (const [name, methods] of Object.entries(description.components)) {
    exported[name] = componentClass(name, `${pkg}:index:${name}`, methods);
  }
  exported.Provider = providerClass(pkg, {});
  registerClasses(pkg, exported);
  return exported;
}

function componentClass(className: string, token: string, methods: string[]): ResourceClass {
  class Remote extends ComponentResource {
    static readonly __fieldless = true;
    static readonly __shape = {};

    static override isInstance(value: unknown): value is Remote {
      return isResource(value) && value.__pulumiType === token;
    }

    constructor(name: string, args?: Inputs, opts?: ComponentResourceOptions) {
      super(token, name, args, opts, true);
      // An argument is an output too, unless a method has its name.
      for (const method of methods) Reflect.deleteProperty(this, method);
    }
  }
  for (const method of methods) {
    function value(this: Remote, ...given: unknown[]): unknown {
      const result = call<Inputs>(`${token}/${method}`, { ...argumentsOf(given), __self__: this }, this);
      return derive(result, (fields) => (Object.hasOwn(fields, BARE_RESULT) ? fields[BARE_RESULT] : fields));
    }
    Object.defineProperty(Remote.prototype, method, { value, writable: true, configurable: true });
  }
  answerAnyOutput(Remote);
  return Object.defineProperty(Remote, "name", { value: className });
}

/** One plain object travels as the call's arguments, as Pulumi's own packages send them. */
function argumentsOf(given: unknown[]): Inputs {
  const [first] = given;
  const isPlain = first instanceof Object && Object.getPrototypeOf(first) === Object.prototype;
  return given.length === 1 && isPlain ? first : { [ARGUMENT_LIST]: given };
}
