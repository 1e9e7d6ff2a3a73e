import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { builtinProgram, command, projects } from "../support/project.ts";
import { familyOf } from "../support/until.ts";

const project = projects();
const CAP = { megabytes: 1000, seconds: 100 };

/** Runs a shell line in which `cairn` is the command, and fails if that passes the cap on memory or time. */
async function capped(site, line, env) {
  const script = `cairn() { ${command.map((word) => `'${word}'`).join(" ")} "$@"; }; ${line}`;
  const { child, result } = site.start([script], { command: ["/bin/sh", "-c"], env });
  // The whole pipeline is ended: what outlived the shell would hold the output open, and might never stop.
  const endAll = () => spawnSync("kill", ["-KILL", ...familyOf(child.pid).map(String)]);
  const timer = setTimeout(endAll, CAP.seconds * 1000);
  const ended = await result.finally(() => clearTimeout(timer));
  expect(child.signalCode).toBeNull();
  expect(child.resourceUsage().maxRSS / 2 ** 20).toBeWithin(10, CAP.megabytes);
  return ended;
}

test.each([
  ["cairn stack import /dev/zero", "16 MB"],
  ["cairn stack import - < /dev/zero", "480 MB"],
  ["yes | cairn stack import /dev/stdin", "480 MB"],
  ["cairn up --plan /dev/zero", "16 MB"],
  [`cairn invoke builtin:index:readFile --args '{"path":"/dev/zero"}'`, "16 MB"],
  ["yes | cairn config set key", "16 MB"],
  ["yes | cairn invoke builtin:index:readFile --args -", "16 MB"],
  ["cairn plan -s endless", "4 MB"],
])("%s is refused at %s", async (line, limit) => {
  const site = project(builtinProgram(""));
  symlinkSync("/dev/zero", site.path("cairn.endless.yaml"));
  const { code, stderr } = await capped(site, line);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`the limit of ${limit}`)]);
});

const printer = (unit, times) => ({
  "cairn.yaml": "name: test\nproviders: { own: ./own.ts }\n",
  "own.ts": `import { defineProvider } from "cairn/provider";
    const piece = ${JSON.stringify(unit)}.repeat(${2 ** 20 / unit.length});
    async function create() {
      for (let n = 0; n < ${times}; n++) await new Promise((done) => process.stdout.write(piece, done));
      return { id: "made", outputs: {} };
    }
    export default defineProvider({ resources: { Thing: { create, async delete() {} } } });`,
  ...builtinProgram(`import { Thing } from "cairn/providers/own";
    new Thing("thing", {}, { dependsOn: [new Password("first", {})] });`),
});

test("a provider's line is left out when it is long, and stops the provider when it has no end", async () => {
  const long = await capped(project(printer("x", 20)), "cairn up --yes");
  expect([long.code, long.stderr.length < 2000, long.stderr]).toEqual([
    0,
    true,
    expect.stringContaining("limit of 16 MB"),
  ]);
  const site = project(printer("x", "Infinity"));
  const endless = await capped(site, "cairn up --yes");
  expect([endless.code, endless.stderr]).toEqual([1, expect.stringContaining("limit of 256 MB")]);
  expect((await site.json(["state", "ls"])).map(({ name }) => name)).toEqual(["first"]);
  expect((await site.ok(["recover"])).stdout).toContain("thing");
});

test("printed text that nobody reads is dropped, and the run is recorded", async () => {
  const site = project(printer(`${"x".repeat(4095)}\n`, 80));
  const reader = "{ until cairn stack history --json | grep -q '\"up\"'; do sleep 1; done; grep -v xxx; }";
  expect((await capped(site, `cairn up --yes 2>&1 | ${reader}`)).stdout).toContain("limit of 64 MB");
});

test.each([
  ["in a loop that never pauses", 'for (let n = 0; ; n++) new Password("p" + n, {});'],
  [
    "and catches each refusal",
    `for (let n = 0; ; await new Promise((wake) => setTimeout(wake)))
      for (const end = n + 1000; n < end; n++) try { new cairn.ComponentResource("a:b:C", "c" + n); } catch {}`,
  ],
])("a program that declares without end, %s, is refused before any change", async (_, body) => {
  const site = project(builtinProgram(`new File("a", { path: "a", content: "" }); ${body}`));
  const { code, stderr } = await capped(site, "cairn up --yes");
  expect([code, stderr, site.exists("a")]).toEqual([1, expect.stringContaining("limit of 150,000 resources"), false]);
});

test("rounds without end stop at the limit, with all that was made recorded", async () => {
  const site = project(
    builtinProgram('const next = (n) => void new Password("p" + n, {}).result.apply(() => next(n + 1)); next(0);'),
  );
  const { code, stderr } = await capped(site, "cairn up --yes >/dev/null");
  expect([code, stderr]).toEqual([1, expect.stringContaining("limit of 2,000 rounds")]);
  expect(await site.json(["state", "ls"])).toHaveLength(2000);
});
