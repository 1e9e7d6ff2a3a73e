import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, createServer as createTcpServer } from "node:net";
import { join } from "node:path";
import { sha256 } from "./archives.ts";
import { signingKey } from "./signing.ts";
import { tool } from "./tools.ts";

/** A private authority in `dir`, and a certificate from it for localhost. */
export function privateAuthority(dir) {
  const openssl = (args) => execFileSync(tool("openssl"), args.split(" "), { cwd: dir, stdio: "pipe" });
  const request = "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
  openssl(`${request} -keyout ca.key -out ca.pem -subj /CN=authority`);
  openssl(
    `${request} -keyout key.pem -out cert.pem -subj /CN=localhost -CA ca.pem -CAkey ca.key ` +
      "-addext subjectAltName=DNS:localhost,IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
  );
  return {
    ca: join(dir, "ca.pem"),
    key: readFileSync(join(dir, "key.pem")),
    cert: readFileSync(join(dir, "cert.pem")),
  };
}

/**
 * Serves `files` (by path: bytes, text or JSON) on loopback, over HTTPS if given a certificate, and else the
 * directory `root`. `token` is asked for everywhere but under /files/ and /.well-known/. `intercept(request,
 * response)` answers in the server's stead by returning true.
 */
export async function startServer({ key, cert } = {}) {
  const state = { files: new Map(), requests: [], root: undefined, token: undefined, intercept: undefined };
  const answer = (request, response) => {
    const path = request.url.split("?")[0];
    state.requests.push({ path, authorization: request.headers.authorization });
    if (state.intercept?.(request, response)) return;
    const open = !state.token || /^\/(files|\.well-known)\//.test(path);
    if (!open && request.headers.authorization !== `Bearer ${state.token}`) {
      return response.writeHead(401).end(`refused ${request.headers.authorization}`);
    }
    const onDisk = state.root && existsSync(join(state.root, path)) ? readFileSync(join(state.root, path)) : undefined;
    const file = state.files.get(path) ?? onDisk;
    if (file === undefined) return response.writeHead(404).end();
    const isJson = typeof file === "object" && !Buffer.isBuffer(file);
    const body = Buffer.from(isJson ? JSON.stringify(file) : file);
    const type = isJson || path.endsWith(".json") ? "application/json" : "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-length": body.length }).end(body);
  };
  const server = key ? createHttpsServer({ key, cert }, answer) : createHttpServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `localhost:${server.address().port}`;
  const close = () => void server.close().closeAllConnections();
  return Object.assign(state, { host, port: server.address().port, url: `http${key ? "s" : ""}://${host}`, close });
}

/** A provider registry. `publish` takes archives by platform. */
export async function startRegistry(authority) {
  const server = await startServer(authority);
  const { files } = server;
  const publisher = signingKey();
  files.set("/.well-known/terraform.json", { "providers.v1": "/v1/providers/" });

  function publish(source, version, archives, { protocols = ["5.0"], signer = publisher } = {}) {
    const stem = `terraform-provider-${source.split("/")[1]}_${version}`;
    const [api, folder] = [`/v1/providers/${source}`, `/files/${source}`];
    const sums = Object.entries(archives).map(([platform, bytes]) => `${sha256(bytes)}  ${stem}_${platform}.zip\n`);
    files.set(`${folder}/${stem}_SHA256SUMS`, sums.join(""));
    files.set(`${folder}/${stem}_SHA256SUMS.sig`, signer.sign(sums.join("")));
    const platforms = Object.entries(archives).map(([platform, bytes]) => {
      const [[os, arch], filename] = [platform.split("_"), `${stem}_${platform}.zip`];
      files.set(`${folder}/${filename}`, bytes);
      files.set(`${api}/${version}/download/${os}/${arch}`, {
        protocols,
        os,
        arch,
        filename,
        download_url: `${folder}/${filename}`,
        shasum: sha256(bytes),
        shasums_url: `${folder}/${stem}_SHA256SUMS`,
        shasums_signature_url: `${folder}/${stem}_SHA256SUMS.sig`,
        signing_keys: { gpg_public_keys: [{ key_id: publisher.id, ascii_armor: publisher.armor }] },
      });
      return { os, arch };
    });
    const others = (files.get(`${api}/versions`)?.versions ?? []).filter((each) => each.version !== version);
    files.set(`${api}/versions`, { versions: [...others, { version, protocols, platforms }] });
  }

  return Object.assign(server, { publisher, publish });
}

/** A proxy that tunnels to one loopback port, whatever it is asked for. `tunnels` lists what was asked. */
export async function startTunnel(port) {
  const tunnels = [];
  const server = createTcpServer((client) => {
    client.once("data", (head) => {
      tunnels.push(head.toString().split(" ", 2).join(" "));
      const upstream = connect(port, "127.0.0.1", () => {
        client.write("HTTP/1.1 200 OK\r\n\r\n");
        client.pipe(upstream).pipe(client);
      });
      for (const socket of [client, upstream]) socket.on("error", () => client.destroy() && upstream.destroy());
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, tunnels, close: () => void server.close() };
}
