import type { HookPoint, Hooks } from "../model/goal.ts";
import { didYouMean } from "../model/suggest.ts";
import type { PropertyMap } from "../model/value.ts";
import { secret } from "./combinators.ts";
import { monitorOf, requireFeature } from "./connection.ts";
import { deserializeProperties } from "./deserialize.ts";
import { SdkError } from "./errors.ts";
import { blame } from "./failure.ts";
import type { Inputs } from "./input-types.ts";
import { hasMark } from "./marks.ts";
import { captureSite } from "./place.ts";
import { currentStore, track } from "./store.ts";
import { inProgram } from "./transforms.ts";

/** A property with a secret in it is a secret Output; the rest are plain values. */
export interface ResourceHookArgs {
  urn: string;
  id: string;
  name: string;
  type: string;
  newInputs?: Inputs;
  oldInputs?: Inputs;
  newOutputs?: Inputs;
  oldOutputs?: Inputs;
}

export type ResourceHookFunction = (args: ResourceHookArgs) => void | Promise<void>;

export interface ResourceHookOptions {
  /** Whether it also runs in a plan. */
  onDryRun?: boolean;
  /** Whether an error in it is only a warning. */
  ignoreErrors?: boolean;
}

export interface ErrorHookArgs extends Omit<ResourceHookArgs, "newOutputs"> {
  /** `create`, `update` or `delete`. */
  failedOperation: string;
  /** Why each attempt so far failed, the latest first. */
  errors: string[];
}

/** Gives whether to try the step again. */
export type ErrorHookFunction = (args: ErrorHookArgs) => boolean | Promise<boolean>;

/** Delete hooks need a name: they run when the program no longer declares the resource. */
export interface ResourceHookBinding {
  beforeCreate?: (ResourceHookFunction | ResourceHook)[];
  afterCreate?: (ResourceHookFunction | ResourceHook)[];
  beforeUpdate?: (ResourceHookFunction | ResourceHook)[];
  afterUpdate?: (ResourceHookFunction | ResourceHook)[];
  beforeDelete?: ResourceHook[];
  afterDelete?: ResourceHook[];
  onError?: ErrorHook[];
}

const POINTS: readonly HookPoint[] = [
  "beforeCreate",
  "afterCreate",
  "beforeUpdate",
  "afterUpdate",
  "beforeDelete",
  "afterDelete",
];

/** A named function to run around a resource's changes. The state records the name. */
export class ResourceHook {
  name: string;
  callback: ResourceHookFunction;
  opts?: ResourceHookOptions;
  readonly __pulumiResourceHook: boolean = true;
  readonly __registered: Promise<void>;

  constructor(name: string, callback: ResourceHookFunction, opts?: ResourceHookOptions) {
    this.name = name;
    this.callback = callback;
    this.opts = opts;
    const store = currentStore();
    const site = captureSite();
    requireFeature(store, "resourceHooks");
    const registered = store.callbacks.add(
      "hook",
      inProgram(store, async ({ newInputs, oldInputs, newOutputs, oldOutputs, ...subject }) => {
        const values = {
          newInputs: open(newInputs),
          oldInputs: open(oldInputs),
          newOutputs: open(newOutputs),
          oldOutputs: open(oldOutputs),
        };
        await this.callback({ ...subject, ...values });
      }),
    );
    const send = async (): Promise<void> =>
      monitorOf(store).registerResourceHook({
        name,
        callback: registered,
        onDryRun: opts?.onDryRun,
        ignoreErrors: opts?.ignoreErrors,
      });
    this.__registered = track(store, { site }, send());
    this.__registered.catch((error) => store.fail(blame(error, site)));
  }

  static isInstance(value: unknown): value is ResourceHook {
    return hasMark(value, "__pulumiResourceHook");
  }
}

/**
 * A named function to run when a provider fails a step.
 *
 * ```ts
 * const twice = new ErrorHook("twice", ({ errors }) => errors.length < 2);
 * new Command("probe", { create: "./probe" }, { hooks: { onError: [twice] } });
 * ```
 */
export class ErrorHook {
  name: string;
  callback: ErrorHookFunction;
  readonly __pulumiErrorHook: boolean = true;
  readonly __registered: Promise<void>;

  constructor(name: string, callback: ErrorHookFunction) {
    this.name = name;
    this.callback = callback;
    const store = currentStore();
    const site = captureSite();
    requireFeature(store, "errorHooks");
    const registered = store.callbacks.add(
      "errorHook",
      inProgram(store, async ({ newInputs, oldInputs, oldOutputs, ...subject }) => {
        const values = { newInputs: open(newInputs), oldInputs: open(oldInputs), oldOutputs: open(oldOutputs) };
        return Boolean(await this.callback({ ...subject, ...values }));
      }),
    );
    const send = async (): Promise<void> => monitorOf(store).registerErrorHook({ name, callback: registered });
    this.__registered = track(store, { site }, send());
    this.__registered.catch((error) => store.fail(blame(error, site)));
  }

  static isInstance(value: unknown): value is ErrorHook {
    return hasMark(value, "__pulumiErrorHook");
  }
}

async function errorHookNames(hooks: unknown): Promise<string[]> {
  if (!Array.isArray(hooks) || !hooks.every(ErrorHook.isInstance)) {
    throw new SdkError({ code: "invalid_option", message: "hooks.onError must be an array of ErrorHooks" });
  }
  await Promise.all(hooks.map((hook) => hook.__registered));
  return hooks.map((hook) => hook.name);
}

function isHook(value: unknown): boolean {
  return typeof value === "function" || ResourceHook.isInstance(value);
}

function open(properties: PropertyMap | undefined): Inputs | undefined {
  return properties && deserializeProperties(properties, secret);
}

/** The names of a resource's hooks, once the monitor knows each. A bare function is named after `label`. */
export async function hookNames(binding: ResourceHookBinding, label: string): Promise<Hooks> {
  const names: Hooks = {};
  for (const [key, hooks] of Object.entries(binding) as [string, ResourceHookBinding["beforeCreate"]][]) {
    if (!hooks || (Array.isArray(hooks) && hooks.length === 0)) continue;
    if (key === "onError") {
      names.onError = await errorHookNames(hooks);
      continue;
    }
    const point = POINTS.find((point) => point === key);
    if (!point || !Array.isArray(hooks) || !hooks.every(isHook)) {
      const message = point
        ? `hooks.${key} must be an array of functions or of ResourceHooks`
        : `there is no hook ${key}`;
      throw new SdkError({
        code: "invalid_option",
        message,
        hint: point ? undefined : didYouMean(key, [...POINTS, "onError"]),
      });
    }
    const named = hooks.map((hook, index) =>
      ResourceHook.isInstance(hook) ? hook : new ResourceHook(`${label}_${point}_${index}`, hook),
    );
    await Promise.all(named.map((hook) => hook.__registered));
    names[point] = named.map((hook) => hook.name);
  }
  return names;
}

/** Stand-ins for hooks that are already registered, perhaps by another process. */
export function hooksNamed(hooks: Hooks): ResourceHookBinding {
  const standIn = (name: string): ResourceHook => ({
    name,
    callback() {},
    __pulumiResourceHook: true,
    __registered: Promise.resolve(),
  });
  const onError = hooks.onError?.map(
    (name): ErrorHook => ({ name, callback: () => false, __pulumiErrorHook: true, __registered: Promise.resolve() }),
  );
  return { ...Object.fromEntries(POINTS.map((point) => [point, (hooks[point] ?? []).map(standIn)])), onError };
}
