import { expect, test } from "bun:test";
import { Progress } from "../../lib/cli/progress.ts";
import { fit, unpainted, widthOf } from "../../lib/cli/text.ts";
import { urn } from "./reports.ts";

function watched(live) {
  const seen = { text: "", footer: [], now: 0 };
  const ui = {
    live,
    progress: (text) => (seen.text += unpainted(text)),
    footer: (lines) => (seen.footer = lines.map(unpainted)),
  };
  return { seen, progress: new Progress(ui, () => seen.now) };
}

const step = (event, name) => ({
  event,
  urn: urn(name),
  kind: "managed",
  action: "create",
  operation: "create",
  ms: 1500,
});

test("a terminal shows what is running, for how long, and how much is done", () => {
  const { seen, progress } = watched(true);
  progress.show({ event: "phase", phase: "applying", round: 1, steps: 40 });
  for (let index = 0; index < 30; index++) progress.show(step("step-started", `f${index}`));
  progress.show(step("step-finished", "f0"));
  seen.now = 65_000;
  progress.tick();
  expect(seen.text).toBe('created builtin.File "f0" (1.5s)\n');
  expect(seen.footer[0]).toEndWith("Applying: 1 of 40 done, 29 running (1m05s)");
  expect(seen.footer[1]).toBe('  creating builtin.File "f1" (1m05s)');
  expect(seen.footer.at(-1)).toMatch(/… and \d+ more/);
  progress.rest();
  expect(seen.footer).toEqual([]);
});

test("a log gets plain lines, and a reminder of a slow step", () => {
  const { seen, progress } = watched(false);
  progress.show(step("step-started", "slow"));
  for (seen.now of [5000, 10_000, 11_000]) progress.tick();
  expect(seen.footer).toEqual([]);
  progress.show(step("step-failed", "slow"));
  progress.rest();
  expect(seen.text).toBe('still creating builtin.File "slow" (10s)\nfailed to create builtin.File "slow" (1.5s)\n');
});

test("a line is fitted by the columns that it takes", () => {
  expect(widthOf("日本e\u0301")).toBe(5);
  expect(unpainted(fit("日本語日本語", 8))).toBe("日本語…");
});
