import { afterAll, beforeAll, describe, expect, setDefaultTimeout, test } from "bun:test";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stateFaults } from "../../lib/ledger/integrity.ts";
import { secret } from "../../lib/model/value.ts";
import { openSession } from "../../lib/operations/session.ts";
import { openWorkspace, stackContext } from "../../lib/operations/workspace.ts";
import { makeKeyFile } from "../../lib/secrets/credentials.ts";
import { readStack } from "../../lib/state/open-stack.ts";
import { startMinio } from "../support/minio.ts";
import { startPostgres } from "../support/postgres.ts";
import { directories } from "../support/project.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { commitAll, failure, resource } from "./support.ts";
import { common, TRANSFERS } from "./transfers.ts";

setDefaultTimeout(600_000);
const directory = directories();
const BACKENDS = {
  "a directory": async () => ({ url: directory(), stop() {} }),
  S3: startMinio,
  PostgreSQL: startPostgres,
};
let projects = 0;

// Bundled, it starts several times as fast, and it starts once for each write.
const entrypoints = [join(import.meta.dir, "transfer-process.ts")];
const built = await Bun.build({ entrypoints, outdir: directory(), target: "bun", splitting: true, minify: true });
const script = built.outputs.find(({ kind }) => kind === "entry-point").path;

/** The stack `old`, with a provider, r1, and r2, which has a secret and the child r3. */
async function seed(backend, kind) {
  const [dir, name] = [directory(), `p${++projects}`];
  writeFileSync(join(dir, "cairn.yaml"), `name: ${name}\n`);
  for (const stack of kind === "move" ? ["old", "new"] : ["old"]) writeFileSync(join(dir, `cairn.${stack}.yaml`), "");
  const urn = (rest) => `urn:pulumi:old::${name}::${rest}`;
  const parent = urn(`pulumi:pulumi:Stack::${name}-old`);
  const provider = { urn: urn("pulumi:providers:t::default"), id: "id-5" };
  await using workspace = await openWorkspace(common({ dir, backend }));
  await commitAll(
    stackContext(workspace),
    resource(4, { urn: parent, kind: "component", type: "pulumi:pulumi:Stack" }),
    resource(5, { urn: provider.urn, kind: "provider", type: "pulumi:providers:t" }),
    resource(1, { urn: urn("t:index:Thing::r1"), parent, provider }),
    resource(2, { urn: urn("t:index:Thing::r2"), parent, provider, outputs: { token: secret("hunter2-hunter2") } }),
    resource(3, { urn: urn("t:index:Thing$t:index:Thing::r3"), parent: urn("t:index:Thing::r2"), provider }),
  );
  return { dir, backend };
}

/** The IDs that a stack records, and whether an `up` could open it. */
async function look(options, stack) {
  await using workspace = await openWorkspace(common({ ...options, stack }), { anyStack: true });
  const { state } = await readStack(stackContext(workspace), "opened");
  expect(stateFaults(state)).toEqual([]);
  const objects = state.resources.filter(({ kind }) => kind === "managed");
  for (const { id, outputs } of objects) if (id === "id-2") expect(outputs.token).toEqual(secret("hunter2-hunter2"));
  const opening = await failure(async () => {
    await using _ = await openSession(workspace, { write: true, command: "up" });
  });
  expect(opening).toMatch(/^(no error|transfer_unfinished|no_stack)$/);
  return { ids: objects.map(({ id }) => id).sort(), isOpen: opening === "no error" };
}

suiteNeeding([tool("minio"), tool("postgres")], "a transfer that is killed", () => {
  describe.each(Object.keys(BACKENDS))("on %s", (name) => {
    const inherited = { ...process.env };
    let server = null;
    beforeAll(async () => {
      server = await BACKENDS[name]();
      const home = directory();
      makeKeyFile(join(home, "key"));
      Object.assign(process.env, server.env, { HOME: home, CAIRN_HOME: home, CAIRN_KEY_FILE: join(home, "key") });
    });
    afterAll(async () => {
      process.env = inherited;
      await server?.stop();
    });

    test.each(["move", "rename"])(
      "after any write of a %s loses nothing, and finishes when run again",
      async (kind) => {
        const unmoved = kind === "move" ? ["id-1"] : [];
        const moving = ["id-1", "id-2", "id-3"].filter((id) => !unmoved.includes(id));
        let inBoth = 0;
        for (let writes = 1, ending = "SIGKILL"; ending === "SIGKILL"; writes++) {
          const options = await seed(server.url, kind);
          const child = Bun.spawn([process.execPath, script, kind, `${writes}`, JSON.stringify(options)], {
            env: process.env,
          });
          await child.exited;
          ending = child.signalCode ?? child.exitCode;
          expect(["SIGKILL", 0]).toContain(ending);
          const [source, target] = [await look(options, "old"), await look(options, "new")];
          expect([...new Set([...source.ids, ...target.ids])].sort()).toEqual(["id-1", "id-2", "id-3"]);
          if (source.ids.includes("id-2") && target.ids.includes("id-2")) {
            inBoth++;
            expect([source.isOpen, target.isOpen]).toEqual([false, false]);
          }
          if (target.isOpen && target.ids.length > 0)
            expect(existsSync(join(options.dir, "cairn.new.yaml"))).toBe(true);
          await TRANSFERS[kind](common(options));
          expect(await look(options, "old")).toEqual({ ids: unmoved, isOpen: kind === "move" });
          expect(await look(options, "new")).toEqual({ ids: moving, isOpen: true });
        }
        expect(inBoth).toBeGreaterThan(0);
      },
    );
  });
});
