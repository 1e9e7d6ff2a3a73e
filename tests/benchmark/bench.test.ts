import { expect, test } from "bun:test";
import { join } from "node:path";
import { measure } from "../../scripts/benchmark/measure.ts";
import { isMet, median } from "../../scripts/benchmark/table.ts";
import { projects } from "../support/project.ts";
import { pluginPath, root, suiteNeeding, tool } from "../support/tools.ts";

const project = projects();

test("a target is judged on medians, with its allowance and its bound on memory", () => {
  const samples = (figure, peak = 1) => ({ figures: [figure, 1000, 0], peaks: [peak] });
  expect([median([3, 1, 2]), median([4, 1, 2, 3])]).toEqual([2, 2.5]);
  expect([1.9, 2].map((figure) => isMet({ atLeast: 2 }, samples(1), samples(figure)))).toEqual([false, true]);
  expect(isMet({ atLeast: 2, memory: true }, samples(1, 2), samples(9, 1))).toBe(false);
  expect([4, 4.1].map((figure) => isMet({ atMost: 1.5, orMore: 3 }, samples(1), samples(figure)))).toEqual([
    true,
    false,
  ]);
  expect(isMet({ atMost: 12, underBytes: 5 }, samples(1), samples(2, 6))).toBe(false);
});

test("peak memory is of the whole process tree, and a failed command gives no figure", async () => {
  const { dir } = project({ "hold.js": "const held = Buffer.alloc(2e8, 1); setTimeout(() => held.length, 2000);" });
  const shell = (text) => measure({ argv: ["/bin/sh", "-c", text, process.execPath], cwd: dir, env: {} });
  expect((await shell('"$0" hold.js & "$0" hold.js; wait')).peakBytes).toBeGreaterThan(4e8);
  await expect(shell("echo why >&2; exit 3")).rejects.toThrow(/ended with 3\nwhy/);
}, 60_000);

suiteNeeding([tool("tofu"), pluginPath], "the benchmark", () => {
  test("at a small size it runs every side of a row, and prints a line for each phase of each", async () => {
    const command = [process.execPath, join(root, "scripts/benchmark/main.ts")];
    const { stdout } = await project().ok(["random", "--scale", "0.003", "--runs", "1"], { command });
    const sides = [...stdout.matchAll(/^\|[^|]*\| ([^|]+) \| [\d.]+ s \|/gm)].map(([, side]) => side);
    expect(sides).toEqual(Array(3).fill(["Cairn", "OpenTofu", "OpenTofu, tuned", "the floor"]).flat());
    expect(stdout).toMatch(/OpenTofu \d+\.\d+/);
  }, 120_000);
});
