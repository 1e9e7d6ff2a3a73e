/** CAIRN_TEST_KILLS sets how many times each provider's runs are killed, and CAIRN_TEST_SEED at which moments. */
import { expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { seeded } from "../state/support.ts";
import { CLOUD_FILES, cloudObjects } from "../support/cloud.ts";
import { projects } from "../support/project.ts";
import { projectFileWith } from "../support/terraform.ts";
import { pluginPath, suiteNeeding } from "../support/tools.ts";
import { familyOf, isRunning, until } from "../support/until.ts";

const KILLS = Number(process.env.CAIRN_TEST_KILLS ?? 8);
const SEED = process.env.CAIRN_TEST_SEED ?? "6";
const TIMEOUT_MS = 300_000 + KILLS * 60_000;
const NAMES = Array.from({ length: 12 }, (_, index) => `r${index}`);
const PHASES = [
  { phase: "create", command: "up", value: "a", generation: "1" },
  { phase: "update", command: "up", value: "b", generation: "1" },
  { phase: "replace", command: "up", value: "b", generation: "2" },
  { phase: "destroy", command: "destroy", value: "b", generation: "2" },
];

const makeProject = projects();

/** Four chains of three resources. Half are replaced delete-first, and one holds a secret. */
const program = (module, declaration) => `
  import * as cairn from "cairn";
  import * as provider from "cairn/providers/${module}";
  const [plain, generation] = ["value", "generation"].map((key) => new cairn.Config().require(key));
  const made = [];
  for (const [index, name] of ${JSON.stringify(NAMES)}.entries()) {
    const value = index === 5 ? cairn.secret(plain) : plain;
    const options = { deleteBeforeReplace: index % 2 === 0 };
    const earlier = made[index - 4];
    made.push(${declaration});
  }`;

const typescript = {
  files: {
    ...CLOUD_FILES,
    "index.ts": program(
      "cloud",
      `new provider.Thing(name, { name, value, generation, after: earlier?.id ?? "" }, options)`,
    ),
  },
  objects: cloudObjects,
};

const terraform = {
  files: {
    "out/.keep": "",
    "cairn.yaml": projectFileWith("local"),
    "index.ts": program(
      "local",
      `new provider.File(name, {
        filename: ["out/" + name, plain, generation].join("-"),
        content: cairn.concat(name, value, generation),
      }, { ...options, dependsOn: earlier ? [earlier] : [] })`,
    ),
  },
  objects: (project) =>
    readdirSync(project.path("out"))
      .filter((file) => file !== ".keep")
      .map((file) => {
        const [name, value, generation] = file.split("-");
        return {
          id: createHash("sha1")
            .update(project.read(`out/${file}`))
            .digest("hex"),
          name,
          value,
          generation,
        };
      }),
  // It can't import a file, so one that is not recorded is removed before its create is repeated.
  discard: (project, { name, value, generation }) => project.write({ [`out/${name}-${value}-${generation}`]: null }),
};

/** Kills a run after some number of journal writes, or at any time at all. False if it finished first. */
async function runAndKill(project, args, random, lastRunMs) {
  const journalSize = () => statSync(project.path(".cairn/state/test/dev/journal"), { throwIfNoEntry: false })?.size;
  const { child, result } = project.start(args);
  let family = [];
  if (random() < 0.2) await Bun.sleep(random() * lastRunMs);
  else {
    for (let writes = 1 + Math.floor(random() * 10), size = journalSize(); writes > 0 && child.exitCode === null; ) {
      await Bun.sleep(2);
      if (size === journalSize()) continue;
      size = journalSize();
      if (--writes === 3) family = familyOf(child.pid);
    }
    await Bun.sleep(random() * 4);
  }
  child.kill("SIGKILL");
  const { code, stderr } = await result;
  if (child.signalCode !== "SIGKILL") expect({ code, stderr }).toMatchObject({ code: 0 });
  await until(() => !family.some(isRunning));
  return child.signalCode === "SIGKILL";
}

async function recordedIds(project) {
  const { stdout, code } = await project.run(["state", "show", "*", "--show-secrets", "--json"]);
  const shown = JSON.parse(stdout);
  if (code !== 0) expect(shown.errors).toMatchObject([{ code: "address_not_found" }]);
  return code === 0 ? shown.filter(({ kind }) => kind === "managed").map(({ id }) => id) : [];
}

/** Checks that every object is accounted for, then answers `recover` as a person who has looked would. */
async function audit(project, { objects, discard }) {
  const [recorded, interrupted] = await Promise.all([recordedIds(project), project.json(["recover"])]);
  const unrecorded = objects(project).filter(({ id }) => !recorded.includes(id));

  expect(unrecorded.filter(({ name }) => !interrupted.some((create) => create.name === name))).toEqual([]);
  for (const object of unrecorded) discard?.(project, object);
  const adopted = discard ? [] : unrecorded;
  for (const { name, id } of adopted) await project.ok(["recover", "--adopt", name, id]);
  if (interrupted.length > adopted.length) await project.ok(["recover", "--retry"]);
  return { creates: interrupted.length, unrecorded: unrecorded.length };
}

async function crashRepeatedly(provider) {
  const project = makeProject(provider.files, { CLOUD_LAG_MS: "8" });
  const random = seeded(SEED);
  const seen = { kills: 0, create: 0, update: 0, replace: 0, destroy: 0, creates: 0, unrecorded: 0 };
  let lastRunMs = 300;
  while (seen.kills < KILLS) {
    for (const { phase, command, value, generation } of PHASES) {
      const args = [command, "--yes", "-c", `value=${value}`, "-c", `generation=${generation}`];
      // The second kill falls on the run that recovers from the first.
      for (let tries = 0; tries < 2 && (await runAndKill(project, args, random, lastRunMs)); tries++) {
        for (const [key, count] of Object.entries({ kills: 1, [phase]: 1, ...(await audit(project, provider)) }))
          seen[key] += count;
      }
      const started = Date.now();
      await project.ok(args);
      lastRunMs = Date.now() - started;
      const objects = provider.objects(project);
      const wanted = command === "up" ? NAMES.map((name) => `${name} ${value} ${generation}`) : [];
      expect(objects.map((object) => `${object.name} ${object.value} ${object.generation}`).sort()).toEqual(
        wanted.sort(),
      );
      expect((await recordedIds(project)).sort()).toEqual(objects.map(({ id }) => id).sort());
    }
    if (process.env.CAIRN_TEST_KILLS) console.log(JSON.stringify(seen));
  }
}

test(
  "runs of a provider with its own ledger are killed, and every object is accounted for",
  () => crashRepeatedly(typescript),
  TIMEOUT_MS,
);

suiteNeeding([pluginPath], "Terraform's local provider", () => {
  test("its runs are killed, and every file is accounted for", () => crashRepeatedly(terraform), TIMEOUT_MS);
});
