import { afterAll, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { startCluster } from "../support/cluster.ts";
import { leaksIn, storedText } from "../support/leaks.ts";
import { actions, directories, projects } from "../support/project.ts";
import { onTerminal } from "../support/terminal.ts";
import { projectFileWith, providerDir } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { startVault } from "../support/vault.ts";

setDefaultTimeout(300_000);
const project = projects();
const directory = directories();
const PASSWORD = "Vb7k2Qm9xT4sLp1w";
const NEEDS = [
  ...["etcd", "kube-apiserver", "kube-controller-manager", "vault"].map(tool),
  ...["kubernetes", "helm", "vault"].map(providerDir),
];

suiteNeeding(NEEDS, "on a real API server", () => {
  let [cluster, vault] = [null, null];
  beforeAll(async () => {
    [cluster, vault] = await Promise.all([startCluster(directory()), startVault()]);
    await vault.call("secret/data/shop", { data: { password: PASSWORD } });
  });
  afterAll(() => Promise.all([cluster?.stop(), vault?.stop()]));
  const get = (path) => cluster.call("GET", path);
  const program = (body) => ({
    "index.ts": `import * as cairn from "cairn"; import * as k8s from "cairn/providers/kubernetes";
      import { declareManifests } from "cairn/yaml";\n${body}`,
  });
  const site = (body) => project({ "cairn.yaml": projectFileWith("kubernetes"), ...program(body) }, cluster.env);

  test("examples/kubernetes is created, updated, replaced, repaired, imported into and destroyed", async () => {
    const shop = project("kubernetes", { ...cluster.env, ...vault.env });
    const web = (namespace) => `/apis/apps/v1/namespaces/${namespace}/deployments/web`;
    const first = await shop.ok(["up", "--yes"]);
    expect(first.stdout).toContain("dataWo: [write-only]");
    expect((await get("/apis/shop.example/v1/shelves/front")).spec).toEqual({ slots: 12 });
    expect(atob((await get("/api/v1/namespaces/shop/secrets/database")).data.password)).toBe(PASSWORD);
    expect((await get("/api/v1/namespaces/shop/configmaps/banner")).data).toEqual({ text: "Open" });
    const [{ env }] = (await get(web("shop"))).spec.template.spec.containers;
    expect(env[0].value).toBe((await get("/api/v1/namespaces/shop")).metadata.uid);
    expect((await shop.ok(["plan", "--detailed-exitcode"])).stdout).toBe(
      "Plan for shop/dev\nNo changes (6 unchanged).\n",
    );

    await shop.ok(["config", "set", "image", "registry.example/shop:1.1"]);
    expect((await shop.ok(["up", "--yes"])).stdout).toContain(`Changes:
~ update kubernetes.Manifest "web"
    ~ manifest.spec.template.spec.containers[0].image: "registry.example/shop:1.0" → "registry.example/shop:1.1"

Plan: 1 to update`);

    await shop.ok(["config", "set", "namespace", "store"]);
    const renamed = await shop.json(["up", "--yes"]);
    expect(actions(renamed)).toEqual({ shop: "replace", database: "replace", web: "replace", banner: "replace" });
    expect(await get("/api/v1/namespaces/shop")).toBeUndefined();
    expect(atob((await get("/api/v1/namespaces/store/secrets/database")).data.password)).toBe(PASSWORD);

    await cluster.call("DELETE", "/apis/shop.example/v1/shelves/front");
    await cluster.call("PATCH", web("store"), { metadata: { annotations: { seen: "yes" } } });
    const drifted = (await shop.ok(["up", "--yes"])).stdout;
    expect(drifted).toContain('Changed outside Cairn:\n- gone kubernetes.Manifest "Shelf/front"');
    expect(await get("/apis/shop.example/v1/shelves/front")).toBeDefined();

    const made = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "by-hand" }, data: { a: "1" } };
    await cluster.call("POST", "/api/v1/namespaces/default/configmaps", made);
    await shop.ok(["state", "rm", "banner"]);
    const imports = [
      ["kubernetes.Manifest", "by-hand", "apiVersion=v1,kind=ConfigMap,namespace=default,name=by-hand"],
      ["helm.Release", "adopted", "store/banner"],
    ];
    const printed = [];
    for (const args of imports) printed.push((await shop.ok(["import", ...args])).stdout);
    const adopting = shop.read("index.ts").replace('helm.Release("banner"', 'helm.Release("adopted"');
    shop.write({ "index.ts": `${adopting}\nawait import("./more.ts");`, "more.ts": printed[0] });
    expect(printed[0]).not.toContain("object:");
    expect(printed[1]).toContain('namespace: "store"');
    const { metadata } = await get("/api/v1/namespaces/default/configmaps/by-hand");
    const adopted = await shop.json(["up", "--yes"]);
    expect(Object.values(actions(adopted)).filter((action) => !/^(update|same)$/.test(action))).toEqual([]);
    expect((await get("/api/v1/namespaces/default/configmaps/by-hand")).metadata.uid).toBe(metadata.uid);
    await shop.ok(["plan", "--detailed-exitcode"]);

    await shop.ok(["destroy", "--yes"]);
    for (const path of [
      "/api/v1/namespaces/store",
      "/apis/shop.example/v1/shelves",
      "/api/v1/namespaces/default/configmaps/by-hand",
    ])
      expect(await get(path)).toBeUndefined();
    const seen = [
      ["state", storedText(shop.path(".cairn"))],
      ["output", first.stdout + first.stderr],
    ];
    expect(leaksIn(seen, [PASSWORD])).toEqual([]);
  });

  test("an unknown may stand anywhere in a manifest, for a value of any type", async () => {
    const app = site(`
      const first = new k8s.ConfigMapV1("first", { metadata: { name: "first" } });
      const { uid } = first.metadata;
      const head = (kind, name, more) => ({ kind, metadata: { name, namespace: "default", ...more } });
      new k8s.Manifest("map", { manifest: { apiVersion: "v1", ...head("ConfigMap", "second", { labels: { uid, a: "b" } }), data: { uid, plain: "1" } } });
      new k8s.Manifest("whole", { manifest: { apiVersion: "v1", ...head("ConfigMap", "third"), data: uid.apply((text) => ({ text })) } });
      new k8s.Manifest("number", { manifest: { apiVersion: "policy/v1", ...head("PodDisruptionBudget", "budget"), spec: { minAvailable: uid.length } } });`);
    expect(await app.json(["up", "--yes"])).toMatchObject({ round: 1, summary: { create: 4 } });
    const { uid } = (await get("/api/v1/namespaces/default/configmaps/first")).metadata;
    expect((await get("/api/v1/namespaces/default/configmaps/second")).data).toEqual({ uid, plain: "1" });
    expect((await get("/apis/policy/v1/namespaces/default/poddisruptionbudgets/budget")).spec.minAvailable).toBe(36);
    await app.ok(["plan", "--detailed-exitcode"]);
    await app.ok(["destroy", "--yes"]);
  });

  test("a kind that nothing will define is an error in the provider's words", async () => {
    const app = site(`
      new k8s.ConfigMapV1("fine", { metadata: { name: "fine" } });
      new k8s.Manifest("typo", { manifest: { apiVersion: "v1", kind: "ConfigMapp", metadata: { name: "a", namespace: "default" } } });`);
    for (const args of [["up", "--yes"], ["plan"], ["up", "--yes"]])
      expect((await app.error(args)).message).toContain('no matches for kind "ConfigMapp"');
    await app.ok(["destroy", "--yes"]);
  });

  test("a file of many documents gives ordered resources, and a Secret's values stay secret", async () => {
    const app = site('declareManifests(k8s.Manifest, "all.yaml");');
    const yaml = `# A comment alone.
---
apiVersion: v1
kind: List
items:
  - { apiVersion: v1, kind: Secret, metadata: { name: login, namespace: docs }, stringData: { password: ${PASSWORD} } }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: dates, namespace: docs }, data: { day: 2024-01-31, at: 12:30 } }
---
---
apiVersion: v1
kind: Namespace
metadata: { name: docs }
status: { phase: Active }
`;
    app.write({ "all.yaml": `\ufeff${yaml.replaceAll("\n", "\r\n")}` });
    const { stdout } = await app.ok(["up", "--yes"]);
    expect((await get("/api/v1/namespaces/docs/configmaps/dates")).data).toEqual({ day: "2024-01-31", at: "12:30" });
    expect(atob((await get("/api/v1/namespaces/docs/secrets/login")).data.password)).toBe(PASSWORD);
    await app.ok(["plan", "--detailed-exitcode"]);
    expect(
      leaksIn(
        [
          ["plan", stdout],
          ["state", storedText(app.path(".cairn"))],
        ],
        [PASSWORD, btoa(PASSWORD)],
      ),
    ).toEqual([]);
    app.write({ "all.yaml": "a: 1\n---\nb: [\n" });
    expect((await app.error(["plan"])).at).toStartWith("all.yaml:4");
    await app.ok(["destroy", "--yes", "--no-program"]);
  });

  test("an object is imported by its identity, through an explicit provider", async () => {
    const made = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "known" }, data: { a: "1" } };
    await cluster.call("POST", "/api/v1/namespaces/default/configmaps", made);
    const declared = 'const east = new k8s.Provider("east", { configPath: process.env.KUBE_CONFIG_PATH });';
    const app = site(declared);
    const identity = JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", namespace: "default", name: "known" });
    const args = ["import", "kubernetes.ConfigMapV1", "known", identity, "--provider", "east"];
    expect((await app.error(args)).code).toBe("address_not_found");
    await app.ok(["up", "--yes"]);
    const { stdout: code } = await app.ok(args, { env: { KUBE_CONFIG_PATH: "" } });
    expect(code).toContain("provider: east");
    app.write(program(`${declared}\n${code}`));
    await app.ok(["plan", "--detailed-exitcode"]);
    await app.ok(["destroy", "--yes"]);
    expect(await get("/api/v1/namespaces/default/configmaps/known")).toBeUndefined();
  });

  test("a credential helper asks for its code on the terminal", async () => {
    const app = site(`
      const exec = { apiVersion: "client.authentication.k8s.io/v1beta1", command: "/bin/sh", args: ["./helper.sh"] };
      const provider = new k8s.Provider("asking", { host: "${cluster.url}", insecure: true, exec });
      export const uid = k8s.getNamespaceV1Output({ metadata: { name: "default" } }, { provider }).metadata.uid;`);
    app.write({
      "helper.sh": `printf 'Code: ' >/dev/tty; read code </dev/tty
        printf '{"apiVersion":"client.authentication.k8s.io/v1beta1","kind":"ExecCredential","status":{"token":"%s"}}' "$code"`,
    });
    await using terminal = onTerminal(app, ["plan"], { env: { KUBE_CONFIG_PATH: "" } });
    await terminal.until("Code: ");
    terminal.type(`${cluster.token}\n`);
    await terminal.until((await get("/api/v1/namespaces/default")).metadata.uid);
  });
});
