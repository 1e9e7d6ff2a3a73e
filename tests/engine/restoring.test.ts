import { expect, test } from "bun:test";
import { from } from "./script.ts";
import { deployed } from "./world.ts";

/**
 * Applies version 2, in which the update of `bad` fails while the calls `during` are under way. Gives the other calls
 * that change something, and each run of the hook `log`.
 */
async function failing(during, program) {
  const hooked = [];
  const [reached, failed] = [Promise.withResolvers(), Promise.withResolvers()];
  const whole = (v) => (api) => {
    api.hooks.log = ({ urn }) => api.dryRun || hooked.push(urn.split("::").at(-1));
    api.hooks.awaitFailure = () => failed.promise;
    program(v, api, api.thing("bad", { soft: v }));
  };
  const world = await deployed(whole("1"));
  const awaited = new Set(during);
  world.cloud.fail("update bad");
  world.emit = ({ event }) => event === "step-failed" && setTimeout(failed.resolve);
  world.cloud.pause = (operation, name) => {
    if (`${operation} ${name}` === "update bad") return reached.promise;
    if (!awaited.delete(`${operation} ${name}`)) return undefined;
    if (awaited.size === 0) setTimeout(reached.resolve);
    return failed.promise;
  };
  const applied = await world.up(whole("2"));
  expect(applied.codes).toEqual(["provider_error"]);
  return { ...applied, hooked, calls: world.cloud.changes().filter((call) => call !== "update bad") };
}

test("after an unrelated failure, what was deleted for a replacement is made again, and nothing else starts", async () => {
  const { calls, actions, hooked } = await failing(["create shelf"], (v, api) => {
    const shelf = api.named("shelf", { hard: v });
    const light = api.thing("light", { soft: v }, { dependsOn: [shelf], hooks: { beforeUpdate: ["log"] } });
    const book = api.thing("book", { hard: from(shelf) }, { dependsOn: [light] });
    api.thing("other", { soft: v }, { dependsOn: [shelf], hooks: { beforeUpdate: ["log"] } });
    if (v === "2") api.thing("new", {}, { dependsOn: [book] });
    else api.thing("old", {});
  });
  expect(calls).toEqual(["delete book", "delete shelf", "create shelf", "update light", "create book"]);
  expect(actions).toMatchObject({ book: "replace", other: "skipped", new: "skipped", old: "skipped" });
  expect(hooked).toEqual(["light"]);
});

test("a step that was about to start when the failure came does not", async () => {
  const { calls } = await failing(["create shelf"], (v, api) => {
    api.thing("book", { hard: from(api.named("shelf", { hard: v })) });
    api.thing("other", { soft: v }, { hooks: { beforeUpdate: ["awaitFailure"] } });
  });
  expect(calls).toEqual(["delete book", "delete shelf", "create shelf", "create book"]);
});

test("no delete starts after a failure, nor its hook, even if a missing object waits for it", async () => {
  const { calls, hooked } = await failing(["delete book"], (v, api) => {
    api.thing("book", { hard: from(api.named("shelf", { hard: v }, { hooks: { beforeDelete: ["log"] } })) });
  });
  expect([calls, hooked]).toEqual([["delete book"], []]);
});

test.each([
  ["depends on the failed resource", "create shelf", (_v, _api, bad) => [bad]],
  ["has not been deleted yet", "delete page", () => []],
])("nothing is changed for the sake of an object that %s", async (_name, call, more) => {
  const { calls } = await failing([call, "update slow"], (v, api, bad) => {
    const light = api.thing("light", { hard: v }, { dependsOn: [api.thing("slow", { soft: v })] });
    const hard = from(api.named("shelf", { hard: v }));
    const book = api.thing("book", { hard }, { dependsOn: [light, ...more(v, api, bad)] });
    api.thing("page", { hard: from(book) }, { dependsOn: [bad] });
  });
  expect(calls).toContain("update slow");
  expect(calls).not.toContain("create light");
});
