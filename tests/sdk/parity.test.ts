import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { isSecret, rewrite, secret, UNKNOWN } from "../../lib/model/value.ts";
import { linkPackages, packages } from "../support/packages.ts";
import { runProgram } from "../support/program.ts";
import { projects } from "../support/project.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const COMMON = ["outputs", "serialization", "dependencies", "aliases", "providers", "options", "config"];
const PEERS = { "pulumi-3.125": COMMON, "pulumi-latest": [...COMMON, "newest"] };

const config = {
  "test:text": "hello",
  "test:empty": "",
  "test:padded": "007",
  "test:suffixed": "12px",
  "test:flag": "false",
  "test:object": '{"k":[1,null]}',
  "test:token": "t0ken",
  "demo:region": "eu",
  "demo:config:zone": "b",
};

const project = projects();

function answer(goal) {
  if (goal.type !== "pulumi:pulumi:StackReference") return undefined;
  const outputs = { name: goal.id, outputs: { open: 1, shut: secret("s") }, secretOutputNames: ["shut"] };
  return { status: "done", id: goal.id, outputs, complete: true };
}

async function run(peer, sdk, dryRun) {
  const made = linkPackages(project(), peer);
  cpSync(join(import.meta.dir, "parity"), made.dir, { recursive: true });
  const exported = PEERS[peer].map((name) => `${name}: require("./${name}.cjs")`);
  made.write({ "index.js": `module.exports = { ${exported} };`, "data/one.txt": "1", "data/sub/two.txt": "2" });
  const spec = {
    sdk,
    main: "index.js",
    nodeRuntime: true,
    nodeOptions: { typescript: false },
    config,
    secretConfigKeys: ["test:token"],
  };
  return runProgram(made.dir, { dryRun, answer, spec });
}

/** The goals, without their places, and without differences of spelling that mean nothing to the engine. */
function goalsOf(result, program) {
  const goals = result.goals.filter(({ urn }) => urn.includes(`::${program}.`));
  const entries = goals.map(({ at: _at, awaited: _awaited, ...goal }) => [
    goal.urn,
    {
      ...goal,
      protect: goal.protect ?? false,
      retainOnDelete: goal.retainOnDelete ?? false,
      dependencies: goal.dependencies.toSorted(),
      // Pulumi's request for a read has no field for these.
      propertyDependencies: Object.entries((goal.kind !== "external" && goal.propertyDependencies) || {})
        .map(([key, urns]) => [key, urns.toSorted()])
        .sort(),
      aliases: goal.aliases?.map((alias) => (typeof alias === "string" ? alias : { parent: goal.parent, ...alias })),
    },
  ]);
  return Object.fromEntries(entries);
}

/** The embedded SDK follows the newest, which keeps an unknown value secret. 3.125 sends it bare. */
function asPeerSends(peer, value) {
  return peer === "pulumi-latest"
    ? value
    : rewrite(value, (item) => (isSecret(item) && item.value === UNKNOWN ? UNKNOWN : undefined));
}

const callsOf = ({ invokes }) =>
  invokes.map(({ token, provider, version }) => `${token} ${provider} ${version}`).sort();

suiteNeeding([tool("node"), ...Object.keys(PEERS).map(packages)], "the embedded SDK beside npm's", () => {
  const path = process.env.PATH;
  beforeAll(() => {
    process.env.PATH = `${dirname(tool("node"))}:${path}`;
  });
  afterAll(() => {
    process.env.PATH = path;
  });

  for (const [peer, programs] of Object.entries(PEERS)) {
    for (const dryRun of [true, false]) {
      describe(`${peer}, ${dryRun ? "in a preview" : "for real"}`, () => {
        let [ours, theirs] = [null, null];
        beforeAll(async () => {
          [ours, theirs] = await Promise.all([run(peer, "embedded", dryRun), run(peer, "installed", dryRun)]);
        }, 120_000);

        test("both finish, and call the same functions on the same providers", () => {
          expect([ours.ending.problems, theirs.ending.problems]).toEqual([[], []]);
          expect([ours.ending.complete, theirs.ending.complete]).toEqual([true, true]);
          expect(ours.goals.length).toBeGreaterThan(50);
          expect(callsOf(ours)).toEqual(callsOf(theirs));
        });

        test.each(programs)("%s: the same URNs, inputs, dependencies, options and outputs", (program) => {
          expect(asPeerSends(peer, goalsOf(ours, program))).toEqual(goalsOf(theirs, program));
          expect(asPeerSends(peer, ours.stackOutputs[program])).toEqual(theirs.stackOutputs[program]);
          expect(Object.keys({ ...goalsOf(ours, program), ...ours.stackOutputs[program] })).not.toBeEmpty();
        });
      });
    }
  }
});
