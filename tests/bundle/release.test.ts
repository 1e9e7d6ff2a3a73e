import { expect, test } from "bun:test";
import { releaseChange } from "../../lib/bundle/release.ts";

test("releases are ordered by their numbers, or else by which the site had first", () => {
  const direction = (next, ...had) =>
    releaseChange(
      had.map((release) => ({ release, bundle: release })),
      { release: next, bundle: next },
    )?.direction;
  expect([direction("1.10.0", "1.9.0"), direction("r9", "r10"), direction("2.0.0-rc.1", "v2.0.0")]).toEqual([
    "upgrade",
    "rollback",
    "rollback",
  ]);
  expect([direction("ash", "oak", "ash"), direction("oak", "ash", "oak", "ash"), direction("elm", "oak")]).toEqual([
    "rollback",
    "upgrade",
    "change",
  ]);
  expect([direction("1"), direction("1", "1"), direction(undefined)]).toEqual(["install", "same", undefined]);
  expect(releaseChange([{ release: "1", bundle: "a" }], { release: "1", bundle: "b" }).direction).toBe("rebuild");
});
