import { expect, test } from "bun:test";
import { from } from "./script.ts";
import { deployed } from "./world.ts";

/** Applies version 2, in which the update of `bad` fails while the call `during` is under way. */
async function failing(during, program) {
  const whole = (v) => (api) => {
    api.thing("bad", { soft: v });
    program(v, api);
  };
  const world = await deployed(whole("1"));
  const [reached, failed] = [Promise.withResolvers(), Promise.withResolvers()];
  world.cloud.fail("update bad");
  world.emit = ({ event }) => event === "step-failed" && setTimeout(failed.resolve);
  world.cloud.pause = (operation, name) => {
    if (`${operation} ${name}` === "update bad") return reached.promise;
    if (`${operation} ${name}` !== during) return undefined;
    reached.resolve();
    return failed.promise;
  };
  const applied = await world.up(whole("2"));
  expect(applied.codes).toEqual(["provider_error"]);
  return { ...applied, calls: world.cloud.changes().filter((call) => call !== "update bad") };
}

test("after an unrelated failure, what was deleted for a replacement is made again, and nothing else starts", async () => {
  const { calls, actions } = await failing("create shelf", (v, api) => {
    const shelf = api.named("shelf", { hard: v });
    const light = api.thing("light", { soft: v }, { dependsOn: [shelf] });
    const book = api.thing("book", { hard: from(shelf) }, { dependsOn: [light] });
    api.thing("other", { soft: v }, { dependsOn: [shelf] });
    if (v === "2") api.thing("new", {}, { dependsOn: [book] });
    else api.thing("old", {});
  });
  expect(calls).toEqual(["delete book", "delete shelf", "create shelf", "update light", "create book"]);
  expect(actions).toMatchObject({ book: "replace", other: "skipped", new: "skipped", old: "skipped" });
});

test("no delete starts after a failure, even one that a missing object waits for", async () => {
  const { calls } = await failing("delete book", (v, api) => {
    api.thing("book", { hard: from(api.named("shelf", { hard: v })) });
  });
  expect(calls).toEqual(["delete book"]);
});

test("nothing is changed for the sake of an object that depends on the failed resource", async () => {
  const program = (v) => (api) => {
    const shelf = api.named("shelf", { hard: v });
    const slow = api.thing("slow", { soft: v });
    api.thing("book", { hard: from(shelf) }, { dependsOn: [api.thing("light", { soft: v }, { dependsOn: [slow] })] });
  };
  const world = await deployed(program("1"));
  const failed = Promise.withResolvers();
  world.cloud.fail("create shelf");
  world.emit = ({ event }) => event === "step-failed" && setTimeout(failed.resolve);
  world.cloud.pause = (operation) => (operation === "update" ? failed.promise : undefined);
  await world.up(program("2"));
  expect(world.cloud.changes()).toContain("create shelf");
  expect(world.cloud.changes()).not.toContain("update light");
});
