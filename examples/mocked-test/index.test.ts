import { expect, test } from "bun:test";
import * as cairn from "cairn";

await cairn.runtime.setMocks({
  newResource: ({ type, name, inputs }) => ({
    id: `${name}-id`,
    state: type === "builtin:index:Password" ? { ...inputs, result: cairn.secret("opensesame") } : inputs,
  }),
  call: () => ({}),
});
cairn.runtime.setConfig(`${cairn.getProject()}:user`, "ann");

// The program runs as it is imported, so the mocks come first.
const stack = await import("./index.ts");

const settled = <T>(output: cairn.Output<T>) => new Promise<T>((resolve) => output.apply(resolve));

test("the file holds the configured user and the password", async () => {
  expect(await settled(stack.content)).toBe("ann:opensesame");
});

test("the content is secret, and only its owner can read the file", async () => {
  expect(await cairn.isSecret(stack.content)).toBe(true);
  expect(await settled(stack.mode)).toBe("0600");
});
