import { runTests } from "../operations/test.ts";
import { type Command, success } from "./command.ts";

export const test: Command<{ args?: string[] }> = {
  details:
    "Tests are *.test.ts files written with bun:test. They call runtime.setMocks, and need no provider or state.",
  arguments: { "[args...]": "parts of the names of the files to run, and options for Bun's test runner" },
  passThrough: true,
  examples: ["cairn test", "cairn test network --test-name-pattern subnets"],
  async run({ input: { args = [] }, common }) {
    await runTests(common, args);
    return { json: success() };
  },
};
