/** How long a provider may take over what should be quick. */
import { CairnError } from "../model/errors.ts";
import { within } from "../os/within.ts";
import { startSeconds } from "../rpc/plugin-port.ts";
import type { Connection, ProviderMethod } from "./connection.ts";

/** Changes, reads and functions may rightly take hours. These may still have to reach a service or log in. */
const QUICK = new Set<ProviderMethod>(["CheckConfig", "DiffConfig", "Configure", "Check", "Diff"]);

/** The connection, with quick calls that fail with `timeout` after ten times the time that a start may take. */
export function withPatience(pkg: string, connection: Connection): Connection {
  return {
    ...connection,
    async call(method, request) {
      if (!QUICK.has(method)) return connection.call(method, request);
      const seconds = startSeconds() * 10;
      const response = await within(seconds * 1000, connection.call(method, request));
      if (response) return response;
      throw new CairnError({
        code: "timeout",
        message: `the provider ${pkg} did not answer ${method} within ${seconds} s`,
        hint: "If it is only slow, raise CAIRN_PLUGIN_TIMEOUT: this limit is ten times that many seconds.",
      });
    },
  };
}
