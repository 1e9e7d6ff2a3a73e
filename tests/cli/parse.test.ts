import { expect, test } from "bun:test";
import { commonOptions } from "../../lib/cli/global-flags.ts";
import { parse } from "../../lib/cli/parse.ts";
import { normalised, route } from "../../lib/cli/route.ts";

async function parsed(line) {
  const { entry, args } = route(normalised(line.split(" ")));
  return { name: entry.name, ...parse(entry, await entry.load(), args) };
}

test("flags mean the same before, inside and after a command's name", async () => {
  const after = await parsed("state ls -s up -c a=1 -c b=2 --json");
  expect(after).toMatchObject({ name: "state ls", flags: { stack: "up", config: ["a=1", "b=2"], json: true } });
  expect(await parsed("-s up -c a=1 state --json -c b=2 ls")).toEqual(after);
  expect((await parsed("--target up plan")).input.target).toEqual(["up"]);
});

test("refresh is left to the project unless a flag names it", async () => {
  for (const name of ["plan", "up", "destroy", "graph"]) {
    const given = await Promise.all(["", " --refresh", " --no-refresh"].map((flag) => parsed(name + flag)));
    expect(given.map(({ input }) => input.refresh)).toEqual([undefined, true, false]);
  }
});

test("import keeps --file for its list, and -f for the program", async () => {
  expect(await parsed("import --file list.json -f one.ts")).toMatchObject({
    input: { file: "list.json" },
    flags: { file: "one.ts" },
  });
});

test("paths are relative to the directory of -C", async () => {
  expect(await parsed("plan -C /site --out a.plan --events /log")).toMatchObject({
    input: { out: "/site/a.plan" },
    flags: { events: "/log" },
  });
  expect((await parsed("stack import - -C /site")).input.path).toBe("-");
});

test("a bare --color swallows no command", async () => {
  const lines = ["--color plan", "plan --color", "--color never plan", "plan --no-color"];
  const colors = await Promise.all(lines.map(async (line) => (await parsed(line)).flags.color));
  expect(colors).toEqual(["always", "always", "never", "never"]);
});

test("the value of a mistyped option is not repeated", async () => {
  await expect(parsed("config set key --secrt=hunter2")).rejects.toThrow(/^unknown option '--secrt'$/);
});

test("a lock timeout is seconds, or has units", () => {
  const ms = (lockTimeout) => commonOptions({ lockTimeout }).lockTimeoutMs;
  expect(["0", "90", "1m30s", "0.5s", "250ms"].map(ms)).toEqual([0, 90_000, 90_000, 500, 250]);
  for (const bad of ["", "-1", "5 minutes", "1d"]) expect(() => ms(bad)).toThrow("--lock-timeout takes");
});

test.each([
  ["stack select prod", "-s NAME"],
  ["stack output", '"cairn output"'],
  ["force-unlock", "--lock-timeout"],
  ["taint db", "--replace"],
])("%s, a habit from another tool, is told what to do here", async (line, advice) => {
  await expect(parsed(line)).rejects.toMatchObject({ problems: [{ hint: expect.stringContaining(advice) }] });
});

test.each([
  ["-chdir=other apply --yes", "-C DIR"],
  ["plan -out=tfplan", "--out"],
  ["plan -out tfplan", "--out"],
  ["apply -auto-approve", "--yes"],
  ["destroy -target=db", "--target"],
  ["up -state=other.tfstate", "--backend"],
  ["up -var-file=prod.tfvars", "--var-file"],
  ["up -compact-warnings", "no such option"],
  ["state rm -force db", "--force"],
  ["up -stack prod", "--stack"],
])("%s, a long option with one dash, is refused", async (line, advice) => {
  await expect(parsed(line)).rejects.toMatchObject({ problems: [{ hint: expect.stringContaining(advice) }] });
});

test("a short option keeps its attached value, and a value may look like Terraform's flags", async () => {
  expect((await parsed("plan -sprod -csize=2")).flags).toMatchObject({ stack: "prod", config: ["size=2"] });
  expect((await parsed("plan --target -out")).input.target).toEqual(["-out"]);
  expect((await parsed("config set flag -- -json")).input.value).toBe("-json");
});
