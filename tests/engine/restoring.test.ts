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

test("after an unrelated failure, what was deleted for a replacement is made again, with what it now needs", async () => {
  const { calls, actions } = await failing(["create shelf"], (v, api) => {
    const shelf = api.named("shelf", { hard: v });
    const light = api.thing("light", { soft: v }, { dependsOn: [shelf] });
    const stand = v === "2" ? [api.thing("stand", {}, { dependsOn: [light] })] : [];
    const book = api.thing("book", { hard: from(shelf) }, { dependsOn: stand });
    if (v === "2") api.thing("new", {}, { dependsOn: [book] });
    else api.thing("old", {});
  });
  expect(calls).toEqual(["delete book", "delete shelf", "create shelf", "update light", "create stand", "create book"]);
  expect(actions).toMatchObject({ book: "replace", new: "skipped", old: "skipped" });
});

test("the deletes that a missing object waits for go on, and those of other replacements do not start", async () => {
  const { calls, hooked } = await failing(["delete page", "update slow"], (v, api) => {
    const shelf = api.named("shelf", { hard: v });
    api.thing("page", { hard: from(api.thing("book", { hard: from(shelf) })) });
    api.named("desk", { hard: v }, { dependsOn: [api.thing("slow", { soft: v })], hooks: { beforeDelete: ["log"] } });
  });
  expect(calls.filter((call) => call !== "update slow")).toEqual([
    ...["delete page", "delete book", "delete shelf"],
    ...["create shelf", "create book", "create page"],
  ]);
  expect(hooked).toEqual([]);
});

test("for a missing object, nothing is deleted that depends on the failed resource", async () => {
  const { calls } = await failing(["delete page", "delete cover"], (v, api, bad) => {
    const book = api.thing("book", { hard: from(api.named("shelf", { hard: v })) });
    api.thing("page", { hard: from(book) });
    api.thing("cover", { hard: from(api.thing("note", { hard: from(book) }, { dependsOn: [bad] })) });
  });
  expect(calls.sort()).toEqual(["delete cover", "delete page"]);
});

test("once all that is missing has been declared, no other step starts, nor its hook", async () => {
  const { calls, hooked } = await failing(["create shelf", "update slow"], (v, api) => {
    api.named("shelf", { hard: v }, { hooks: { afterCreate: ["rest"] } });
    api.hooks.rest = () => Bun.sleep(20);
    api.thing("early", { soft: v }, { hooks: { beforeUpdate: ["awaitFailure"] } });
    api.thing("late", { soft: v }, { dependsOn: [api.thing("slow", { soft: v })], hooks: { beforeUpdate: ["log"] } });
  });
  expect([calls.sort(), hooked]).toEqual([["create shelf", "delete shelf", "update slow"], []]);
});

test.each([
  ["depends on the failed resource", "create shelf", (bad) => [bad]],
  ["has not been deleted yet", "delete page", () => []],
])("nothing is changed for the sake of an object that %s", async (_name, call, more) => {
  const { calls } = await failing([call, "update slow"], (v, api, bad) => {
    api.thing("light", { soft: v }, { dependsOn: [api.thing("slow", { soft: v })] });
    const book = api.thing("book", { hard: from(api.named("shelf", { hard: v })) }, { dependsOn: more(bad) });
    api.thing("page", { hard: from(book) }, { dependsOn: [bad] });
  });
  expect(calls).toContain("update slow");
  expect(calls).not.toContain("update light");
});

test("a successor is tried again as its option retry says", async () => {
  const program = (v) => (api) => {
    api.thing("bad", { soft: v });
    api.named("shelf", { hard: v }, { retry: { attempts: 2, delayMs: 5 } });
  };
  const world = await deployed(program("1"));
  const deleting = Promise.withResolvers();
  let creates = 0;
  world.cloud.fault = (operation) =>
    operation === "update" || (operation === "create" && ++creates === 1) ? "refuse" : undefined;
  world.cloud.pause = (operation) =>
    operation === "delete" ? deleting.resolve() : operation === "update" && deleting.promise;
  expect((await world.up(program("2"))).actions).toEqual({ bad: "failed", shelf: "replace" });
});

test("what was deleted first under its old name is made under the new one", async () => {
  const program = (v, api) => api.named(`shelf${v}`, {}, { deleteFirst: true });
  expect((await failing(["delete shelf1"], program)).calls).toEqual(["delete shelf1", "create shelf2"]);
});

test("a create does not start if a failure has stopped a delete that was to precede it", async () => {
  const { calls } = await failing(["delete book1"], (v, api) => {
    const shelf = api.named(`shelf${v}`, {}, { deleteFirst: true });
    api.named(`book${v}`, {}, { deleteFirst: true, dependsOn: [shelf] });
  });
  expect(calls.includes("create shelf2")).toBe(calls.includes("delete shelf1"));
});

test("once the program has failed, nothing is deleted that it would have to declare again", async () => {
  const program = (v) => (api) => {
    const shelf = api.named("shelf", { hard: v });
    if (v === "1" || api.dryRun) return api.thing("book", { hard: from(shelf) });
    return Bun.sleep(5).then(() => Promise.reject(new Error("no")));
  };
  const world = await deployed(program("1"));
  world.cloud.pause = (operation) => operation === "plan" && Bun.sleep(20);
  expect((await world.up(program("2"))).codes).toEqual(["program_failed"]);
  expect(world.cloud.changes()).toEqual([]);
});

test("with continueOnError, an old object is kept if its successor fails after it is made", async () => {
  const program = (v) => (api) => {
    api.hooks.check = () => (v === "2" ? Promise.reject(new Error("it does not work")) : undefined);
    api.thing("top", { hard: from(api.thing("base", { hard: v })) }, { hooks: { afterCreate: ["check"] } });
  };
  const world = await deployed(program("1"));
  await world.up(program("2"), { continueOnError: true });
  expect(world.cloud.changes()).toEqual(["create base", "create top"]);
});
