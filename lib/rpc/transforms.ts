import { CairnError, problemsOf } from "../model/errors.ts";
import type { Urn } from "../model/urn.ts";
import { union } from "../model/urn-lists.ts";
import {
  type Callback,
  type Callbacks,
  type InvokeRequest,
  PIPE_TARGET,
  type RegisterResourceRequest,
} from "./messages.ts";

const FLAGS = ["protect", "retainOnDelete", "deleteBeforeReplace"] as const;

interface Link {
  callbacks: Callback[];
  above: Link | undefined;
}

/** Runs a program's transforms on its requests: a resource's own, then those of each parent, then the stack's. */
export class Transforms {
  readonly forStack: Callback[] = [];
  readonly forInvokes: Callback[] = [];
  readonly #program: Callbacks;
  readonly #inherited = new Map<Urn, Link>();

  constructor(program: Callbacks) {
    this.#program = program;
  }

  /** @throws `transform_failed` */
  ofResource(urn: Urn, request: RegisterResourceRequest): RegisterResourceRequest | Promise<RegisterResourceRequest> {
    const above = request.parent === undefined ? undefined : this.#inherited.get(request.parent);
    const first = request.transforms?.length ? { callbacks: request.transforms, above } : above;
    // A remote component is registered twice, and only the program's request carries its transforms.
    if (first && !this.#inherited.has(urn)) this.#inherited.set(urn, first);
    if (!first && this.forStack.length === 0) return request;
    const callbacks: Callback[] = [];
    for (let link = first; link; link = link.above) callbacks.push(...link.callbacks);
    return this.#run([...callbacks, ...this.forStack], request).catch((error) =>
      failed(error, { urn, at: request.at }),
    );
  }

  async #run(callbacks: Callback[], request: RegisterResourceRequest): Promise<RegisterResourceRequest> {
    const {
      type,
      name,
      parent,
      custom = false,
      remote,
      ephemeral,
      object,
      propertyDependencies,
      transforms,
      at,
      awaited,
      hcl,
      packageRef,
      envVarMappings,
      ...options
    } = request;
    let current = { properties: object, options };
    for (const callback of callbacks) {
      const before = current.options;
      current = await this.#program.transform(callback, { type, name, custom, parent, ...current });
      if (callback.target === PIPE_TARGET) continue;
      // Pulumi's protocol has no place for Cairn's own options.
      Object.assign(current.options, { retry: before.retry, createIfMissing: before.createIfMissing });
      // Pulumi's SDK hands back false for a flag that was not set, which would undo a default or an inherited value.
      for (const flag of FLAGS)
        if (before[flag] === undefined && !current.options[flag]) current.options[flag] = undefined;
    }
    // An input's dependencies are the resource's too, whatever a transform did to `dependsOn`.
    const dependencies =
      current.options.dependencies === options.dependencies
        ? union([options.dependencies ?? [], ...Object.values(propertyDependencies ?? {})])
        : [...new Set([...(current.options.dependencies ?? []), ...Object.values(propertyDependencies ?? {}).flat()])];
    const fixed = { type, name, parent, custom, remote, ephemeral, propertyDependencies, transforms, at, awaited, hcl };
    return { ...current.options, ...fixed, packageRef, envVarMappings, dependencies, object: current.properties };
  }

  /** @throws `transform_failed` */
  async ofInvoke(request: InvokeRequest): Promise<InvokeRequest> {
    const { tok, args, dependsOn, blocking, packageRef, parent: _, ...options } = request;
    let current = { args, options };
    for (const callback of this.forInvokes) {
      current = await this.#program
        .transformInvoke(callback, { token: tok, ...current })
        .catch((error) => failed(error, {}));
    }
    return { ...current.options, tok, args: current.args, dependsOn, blocking, packageRef };
  }
}

function failed(error: unknown, context: { urn?: Urn; at?: string }): never {
  const [problem] = problemsOf(error, context);
  throw new CairnError({ ...problem, code: "transform_failed", message: `a transform failed: ${problem?.message}` });
}
