import { expect, setDefaultTimeout, test } from "bun:test";
import { compiled, projects, underDeno } from "../support/project.ts";

setDefaultTimeout(180_000);
const project = projects();
const deno = { command: underDeno };

test("state, secrets and a saved plan move between Deno and the executable", async () => {
  const hello = project("hello");
  await hello.ok(["up", "--yes"], deno);
  await hello.ok(["plan", "--detailed-exitcode"], compiled);
  await hello.ok(["plan", "-c", "name=Deno", "--out", "saved"], compiled);
  expect((await hello.json(["up", "--plan", "saved"], deno)).outputs.shouted).toBe("HELLO, DENO!");
  const { stdout } = await hello.ok(["output", "token", "--show-secrets"], compiled);
  expect(hello.read("out/app.env")).toBe(`TOKEN=${stdout}`);
  await hello.ok(["destroy", "--yes"], compiled);
  expect([hello.exists("out"), await hello.json(["state", "ls"], deno)]).toEqual([false, []]);
});

test.each([["bundle --out site"], ["test"]])("%s says that it does not work under Deno", async (line) => {
  const { errors } = await project("hello").json(line.split(" "), { ...deno, code: 1 });
  expect(errors).toMatchObject([{ code: "unsupported", hint: expect.stringContaining("the cairn executable") }]);
});
