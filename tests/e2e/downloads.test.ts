import { expect, setDefaultTimeout, test } from "bun:test";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { zip } from "../support/archives.ts";
import { fileNamesIn, NEEDED, OTHER, registryWorld, small, TOKEN } from "../support/installing.ts";
import { underDeno } from "../support/project.ts";
import { startServer, startTunnel } from "../support/registry.ts";
import { signingKey } from "../support/signing.ts";
import { suiteNeeding } from "../support/tools.ts";

setDefaultTimeout(120_000);

suiteNeeding(NEEDED, "downloading providers", () => {
  const { world, serve, online, usingNull } = registryWorld();

  test("a download is reported as events, and as one plain line", async () => {
    const { real } = world;
    const p = usingNull();
    const { stderr } = await p.ok(["plan", "--events", "events"]);
    const events = p
      .read("events")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const downloads = events.filter(({ event }) => event === "download");
    expect(downloads[0]).toMatchObject({ name: expect.stringContaining("hashicorp/null"), bytes: 0 });
    expect(downloads.at(-1)).toMatchObject({ name: downloads[0].name, bytes: real.length, total: real.length });
    expect(stderr.match(/^downloading .*/gm)).toEqual([`downloading ${downloads[0].name}`]);
  });

  test("each bad package is refused by name, and leaves the cache and the project as they were", async () => {
    const { registry } = world;
    const good = (type) => ({ [THIS_PLATFORM]: small(type) });
    const archive = (type) => `/files/bad/${type}/terraform-provider-${type}_1.0.0_${THIS_PLATFORM}.zip`;
    const publish = (type, archives, options) => registry.publish(`bad/${type}`, "1.0.0", archives, options);
    const foreign = Buffer.from(process.platform === "darwin" ? "7f454c46" : "cffaedfe", "hex");
    for (const type of ["swapped", "cut", "relisted"]) publish(type, good(type));
    registry.files.set(archive("swapped"), small("swapped", "other"));
    registry.files.get(`/v1/providers/bad/relisted/1.0.0/download/${THIS_PLATFORM.replace("_", "/")}`).shasum =
      "0".repeat(64);
    publish("forged", good("forged"), { signer: signingKey() });
    publish("escaping", { [THIS_PLATFORM]: zip({ "terraform-provider-escaping": "", "../../../../outside": "x" }) });
    publish("elsewhere", { [OTHER]: small("elsewhere") });
    publish("misfiled", { [THIS_PLATFORM]: zip({ "terraform-provider-misfiled": foreign }) });
    publish("old", good("old"), { protocols: ["4.0"] });
    publish("empty", { [THIS_PLATFORM]: zip({ README: "" }) });
    registry.intercept = (request, response) => {
      if (request.url !== archive("cut")) return false;
      response
        .writeHead(200, { "content-length": 5000 })
        .write("PK", () => setTimeout(() => request.socket.destroy(), 20));
      return true;
    };
    const expected = {
      swapped: ["hash_mismatch", "hash mismatch"],
      cut: ["download_failed", "cut off"],
      relisted: ["hash_mismatch", "signed list"],
      forged: ["invalid_signature", "another key"],
      escaping: ["unsafe_archive", "escapes its directory"],
      elsewhere: ["platform_mismatch", `only for ${OTHER}`],
      misfiled: ["platform_mismatch", "built for another platform"],
      old: ["provider_incompatible", "protocol 4.0"],
      empty: ["invalid_package", "no executable"],
      absent: ["provider_not_found", "does not have"],
    };
    const p = online(Object.fromEntries(Object.keys(expected).map((type) => [type, `${registry.host}/bad/${type}`])));
    const { errors } = await p.json(["provider", "install"], { code: 1 });
    expect(errors).toMatchObject(
      Object.values(expected).map(([code, words]) => ({ code, message: expect.stringContaining(words) })),
    );
    expect(fileNamesIn(p.home)).toEqual([]);
    expect(fileNamesIn(p.dir).sort()).toEqual(["cairn.yaml", "index.ts"]);
  });

  test("a download that is interrupted or killed is in no later run's way", async () => {
    const { registry } = world;
    registry.publish("acme/slow", "1.0.0", { [THIS_PLATFORM]: small("slow") });
    const p = online({ slow: `${registry.host}/acme/slow` });
    const stopWith = async (signal) => {
      const { child, result } = p.start(["provider", "install"]);
      registry.intercept = ({ url }, response) => {
        if (!url.endsWith(".zip")) return false;
        response.writeHead(200, { "content-length": 5000 }).write("PK", () => child.kill(signal));
        return true;
      };
      return (await result).code;
    };
    expect(await stopWith("SIGINT")).toBe(130);
    expect(fileNamesIn(p.home)).toEqual([]);
    await stopWith("SIGKILL");
    registry.intercept = undefined;
    await p.ok(["provider", "install"]);
    expect(fileNamesIn(p.env.CAIRN_HOME).filter((name) => !name.startsWith("providers/"))).toEqual([]);
  });

  test("a busy server is tried again, and a redirect to another host does not carry the token", async () => {
    const { authority, registry } = world;
    const store = await serve(startServer(authority));
    registry.publish("acme/busy", "1.0.0", { [THIS_PLATFORM]: small("busy") });
    store.files.set("/blob", small("busy"));
    const failures = [503, 429];
    registry.intercept = ({ url }, response) => {
      if (url.endsWith("/versions") && failures.length > 0) return response.writeHead(failures.shift()).end();
      return url.endsWith(".zip") && response.writeHead(302, { location: `${store.url}/blob?signature=s` }).end();
    };
    const p = online({ busy: `${registry.host}/acme/busy` }, { CAIRN_TOKEN_localhost: TOKEN });
    expect((await p.ok(["provider", "install"])).stderr).toContain("answered 503; trying again");
    expect(registry.requests.at(-1).authorization).toBe(`Bearer ${TOKEN}`);
    expect(store.requests).toEqual([{ path: "/blob", authorization: undefined }]);
  });

  for (const [runtime, command] of [
    ["the executable", undefined],
    ["Deno", underDeno],
  ]) {
    test(`under ${runtime}, downloads go through a proxy, and a private authority must be named`, async () => {
      const { registry } = world;
      registry.publish("acme/far", "1.0.0", { [THIS_PLATFORM]: small("far") });
      const proxy = await serve(startTunnel(registry.port));
      const p = online({ far: `${registry.host}/acme/far` });
      const untrusted = await p.json(["provider", "install"], { command, code: 1, env: { SSL_CERT_FILE: undefined } });
      expect(untrusted.errors[0]).toMatchObject({
        code: "untrusted_certificate",
        hint: expect.stringContaining("SSL_CERT_FILE"),
      });
      await p.ok(["provider", "install"], { command, env: { HTTPS_PROXY: proxy.url, NO_PROXY: undefined } });
      expect(new Set(proxy.tunnels)).toEqual(new Set([`CONNECT ${registry.host}`]));
    });
  }
});
