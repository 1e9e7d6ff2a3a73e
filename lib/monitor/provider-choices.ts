/** Which provider instance a request means, once packages, parents and a method's receiver are taken into account. */
import { CairnError } from "../model/errors.ts";
import type { Extension, ProviderChoice } from "../model/goal.ts";
import { isProviderType, packageOf, type Urn } from "../model/urn.ts";
import { isReference, unwrap } from "../model/value.ts";
import {
  type CallRequest,
  type InvokeOptions,
  type Packaged,
  providerUrn,
  type RegisterPackageRequest,
  type RegisterResourceRequest,
} from "../rpc/messages.ts";

export interface Chosen {
  /** The package of the instance. */
  pkg: string;
  choice: ProviderChoice;
  /** What the instance must be given before it can serve the request. */
  extension?: Extension;
}

export class ProviderChoices {
  readonly #packages = new Map<string, RegisterPackageRequest>();
  /** For the resources whose request said anything of their provider. */
  readonly #byResource = new Map<Urn, Chosen>();

  /** Gives the reference by which later requests name the package. */
  register(request: RegisterPackageRequest): string {
    const reference = String(this.#packages.size + 1);
    this.#packages.set(reference, request);
    return reference;
  }

  /** @throws `invalid_option` */
  of(token: string, { provider, version, pluginDownloadURL, packageRef }: InvokeOptions & Packaged): Chosen {
    const choice = { provider: provider ? providerUrn(provider) : undefined, version, downloadUrl: pluginDownloadURL };
    if (!packageRef) return { pkg: packageOf(token), choice };
    const registered = this.#packages.get(packageRef);
    if (!registered) {
      throw new CairnError({ code: "invalid_option", message: `${token} names a package that was not registered` });
    }
    const { name, parameterization, extension } = registered;
    const plugin = { ...choice, version: registered.version, downloadUrl: registered.downloadUrl };
    if (extension) return { pkg: name, choice: { ...plugin, package: name }, extension };
    if (!parameterization) return { pkg: packageOf(token), choice: plugin };
    const parameterized = { plugin: name, pluginVersion: plugin.version, parameter: parameterization.parameter };
    return { pkg: packageOf(token), choice: { ...plugin, version: parameterization.version, parameterized } };
  }

  /** It is noted for the resource's methods. @throws `invalid_option` */
  ofResource(urn: Urn, request: RegisterResourceRequest): Chosen {
    const chosen = this.of(request.type, request);
    const { choice } = chosen;
    if (isProviderType(request.type)) {
      const stated = unwrap(request.object.version);
      if (typeof stated === "string") choice.version ??= stated;
      choice.envVarMappings = request.envVarMappings;
    } else if (Object.keys(request.envVarMappings ?? {}).length > 0) {
      throw new CairnError({ code: "invalid_option", message: "the option envVarMappings is for provider instances" });
    } else if ((request.custom || request.remote) && (choice.provider || choice.version)) {
      this.#byResource.set(urn, chosen);
    }
    return chosen;
  }

  /** A method is served by its receiver's provider, and a provider's own method by that very instance. */
  ofCall(request: CallRequest): Chosen {
    const self = request.args.__self__;
    const receiver = isReference(self) ? self.urn : undefined;
    if (isProviderType(request.tok)) {
      return { pkg: packageOf(request.tok).replace(/\/.*/, ""), choice: { provider: receiver } };
    }
    const asked = this.of(request.tok, request);
    const noted = request.provider || receiver === undefined ? undefined : this.#byResource.get(receiver);
    return noted?.pkg === asked.pkg ? noted : asked;
  }
}
