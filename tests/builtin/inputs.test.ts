import { expect, test } from "bun:test";
import { secret, UNKNOWN } from "../../lib/model/value.ts";
import { drivers, refusal } from "./driver.ts";

const cairn = drivers()();

test("a misspelled input is one error, with the near name", async () => {
  expect(await refusal(cairn.plan("File", { path: "a", contnet: "x" }))).toEqual([
    { code: "invalid_input", message: 'there is no input "contnet"', hint: 'Did you mean "content"?' },
  ]);
});

test("all faults of a resource are reported together", async () => {
  const problems = await refusal(cairn.plan("File", JSON.parse('{ "__proto__": 1, "content": 7, "mode": 384 }')));
  expect(problems.map(({ message }) => message)).toEqual([
    'there is no input "__proto__"',
    "path is required",
    "content must be a string, not a number",
    'mode must be a string of octal digits, such as "0600", not a number',
  ]);
});

test.each([
  ["Directory", { path: "" }, "path must not be empty"],
  ["Directory", { path: "a\0b" }, "path must not hold a NUL character"],
  ["Directory", { path: "a", mode: secret("0999") }, 'mode must be a string of octal digits, such as "0600"'],
  ["Command", { create: [] }, "create must name a program"],
  ["Command", { create: ["echo", 1] }, "create item 1 must be a string, not a number"],
  ["Command", { create: "true", env: { PORT: 80 } }, 'env variable "PORT" must be a string, not a number'],
  ["Command", { create: "true", triggers: "x" }, "triggers must be an array, not a string"],
  ["Password", { length: 0 }, "length must be a whole number from 1 to 4096"],
  ["Password", { length: "8" }, "length must be a whole number from 1 to 4096, not a string"],
  ["Password", { special: "no" }, "special must be a boolean, not a string"],
])("%s refuses %j", async (type, inputs, message) => {
  expect(await refusal(cairn.plan(type, inputs))).toEqual([{ code: "invalid_input", message }]);
});

test("unknown inputs pass at any depth", async () => {
  const inputs = { create: ["echo", UNKNOWN], env: UNKNOWN, triggers: secret(UNKNOWN) };
  expect((await cairn.plan("Command", inputs)).inputs).toEqual(inputs);
});

test("an ephemeral input is refused, since it would be recorded", async () => {
  const [problem] = await refusal(
    cairn.plan("File", { path: "a", content: "x" }, undefined, { ephemeral: ["content"] }),
  );
  expect(problem.message).toStartWith("content cannot be ephemeral");
});

test("a misspelled type or function gets the near name", async () => {
  expect((await refusal(cairn.plan("Flie", {})))[0].hint).toBe('Did you mean "builtin:index:File"?');
  expect((await refusal(cairn.provider.invoke("readFile", {})))[0].hint).toBe('Did you mean "builtin:index:readFile"?');
});
