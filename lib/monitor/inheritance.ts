import { packageOf, type Urn } from "../model/urn.ts";
import { union } from "../model/urn-lists.ts";
import type { RegisterResourceRequest } from "../rpc/messages.ts";

type Legacy = Pick<
  RegisterResourceRequest,
  "protect" | "retainOnDelete" | "deletedWith" | "retry" | "providers" | "awaited" | "at"
>;

/**
 * What resources take from their parents. An SDK does some of this itself, but not across the edge of a remote
 * component, whose provider knows the program's resources only by URN.
 */
export class Inheritance {
  readonly #legacies = new Map<Urn, Legacy>();
  /** The program's own requests for the remote components that are being built. */
  readonly #remote = new Map<Urn, RegisterResourceRequest>();

  /** The request with what it inherits. It is noted for the resource's own children. */
  apply(urn: Urn, given: RegisterResourceRequest): RegisterResourceRequest {
    const outer = given.remote ? undefined : this.#remote.get(urn);
    const above = given.parent === undefined ? undefined : this.#legacies.get(given.parent);
    let request = given;
    if (outer)
      request = {
        ...inherit(request, outer),
        aliases: request.aliases?.length ? request.aliases : outer.aliases,
        replacementTrigger: request.replacementTrigger ?? outer.replacementTrigger,
      };
    if (above) request = inherit(request, above);
    if (given.remote) this.#remote.set(urn, request);
    const { protect, retainOnDelete, deletedWith, retry, providers } = request;
    // Inside a remote component, the place and the callback that count are those of the program's one call.
    const { awaited, at } = outer ?? above ?? {};
    if (protect || retainOnDelete || deletedWith || retry || providers || awaited || at) {
      this.#legacies.set(urn, { protect, retainOnDelete, deletedWith, retry, providers, awaited, at });
    }
    return request;
  }

  /** The explicit instance that serves a token under that parent, if there is one. */
  providerUnder(parent: Urn | undefined, token: string): string | undefined {
    const providers = parent === undefined ? undefined : this.#legacies.get(parent)?.providers;
    return providers && Object.hasOwn(providers, packageOf(token)) ? providers[packageOf(token)] : undefined;
  }
}

function inherit(request: RegisterResourceRequest, from: Legacy): RegisterResourceRequest {
  const providers = from.providers ? { ...from.providers, ...request.providers } : request.providers;
  const pkg = packageOf(request.type);
  const served = (request.custom || request.remote) && providers && Object.hasOwn(providers, pkg);
  return {
    ...request,
    protect: request.protect ?? from.protect,
    retainOnDelete: request.retainOnDelete ?? from.retainOnDelete,
    deletedWith: request.deletedWith ?? from.deletedWith,
    retry: request.retry ?? from.retry,
    providers,
    provider: request.provider ?? (served ? providers[pkg] : undefined),
    awaited: from.awaited ? union([from.awaited, request.awaited ?? []]) : request.awaited,
    at: request.at ?? from.at,
  };
}
