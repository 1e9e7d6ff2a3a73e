import { generateKeyPairSync } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, serverProcess } from "./server.ts";
import { tool } from "./tools.ts";

const TOKEN = "admin-token-71c0a9";

/** A real Kubernetes API on loopback, with no node. Its one controller finishes the deletes of namespaces. */
export async function startCluster(dir) {
  const [client, peer, port] = [await freePort(), await freePort(), await freePort()];
  const write = (name, text) => {
    writeFileSync(join(dir, name), text);
    return join(dir, name);
  };
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const key = write("accounts.key", privateKey.export({ type: "sec1", format: "pem" }));
  const [etcdUrl, peerUrl, url] = [
    `http://127.0.0.1:${client}`,
    `http://127.0.0.1:${peer}`,
    `https://127.0.0.1:${port}`,
  ];
  const kubeconfig = write(
    "kubeconfig",
    JSON.stringify({
      apiVersion: "v1",
      kind: "Config",
      clusters: [{ name: "test", cluster: { server: url, "insecure-skip-tls-verify": true } }],
      users: [{ name: "admin", user: { token: TOKEN } }],
      contexts: [{ name: "test", context: { cluster: "test", user: "admin" } }],
      "current-context": "test",
    }),
  );

  /** The answer's JSON, or undefined for 404. */
  async function call(method, path, body) {
    const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": type };
    const init = { method, headers, body: body && JSON.stringify(body), tls: { rejectUnauthorized: false } };
    const response = await fetch(url + path, init);
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }

  const servers = [];
  async function start(name, flags, ready) {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const options = { env: { PATH: "/usr/bin:/bin", HOME: dir }, cwd: dir };
    servers.unshift(serverProcess({ command: tool(name), args, options, ready, crashSignal: "SIGKILL" }));
    await servers[0].start();
  }
  await start(
    "etcd",
    {
      "data-dir": join(dir, "etcd"),
      "listen-client-urls": etcdUrl,
      "advertise-client-urls": etcdUrl,
      "listen-peer-urls": peerUrl,
      "initial-advertise-peer-urls": peerUrl,
      "initial-cluster": `default=${peerUrl}`,
    },
    (log) => log.includes("ready to serve client requests"),
  );
  await start(
    "kube-apiserver",
    {
      "etcd-servers": etcdUrl,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "endpoint-reconciler-type": "none",
      "secure-port": port,
      "cert-dir": join(dir, "certificates"),
      "token-auth-file": write("tokens.csv", `${TOKEN},admin,admin,system:masters\n`),
      "service-account-issuer": url,
      "service-account-key-file": key,
      "service-account-signing-key-file": key,
      "service-cluster-ip-range": "10.96.0.0/24",
      "disable-admission-plugins": "ServiceAccount",
    },
    () => call("GET", "/api/v1/namespaces/default").catch(() => false),
  );
  await start(
    "kube-controller-manager",
    { kubeconfig, controllers: "namespace", "leader-elect": false, "secure-port": 0 },
    (log) => /Caches are synced|Started controller/.test(log),
  );
  return {
    env: { KUBE_CONFIG_PATH: kubeconfig },
    url,
    token: TOKEN,
    call,
    async stop() {
      for (const server of servers) await server.crash();
    },
  };
}
