import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { shellVariables } from "../../lib/cli/shell-variables.ts";

test.each(["sh", "bash"])("%s gets every value back exactly, and runs none of it", (shell) => {
  const marks = fc.string({ unit: fc.constantFrom(..."'\"\\$`();!*#\n\r\t a", "$(echo ran)", "\x1b[2J", "é") });
  const values = fc.sample(marks, { seed: 2, numRuns: 300 });
  const lines = shellVariables(Object.fromEntries(values.map((value, index) => [`v${index}`, value])), "");
  const script = `eval "$1"; printf '%s\\0' ${values.map((_, index) => `"$v${index}"`).join(" ")}`;
  expect(execFileSync(shell, ["-c", script, shell, lines], { encoding: "utf8" })).toBe(`${values.join("\0")}\0`);
});

test("any name becomes a variable's name, and what is not text becomes JSON", () => {
  expect(shellVariables({ "a;$(b)": [1], "9lives": null, "": true }, "")).toBe("a___b_='[1]'\n_9lives=''\n_='true'");
  expect(shellVariables({ PATH: "/x" }, "out_")).toBe("out_PATH='/x'");
});

test.each([[{ "a-b": 1, a_b: 2 }], [{ PATH: "/x" }], [{ LD_PRELOAD: "/x" }], [{ a: "\0" }]])(
  "%j is refused",
  (outputs) => {
    expect(() => shellVariables(outputs, "")).toThrow(/the output/);
  },
);
