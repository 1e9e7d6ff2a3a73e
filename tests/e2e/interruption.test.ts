import { expect, setDefaultTimeout, test } from "bun:test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync } from "node:fs";
import { CLOUD_FILES, cloudObjects } from "../support/cloud.ts";
import { isolated, UNSHARE } from "../support/empty-root.ts";
import { command, projects } from "../support/project.ts";
import { onTerminal } from "../support/terminal.ts";
import { suiteNeeding } from "../support/tools.ts";
import { familyOf, isRunning, until } from "../support/until.ts";

setDefaultTimeout(120_000);
const makeProject = projects();

const names = (items) => items.map(({ name }) => name).sort();
const recorded = async (project) => names(await project.json(["state", "ls"]));

/** The call on `slow` makes its change, and answers only once the file `go` exists. `later` depends on it. */
function gatedProject() {
  return makeProject({
    ...CLOUD_FILES,
    "index.ts": `
      import * as cairn from "cairn";
      import { Thing } from "cairn/providers/cloud";
      const value = new cairn.Config().get("value") ?? "a";
      const first = new Thing("first", { name: "first" });
      const slow = new Thing("slow", { name: "slow", gate: "go", value }, { dependsOn: [first] });
      new Thing("later", { name: "later" }, { dependsOn: [slow] }).id.apply(() => console.log("made it"));`,
  });
}

/** Waits until the slow step is running, and gives every process of the run. */
async function midStep(project, pid) {
  await until(() => project.exists("slow.waiting"));
  const family = familyOf(pid);
  expect(family.length).toBeGreaterThanOrEqual(3);
  return family;
}

/** Starts `cairn` with its output in `log`, for a test that must see it while it runs. */
function watched(project, args) {
  const [file, ...rest] = command;
  const child = spawn(file, [...rest, ...args], {
    cwd: project.dir,
    env: project.env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const log = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => log.push(text));
  return {
    child,
    said: (text) => until(() => log.join("").includes(text)),
    exited: once(child, "exit").then(([code]) => code),
  };
}

async function killMidStep(project, args) {
  project.write({ go: null, "slow.waiting": null });
  const { child, result } = project.start(args);
  const family = await midStep(project, child.pid);
  child.kill("SIGKILL");
  await result;
  await until(() => !family.some(isRunning));
  project.write({ go: "" });
}

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s lets the running step finish and records it, starts no other, and leaves no process", async (signal, code) => {
  const project = gatedProject();
  const run = watched(project, ["up", "--yes"]);
  const family = await midStep(project, run.child.pid);
  const locked = await project.json(["plan"], { code: 75 });
  expect(locked.errors).toMatchObject([
    { code: "stack_locked", message: expect.stringContaining(`process ${run.child.pid}`) },
  ]);
  run.child.kill(signal);
  await run.said("a second signal");
  const waiting = project.json(["plan", "--lock-timeout", "2m"]);
  project.write({ go: "" });
  expect(await run.exited).toBe(code);
  await until(() => !family.some(isRunning));
  expect(names(cloudObjects(project))).toEqual(["first", "slow"]);
  expect((await waiting).summary).toMatchObject({ same: 2, create: 1 });
});

test("a second signal stops at once, and the create that it cut off is neither forgotten nor repeated", async () => {
  const project = gatedProject();
  const run = watched(project, ["up", "--yes"]);
  const family = await midStep(project, run.child.pid);
  run.child.kill("SIGINT");
  await run.said("a second signal");
  // Signals that come close together count as one.
  await Bun.sleep(200);
  run.child.kill("SIGINT");
  expect(await run.exited).toBe(130);
  await until(() => !family.some(isRunning));
  project.write({ go: "" });

  expect(await project.json(["recover"])).toEqual([
    { urn: expect.stringMatching(/::slow$/), type: "cloud:index:Thing", name: "slow" },
  ]);
  expect(names((await project.json(["plan"])).interrupted)).toEqual(["slow"]);
  expect((await project.ok(["up", "--yes"], { code: 1 })).stderr).toContain("cairn recover");
  expect((await project.ok(["destroy", "--yes"], { code: 1 })).stderr).toContain("may remain");
  const [left, ...others] = cloudObjects(project);
  expect([left.name, others]).toEqual(["slow", []]);
  expect((await project.error(["stack", "rm", "dev"])).code).toBe("stack_not_empty");
  expect((await project.json(["recover", "--retry", "first"], { code: 1 })).errors).toMatchObject([
    { code: "address_not_found", hint: expect.stringContaining("cairn recover") },
  ]);
  await project.ok(["recover", "--adopt", "slow", left.id]);
  await project.ok(["up", "--yes"]);
  expect(names(cloudObjects(project))).toEqual(["first", "later", "slow"]);
});

test("an update and a delete that were cut off are resolved by the next run, which reads the object", async () => {
  const project = gatedProject();
  project.write({ go: "" });
  await project.ok(["up", "--yes"]);
  await killMidStep(project, ["up", "--yes", "-c", "value=b"]);
  // The object has the new value, so going back to the old one is a change, even with no refresh.
  expect((await project.json(["up", "--yes", "--no-refresh"])).summary).toMatchObject({ update: 1, failed: 0 });
  expect(cloudObjects(project).find(({ name }) => name === "slow").value).toBe("a");
  await killMidStep(project, ["destroy", "--yes"]);
  // The provider fails if it is asked to delete what is gone.
  await project.ok(["destroy", "--yes", "--no-refresh"]);
  expect([cloudObjects(project), await recorded(project)]).toEqual([[], []]);
});

test("a run whose output pipes are closed finishes, and records everything", async () => {
  const project = gatedProject();
  const run = watched(project, ["up", "--yes"]);
  await midStep(project, run.child.pid);
  for (const stream of [run.child.stdout, run.child.stderr]) await once(stream.destroy(), "close");
  project.write({ go: "" });
  expect(await run.exited).toBe(0);
  expect(await recorded(project)).toEqual(["first", "later", "slow"]);
});

test("a second signal stops a run whose output nobody reads", async () => {
  const project = gatedProject();
  project.write({
    "index.ts": `${project.read("index.ts")} first.id.apply(() => console.log("noise\\n".repeat(200_000)));`,
  });
  execFileSync("mkfifo", [project.path("pager")]);
  const pager = openSync(project.path("pager"), "r+");
  const [file, ...rest] = command;
  const child = spawn(file, [...rest, "up", "--yes"], {
    cwd: project.dir,
    env: project.env,
    stdio: ["ignore", pager, pager],
  });
  try {
    await midStep(project, child.pid);
    await Bun.sleep(500);
    child.kill("SIGTERM");
    await Bun.sleep(1000);
    child.kill("SIGTERM");
    await until(() => child.exitCode !== null);
    expect(child.exitCode).toBe(143);
  } finally {
    child.kill("SIGKILL");
    closeSync(pager);
  }
});

test("a run whose terminal is closed finishes, and records everything", async () => {
  const project = gatedProject();
  await using terminal = onTerminal(project, ["up", "--yes"]);
  const family = await midStep(project, terminal.child.pid);
  terminal.child.terminal.close();
  terminal.child.kill("SIGHUP");
  project.write({ go: "" });
  await until(() => !family.some(isRunning));
  expect(await recorded(project)).toEqual(["first", "later", "slow"]);
});

test("killed after 400 of 1,000 creates, it has those and lists the ones in flight; plan and destroy work", async () => {
  const project = makeProject({
    ...CLOUD_FILES,
    "index.ts": `
      import { Thing } from "cairn/providers/cloud";
      const make = (index, more, dependsOn) => new Thing("r" + index, { name: "r" + index, ...more }, { dependsOn });
      const early = Array.from({ length: 400 }, (_, index) => make(index));
      const hub = make(400, {}, early);
      for (let index = 401; index < 1000; index++) make(index, { gate: "go" }, [hub]);`,
  });
  const { child, result } = project.start(["up", "--yes", "--parallel", "16"]);
  await until(() => readdirSync(project.dir).filter((name) => name.endsWith(".waiting")).length === 16, 100_000);
  child.kill("SIGKILL");
  await result;
  const inFlight = names(cloudObjects(project).filter(({ gate }) => gate));
  expect(await recorded(project)).toHaveLength(401);
  expect(names(await project.json(["recover"]))).toEqual(inFlight);
  expect((await project.json(["plan"])).summary.same).toBe(401);
  expect(await project.json(["destroy", "--yes"], { code: 1 })).toMatchObject({
    summary: { delete: 401 },
    errors: { length: 16 },
  });
  expect(names(cloudObjects(project))).toEqual(inFlight);
});

test("when the journal can grow no more, no step starts, and the next run takes up the results", async () => {
  const project = makeProject({
    ...CLOUD_FILES,
    "index.ts": `
      import { Thing } from "cairn/providers/cloud";
      for (let index = 0; index < 100; index++) new Thing("r" + index, { name: "r" + index });`,
  });
  const limited = ["bash", "-c", 'trap "" XFSZ; ulimit -f 24; exec "$@"', "bash", ...command];
  const failed = await project.json(["up", "--yes", "--parallel", "4"], { command: limited, code: 1 });
  expect(failed.errors).toMatchObject([{ code: "state_write_failed", hint: expect.stringContaining("rescue file") }]);
  const made = names(cloudObjects(project));
  expect(made.length).toBeWithin(1, 100);
  expect([await recorded(project), await project.json(["recover"])]).toEqual([made, []]);
  expect((await project.ok(["up", "--yes"])).stderr).toContain("took up the rescue file");
  expect(cloudObjects(project)).toHaveLength(100);
});

suiteNeeding([UNSHARE], "on a disk that fills up", () => {
  test("no step starts, nothing is forgotten, and the run is finished once there is room", async () => {
    const project = makeProject({
      ...CLOUD_FILES,
      "disk/.keep": "",
      "index.ts": `
        import { Thing } from "cairn/providers/cloud";
        for (let index = 0; index < 200; index++) new Thing("r" + index, { name: "r" + index });`,
    });
    const script = `mount -t tmpfs -o size=64k tmpfs disk
      for run in full still; do "$@" up --yes --json --parallel 4 > $run.json || true; done
      ls cloud > made; "$@" state ls --json > listed.json
      mount -o remount,size=8m disk
      "$@" up --yes`;
    await project.ok([], {
      command: [...isolated, "sh", "-ec", script, "sh", ...command],
      env: { CAIRN_BACKEND: "disk" },
    });
    for (const run of ["full", "still"]) {
      expect(JSON.parse(project.read(`${run}.json`)).errors).toMatchObject([
        { code: "state_write_failed", message: expect.stringMatching(/no space left/i) },
      ]);
    }
    const made = project.read("made").trim().split("\n").sort();
    expect(made.length).toBeWithin(1, 200);
    expect(
      JSON.parse(project.read("listed.json"))
        .map(({ id }) => id)
        .sort(),
    ).toEqual(made);
    expect(cloudObjects(project)).toHaveLength(200);
  });
});
