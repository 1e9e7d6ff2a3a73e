import { freePort, serverProcess } from "./server.ts";
import { tool } from "./tools.ts";

/** A real Vault in memory on loopback, with the transit engine at `transit` and its key `cairn`. */
export async function startVault() {
  const listen = `127.0.0.1:${await freePort()}`;
  const env = { VAULT_ADDR: `http://${listen}`, VAULT_TOKEN: "root-token-4be81d07" };
  const server = serverProcess({
    command: tool("vault"),
    args: ["server", "-dev", "-dev-no-store-token", `-dev-listen-address=${listen}`],
    options: { env: { PATH: "/usr/bin:/bin", VAULT_DEV_ROOT_TOKEN_ID: env.VAULT_TOKEN } },
    ready: (log) => log.includes("Root Token:"),
    crashSignal: "SIGKILL",
  });
  await server.start();
  async function call(path, body = {}) {
    const init = { method: "POST", headers: { "x-vault-token": env.VAULT_TOKEN }, body: JSON.stringify(body) };
    const response = await fetch(`${env.VAULT_ADDR}/v1/${path}`, init);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }
  await call("sys/mounts/transit", { type: "transit" });
  await call("transit/keys/cairn");
  return { env, call, stop: server.crash };
}
