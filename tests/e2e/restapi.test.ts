import { afterAll, expect, test } from "bun:test";
import { storedText } from "../support/leaks.ts";
import { actionsOf, directories, projects } from "../support/project.ts";
import { strictServer } from "../support/strict-server.ts";
import { linkMirror, projectFileWith, providerDir } from "../support/terraform.ts";
import { suiteNeeding } from "../support/tools.ts";

const project = projects();
const directory = directories();
const TOKEN = "token-of-the-test-server";

const objects = new Map();
let made = 0;
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  async fetch(request) {
    if (request.headers.get("authorization") !== `Bearer ${TOKEN}`)
      return new Response("who are you?", { status: 401 });
    const { pathname } = new URL(request.url);
    const path = request.method === "POST" ? `${pathname}/${++made}` : pathname;
    if (request.method !== "POST" && !objects.has(path)) return new Response("not found", { status: 404 });
    if (request.method === "DELETE") objects.delete(path);
    else if (request.method !== "GET") objects.set(path, { ...(await request.json()), id: path.split("/").at(-1) });
    return Response.json(objects.get(path) ?? {});
  },
});
afterAll(() => server.stop(true));

const program = (user) => `
  import * as restapi from "cairn/providers/restapi";
  const user = new restapi.Object("user", {
    path: "/users",
    data: JSON.stringify(${JSON.stringify(user)}),
    forceNew: ["login"],
    ignoreChangesTo: ["id"],
  });
  export const team = user.apiData.apply((data) => data.team);
`;

suiteNeeding([providerDir("restapi")], "a provider of protocol 6", () => {
  test("an object is created, updated, replaced, repaired, imported and destroyed", async () => {
    const config = {
      uri: `http://127.0.0.1:${server.port}`,
      writeReturnsObject: "true",
      retries: { maxRetries: 0 },
      bearerToken: TOKEN,
    };
    const site = project(
      {
        "cairn.yaml": "name: test\nproviders:\n  restapi: { source: Mastercard/restapi }\n",
        "cairn.dev.yaml": JSON.stringify({
          config: Object.fromEntries(Object.entries(config).map(([key, value]) => [`restapi:${key}`, value])),
        }),
      },
      { CAIRN_PLUGIN_PATH: linkMirror(directory(), ["restapi"]) },
    );
    const up = (user) => {
      site.write({ "index.ts": program(user) });
      return site.json(["up", "--yes"]);
    };
    const unchanged = () => site.json(["plan", "--detailed-exitcode"]);

    expect(await up({ login: "ann", team: "red" })).toMatchObject({ summary: { create: 1 }, outputs: { team: "red" } });
    expect(await unchanged()).toMatchObject({ summary: { same: 1 }, drift: [] });

    expect(actionsOf(await up({ login: "ann", team: "blue" }))).toEqual({ "Object user": "update" });
    expect([...objects]).toEqual([["/users/1", { id: "1", login: "ann", team: "blue" }]]);

    expect(actionsOf(await up({ login: "anne", team: "blue" }))).toEqual({ "Object user": "replace" });
    expect([...objects.keys()]).toEqual(["/users/2"]);

    objects.get("/users/2").team = "green";
    const repaired = await up({ login: "anne", team: "blue" });
    expect(repaired).toMatchObject({ drift: [{ name: "user", action: "update" }], summary: { update: 1 } });
    expect(objects.get("/users/2").team).toBe("blue");

    objects.set("/groups/admins", { id: "admins", size: 3 });
    const { stdout: code } = await site.ok([
      "import",
      "restapi:index/object:Object",
      "admins",
      "/groups/admins",
      "--yes",
    ]);
    site.write({ "imported.ts": code, "index.ts": `import "./imported.ts";\n${site.read("index.ts")}` });
    expect((await unchanged()).summary.same).toBe(2);

    await site.ok(["destroy", "--yes"]);
    expect(objects.size).toBe(0);
    expect(storedText(site.path(".cairn"))).not.toContain(TOKEN);
  });

  test("later runs keep secret just those parts of its configuration that the first one did", async () => {
    const site = project({
      "cairn.yaml": projectFileWith("restapi"),
      "index.ts": `
        import * as cairn from "cairn";
        import * as restapi from "cairn/providers/restapi";
        const uri = "http://127.0.0.1:${server.port}";
        const Authorization = "Bearer ${TOKEN}";
        new restapi.Provider("plain", { uri, headers: { Authorization, Accept: "application/json" } });
        new restapi.Provider("mixed", { uri, headers: { Authorization, Tenant: cairn.secret("the-tenant") } });
        export const accepted = "application/json";
      `,
    });
    for (let run = 0; run < 3; run++) {
      expect((await site.json(["up", "--yes"])).outputs).toEqual({ accepted: "application/json" });
    }
    expect(storedText(site.path(".cairn"))).not.toMatch(new RegExp(`${TOKEN}|the-tenant`));
  });
});

suiteNeeding([providerDir("restapi")], "a provider that blames a computed value for a replacement", () => {
  test("a renumbered item waits for the delete of the object whose name it takes", async () => {
    using strict = strictServer();
    const items = (first, second) => ({
      "index.ts": `import { Command } from "cairn/builtin";
        import * as restapi from "cairn/providers/restapi";
        const item = (address, key, options) => new restapi.Object(address, {
          path: "/" + key, data: JSON.stringify({ inside: [], key, name: key }), forceNew: ["key"], ignoreChangesTo: ["id"],
        }, options);
        item("first", "${first}");
        item("second", "${second}", { dependsOn: new Command("slow", { create: "sleep 0.5 # ${second}" }) });`,
    });
    const site = project({
      "cairn.yaml": projectFileWith("restapi"),
      "cairn.dev.yaml": JSON.stringify({ config: { "restapi:uri": strict.uri, "restapi:writeReturnsObject": "true" } }),
      ...items("a", "b"),
    });
    await site.ok(["up", "--yes"]);
    site.write(items("b", "c"));
    await site.ok(["up", "--yes"]);
    expect([...strict.objects.values()].map(({ data }) => data.key)).toEqual(["b", "c"]);
  });
});
