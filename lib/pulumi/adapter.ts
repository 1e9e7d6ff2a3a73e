import type { Provider } from "../engine/provider.ts";
import { within } from "../os/within.ts";
import { apply, remove } from "./apply.ts";
import { checkConfig, configure, diffConfig } from "./config.ts";
import type { Connection } from "./connection.ts";
import type { Instance, PluginSettings } from "./instance.ts";
import { withPatience } from "./patience.ts";
import { plan } from "./plan.ts";
import { importObject, read } from "./read.ts";
import { call, construct, invoke } from "./remote.ts";

/** The engine's view of anything that speaks Pulumi's provider protocol. */
export function adapt(pkg: string, connection: Connection, settings: PluginSettings = {}): Provider {
  const instance: Instance = {
    ...settings,
    pkg,
    connection: withPatience(pkg, connection),
    abilities: connection.handshake ?? {},
  };
  return {
    checkConfig: (urn, config, prior) => checkConfig(instance, urn, config, prior),
    diffConfig: (urn, prior, config, priorOrigin) => diffConfig(instance, urn, prior, config, priorOrigin),
    configure: (urn, config, id) => configure(instance, urn, config, id),
    plan: (request) => plan(instance, request),
    apply: (request) => apply(instance, request),
    delete: (request) => remove(instance, request),
    read: (subject, prior) => read(instance, subject, prior),
    import: (subject, id, hints) => importObject(instance, subject, id, hints),
    invoke: (token, args, preview) => invoke(instance, token, args, preview),
    construct: (request) => construct(instance, request),
    call: (request) => call(instance, request),
    async cancel() {
      await within(
        2000,
        connection.call("Cancel", {}).catch(() => {}),
      );
    },
    close: () => connection.close(),
  };
}
