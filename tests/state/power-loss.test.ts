import { expect, test } from "bun:test";
import { join } from "node:path";
import { secret } from "../../lib/model/value.ts";
import { localBackend } from "../../lib/state/local-backend.ts";
import { directories } from "../support/project.ts";
import { faultyDisk } from "./faulty-disk.ts";
import { begin, contextFor, finish, keysIn, resource, seeded, writing } from "./support.ts";

const directory = directories();

test("a power loss after any step of three runs keeps all that was acknowledged, and the next run goes on", async () => {
  const [root, copies, home] = [directory(), directory(), directory()];
  const random = seeded(6);
  const acknowledged = { begun: [], made: [] };
  const losses = [];
  const disk = faultyDisk(() => {
    for (let variant = 0; variant < 3; variant++) {
      const dir = join(copies, String(losses.length));
      disk.survivors(root, dir, random);
      losses.push({ dir, ...structuredClone(acknowledged) });
    }
  });
  const context = contextFor(localBackend(join(root, "state"), disk), home, { retention: 2 });
  const more = (key) => (key % 2 === 0 ? { outputs: { token: secret(`token-${key}`) } } : {});
  for (const [keys, commits] of [
    [[1, 2], true],
    [[3, 4], false],
    [[5], true],
  ]) {
    await using run = await writing(context);
    for (const key of keys) {
      await run.append(begin(key));
      acknowledged.begun.push(key);
      await run.append(finish(key, more(key)));
      acknowledged.made.push(key);
    }
    if (commits) await run.commit(...acknowledged.made.map((key) => resource(key, more(key))));
  }

  expect(losses.length).toBeGreaterThan(200);
  const env = { CAIRN_KEY_FILE: join(home, "keys/default.key") };
  for (const { dir, begun, made } of losses) {
    const after = contextFor(localBackend(join(dir, "state")), join(dir, "home"), { env });
    const found = await keysIn(after);
    expect(found.made).toEqual(expect.arrayContaining(made));
    expect([...found.made, ...found.open]).toEqual(expect.arrayContaining(begun));
    await using run = await writing(after);
    await run.append(finish(9));
    expect(await keysIn(after)).toEqual({ made: [...found.made, 9], open: found.open });
  }
}, 120_000);
