import { expect, test } from "bun:test";
import { readdirSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { startTerraformProvider } from "../../lib/terraform/provider.ts";
import { root } from "../support/tools.ts";
import { fakes, ID } from "./fake-provider.ts";

const fake = fakes();

/** The calls that a provider gets when another process loads its schema. */
async function fetches(thing, variables = {}) {
  thing.calls.length = 0;
  const load = `await (await import("./lib/terraform/schema-cache.ts")).loadSchema({ pkg: "fake", binary: "${thing.binary}" })`;
  const options = { cwd: root, env: { ...process.env, ...variables } };
  expect(await Bun.spawn([process.execPath, "-e", load], options).exited).toBe(0);
  return thing.methods();
}

test("a schema is fetched once for a binary, and again if the binary or the cache has changed", async () => {
  const thing = await fake([ID]);
  expect(await fetches(thing)).toEqual([]);
  utimesSync(thing.binary, 1, 1);
  expect(await fetches(thing)).toEqual(["schema"]);
  const cache = join(process.env.CAIRN_HOME, "schemas");
  for (const file of readdirSync(cache)) truncateSync(join(cache, file), 200);
  expect(await fetches(thing)).toEqual(["schema"]);
  expect(await fetches(thing)).toEqual([]);
});

test("a schema is fetched again under a feature flag, which may change it, and not for other variables", async () => {
  const thing = await fake([ID]);
  expect(await fetches(thing, { ARM_FIVEPOINTZERO_BETA: "true" })).toEqual(["schema"]);
  expect(await fetches(thing, { ARM_FIVEPOINTZERO_BETA: "true" })).toEqual([]);
  expect(await fetches(thing, { ARM_CLIENT_ID: "another", CAIRN_DEBUG_NOTHING: "1" })).toEqual([]);
});

test("a provider that needs it is asked for its schema by each process", async () => {
  const thing = await fake([ID], { capabilities: { schemaCallOptional: false } });
  await thing.provider.close();
  await (await startTerraformProvider({ pkg: "fake", binary: thing.binary, cwd: "/", emit() {} })).close();
  expect(thing.methods()).toEqual(["schema"]);
});
