import { expect, test } from "bun:test";
import { compareVersions, parseConstraint, satisfies } from "../../lib/project/versions.ts";

const VERSIONS = ["0.9.0", "1.0.0", "1.2.0", "1.2.5", "1.3.0-rc.2", "1.3.0-rc.10", "1.3.0", "1.10.0", "2.0.0"];

test.each([
  ["", "0.9.0 1.0.0 1.2.0 1.2.5 1.3.0 1.10.0 2.0.0"],
  ["1.2", "1.2.0"],
  ["= 1.10", "1.10.0"],
  ["~> 1", "1.0.0 1.2.0 1.2.5 1.3.0 1.10.0"],
  ["~> 1.2", "1.2.0 1.2.5 1.3.0 1.10.0"],
  ["~>1.2.1", "1.2.5"],
  ["~> 0.1", "0.9.0"],
  ["> 1.0, <= 1.3, != 1.2.5", "1.2.0 1.3.0"],
  ["1.3.0-rc.2", "1.3.0-rc.2"],
  [">= 1.3.0-rc.2, < 1.4", "1.3.0"],
])("the constraint %j allows %s", (constraint, allowed) => {
  expect(VERSIONS.filter((version) => satisfies(version, constraint)).join(" ")).toBe(allowed);
});

test("versions order by number, with prereleases before their release", () => {
  expect(VERSIONS.toReversed().sort(compareVersions)).toEqual(VERSIONS);
});

test.each(["^1.2", "~1.2", "1.x", "latest", ">= 1 < 2", "1.2.3.4", "1,", "=> 1"])("%j is no constraint", (text) => {
  expect(parseConstraint(text)).toBeUndefined();
});
