/**
 * The floor: the `random` provider under a gRPC client with no engine, no program and no journal. It makes the
 * same calls as Cairn. Usage: floor-client BINARY create|plan|destroy COUNT IN_FLIGHT.
 * It prints how many it did.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { main as reap } from "../../lib/os/reaper-role.ts";
import { decodeValue } from "../../lib/terraform/msgpack-decode.ts";
import { encodeValue } from "../../lib/terraform/msgpack-encode.ts";
import { Plugin } from "../../lib/terraform/plugin.ts";
import { call, METHODS } from "../../lib/terraform/protocol.ts";
import { emptyObject, type ObjectShape, shapeOfType } from "../../lib/terraform/shape.ts";

const STATE_FILE = "floor.json";
const TEXTS = Object.fromEntries(["b64_std", "b64_url", "dec", "hex", "id", "prefix"].map((name) => [name, "string"]));
const SHAPE = shapeOfType(
  ["object", { ...TEXTS, byte_length: "number", keepers: ["map", "string"] }],
  "as-typed",
) as ObjectShape;

const typeName = "random_id";
const config = { msgpack: encodeValue(SHAPE, { ...emptyObject(SHAPE), byte_length: 8 }) };
const nothing = { msgpack: encodeValue(SHAPE, null) };

const [binary = "", phase = "", count = "", inFlight = ""] = process.argv.slice(2);
// Starting a provider also starts this executable as the reaper, which must not start a provider in its turn.
if (binary === "--role=reaper") {
  reap();
  process.exit(0);
}
const plugin = await Plugin.start({ pkg: "random", binary });

async function clean<Answer extends { diagnostics?: unknown[] | null }>(answering: Promise<Answer>): Promise<Answer> {
  const answer = await answering;
  if (answer.diagnostics?.length) throw new Error(JSON.stringify(answer.diagnostics));
  return answer;
}

let validated: Promise<unknown> | undefined;

/** Cairn validates each distinct configuration once. With one call in flight this stands for a chain, where all differ. */
function validate(): Promise<unknown> {
  if (!validated || inFlight === "1") validated = clean(call(plugin, METHODS.validateResource, { typeName, config }));
  return validated;
}

/** Gives the new object's state as JSON. A create is planned once to be shown, and again to be applied. */
async function create(): Promise<string> {
  const request = { typeName, config, prior: nothing, proposed: config };
  await validate();
  await clean(call(plugin, METHODS.plan, request));
  const planned = await clean(call(plugin, METHODS.plan, request));
  const { state } = await clean(call(plugin, METHODS.apply, { ...request, planned: planned.state }));
  return JSON.stringify(decodeValue(SHAPE, state?.msgpack ?? new Uint8Array()));
}

async function planOrDestroy(stored: string): Promise<string> {
  const upgraded = await clean(call(plugin, METHODS.upgradeState, { typeName, raw: { json: Buffer.from(stored) } }));
  const { state: prior } = await clean(call(plugin, METHODS.read, { typeName, state: upgraded.state }));
  if (phase === "destroy") {
    await clean(call(plugin, METHODS.plan, { typeName, config: nothing, prior, proposed: nothing }));
    await clean(call(plugin, METHODS.apply, { typeName, prior, planned: nothing, config: nothing }));
  } else {
    await validate();
    await clean(call(plugin, METHODS.plan, { typeName, config, prior, proposed: prior }));
  }
  return stored;
}

await clean(call(plugin, METHODS.configure, { config: { msgpack: Uint8Array.of(0x80) } }));
const before: string[] =
  phase === "create" ? Array(Number(count)).fill("") : JSON.parse(readFileSync(STATE_FILE, "utf8"));
const [queue, done] = [before.values(), new Set<string>()];
const lane = async (): Promise<void> => {
  for (const stored of queue) done.add(await (phase === "create" ? create() : planOrDestroy(stored)));
};
await Promise.all(Array.from({ length: Number(inFlight) }, lane));
if (phase === "create") writeFileSync(STATE_FILE, JSON.stringify([...done]));
await plugin.close();
console.log(done.size);
process.exit(0);
