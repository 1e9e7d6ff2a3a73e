import type { HookPoint, Hooks } from "../model/goal.ts";
import { didYouMean } from "../model/suggest.ts";
import type { PropertyMap } from "../model/value.ts";
import { secret } from "./combinators.ts";
import { monitorOf, requireFeature } from "./connection.ts";
import { deserializeProperties } from "./deserialize.ts";
import { leftOut, SdkError } from "./errors.ts";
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

/** Delete hooks need a name: they run when the program no longer declares the resource. */
export interface ResourceHookBinding {
  beforeCreate?: (ResourceHookFunction | ResourceHook)[];
  afterCreate?: (ResourceHookFunction | ResourceHook)[];
  beforeUpdate?: (ResourceHookFunction | ResourceHook)[];
  afterUpdate?: (ResourceHookFunction | ResourceHook)[];
  beforeDelete?: ResourceHook[];
  afterDelete?: ResourceHook[];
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
    if (key === "onError") throw leftOut("the hook onError", "Run cairn up again to retry a failed step.");
    const point = POINTS.find((point) => point === key);
    if (!point || !Array.isArray(hooks) || !hooks.every(isHook)) {
      const message = point
        ? `hooks.${key} must be an array of functions or of ResourceHooks`
        : `there is no hook ${key}`;
      throw new SdkError({ code: "invalid_option", message, hint: point ? undefined : didYouMean(key, POINTS) });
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
  return Object.fromEntries(POINTS.map((point) => [point, (hooks[point] ?? []).map(standIn)]));
}
