import { once } from "node:events";
import { createServer } from "node:net";

const refusing = createServer((client) => {
  client.on("error", () => client.destroy());
  client.once("data", () => client.end("HTTP/1.1 403 Tests stay on loopback\r\n\r\n"));
});
await once(refusing.listen(0, "127.0.0.1").unref(), "listening");

/**
 * For a run that may use the network: HTTPS to any other host goes to a proxy that refuses it. A fault that makes
 * Cairn ignore a mirror or an endpoint then fails the test, and reaches no public server.
 */
export const LOOPBACK_ONLY = {
  HTTPS_PROXY: `http://127.0.0.1:${refusing.address().port}`,
  NO_PROXY: "localhost,127.0.0.1",
};

/** The environment of a machine that receives a bundle: it has no providers, and is not told to stay offline. */
export const AT_A_SITE = { CAIRN_PLUGIN_PATH: "", CAIRN_OFFLINE: "", ...LOOPBACK_ONLY };
