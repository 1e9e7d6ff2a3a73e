import { expect, setDefaultTimeout, test } from "bun:test";
import { closeSync, constants, openSync } from "node:fs";
import { join } from "node:path";
import { CairnError } from "../../lib/model/errors.ts";
import { secret } from "../../lib/model/value.ts";
import { serveSyncChannel } from "../../lib/monitor/sync-channel.ts";
import { makeFifo } from "../../lib/os/fifo.ts";
import { makePrivateDir } from "../../lib/os/private-dir.ts";
import { inlinePrograms } from "../support/inline-program.ts";
import { underDeno } from "../support/project.ts";
import { root } from "../support/tools.ts";

setDefaultTimeout(60_000);
const run = inlinePrograms();

test("synchronous calls mix with asynchronous ones, and carry secrets and errors", async () => {
  const invoke = async ({ token, args }) => {
    await Bun.sleep(args.wait ?? 0);
    if (token.endsWith("broken")) throw new CairnError({ code: "provider_error", message: "no such zone" });
    return { ...args, hidden: secret("h") };
  };
  const { stackOutputs, invokes } = await run(
    `const { invoke, invokeSync } = cairn.runtime;
    const slow = invoke("demo:index:f", { wait: 50 });
    await new Thing("a").id.promise();
    export const first = invokeSync("demo:index:f", { key: cairn.secret("k") });
    export const caught = (() => { try { invokeSync("demo:index:broken"); } catch (error) { return error.message; } })();
    export const later = [invokeSync("demo:index:f", { n: 2 }).n, (await slow).wait];`,
    { invoke },
  );
  expect(stackOutputs).toEqual({
    first: { key: secret("k"), hidden: secret("h") },
    caught: "demo:index:broken failed: no such zone",
    later: [2, 50],
  });
  expect(invokes[1]).toMatchObject({ args: { key: secret("k") }, blocking: true });
});

test.each([
  ["an argument that is still to come", "{ at: [new Thing('a').id] }", "at[0]"],
  ["a provider that is not yet configured", "{}, { provider: new cairn.ProviderResource('demo', 'p') }", '"p"'],
  ["a transform", "cairn.runtime.registerInvokeTransform(() => undefined)", "transform"],
])("a call that would wait for %s fails, and names the Output form", async (_what, args, cause) => {
  const { ending, invokes } = await run(`cairn.runtime.invokeSync("demo:index/getZone:getZone", ${args});`);
  expect(ending.problems).toMatchObject([
    { code: "would_block", message: expect.stringContaining(cause), hint: "Use the Output form, getZoneOutput." },
  ]);
  expect(invokes).toEqual([]);
});

const CALLER = `import { invokeSync, prepareSyncChannel } from "${root}/lib/sdk/invoke-sync.ts";
  import { resetStore } from "${root}/lib/sdk/store.ts";
  await prepareSyncChannel();
  resetStore({ syncDir: process.env.SYNC_DIR });
  for (const attempt of [1, 2]) try { invokeSync("demo:index:f"); } catch (error) { console.log(error.problem.code); }`;

const RUNTIMES = [
  ["Bun", [process.execPath, "-e"]],
  ["Deno", [underDeno[0], "eval"]],
];

function callTwice(command, directory) {
  const env = { SYNC_DIR: directory, DENO_DIR: join(root, ".tools/deno"), DENO_NO_UPDATE_CHECK: "1" };
  return Bun.spawn([...command, CALLER], { cwd: root, env, stderr: "inherit" }).stdout.text();
}

test.each(RUNTIMES)("under %s, a call ends when the engine has closed one FIFO, or both", async (_runtime, command) => {
  await using directory = makePrivateDir();
  for (const name of ["invoke_req", "invoke_res"]) makeFifo(join(directory.path, name));
  const requests = openSync(join(directory.path, "invoke_req"), constants.O_RDWR);
  expect(await callTwice(command, directory.path)).toBe("engine_gone\nengine_gone\n");
  closeSync(requests);
  expect(await callTwice(command, directory.path)).toBe("engine_gone\nengine_gone\n");
});

test.each(RUNTIMES)(
  "under %s, a blocked call ends when the engine goes, and so does the next",
  async (_runtime, command) => {
    const channel = await serveSyncChannel({ invoke: () => new Promise(() => channel[Symbol.asyncDispose]()) });
    expect(await callTwice(command, channel.directory)).toBe("engine_gone\nengine_gone\n");
  },
);
