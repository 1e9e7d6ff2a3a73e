import { beforeAll, expect, test } from "bun:test";
import { builtinFunctions } from "../../lib/hcl/builtins.ts";
import { directories } from "../support/project.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { CONSTRAINED, caseFiles, GLOBS, IN_JSON, WRITTEN } from "./cases.ts";
import { generate } from "./generate.ts";
import { ownOutcome, tofuOutcomes } from "./oracle.ts";
import { hostAt, scopeAt, writeFiles } from "./scope.ts";

const directory = directories();
const GROUPS = {
  "written expressions": WRITTEN,
  "expressions in JSON": IN_JSON,
  "patterns with braces": GLOBS,
  "type constraints": CONSTRAINED,
  "generated expressions": generate(
    Number(process.env.CAIRN_HCL_SEED ?? 1),
    Number(process.env.CAIRN_HCL_RUNS ?? 1100),
  ),
};

/** Generated expressions on which Cairn differs on purpose. */
const DIFFERENT = [
  // OpenTofu promises a length or a result that the unknown can still change.
  'reverse(setunion([true, false], [jsondecode(local.u.s), "a,b"]))',
  'merge({ for x in matchkeys(tolist(["x", "a"]), ["a", null], ["a", local.u.s]) : x => x... }, { a = ["x"], b = [] })',
  // It fails only in OpenTofu's validation, which knows less than its plan.
  'parseint((true ? "12" : matchkeys(jsondecode(local.u.s), local.u.l, [{ a = 1 }, { a = 2 }])), 16)',
];

suiteNeeding([tool("tofu")], "HCL beside OpenTofu", () => {
  const dir = directory();
  const cases = Object.values(GROUPS).flat();
  let tofu = new Map();

  beforeAll(async () => {
    writeFiles(dir, caseFiles());
    const outcomes = await tofuOutcomes(dir, cases);
    tofu = new Map(cases.map((given, index) => [given, outcomes[index]]));
  }, 240_000);

  test.each(Object.keys(GROUPS))("%s have the same value, type, unknowns, marks or failure", (name) => {
    const scope = scopeAt(dir);
    const compared = GROUPS[name].map((given) => ({ given, tofu: tofu.get(given), cairn: ownOutcome(given, scope) }));
    expect(compared.filter((each) => each.tofu !== each.cairn && !DIFFERENT.includes(each.given))).toEqual([]);
    expect(compared.filter((each) => each.tofu !== "fails").length).toBeGreaterThan(compared.length / 4);
  });

  test("every function of OpenTofu exists, and is called in an expression that succeeds", async () => {
    const listing = await Bun.spawn([tool("tofu"), "metadata", "functions", "-json"], {
      env: { HOME: dir },
    }).stdout.json();
    const names = Object.keys(listing.function_signatures).filter((name) => !name.includes("::"));
    const own = ["try", "can", ...builtinFunctions(hostAt(dir)).keys()];
    const succeeding = WRITTEN.filter((given) => tofu.get(given) !== "fails").join("\n");
    expect(names.filter((name) => !own.includes(name))).toEqual([]);
    expect(own.filter((name) => !new RegExp(`(?<!\\w)${name}\\(`).test(succeeding))).toEqual(["list", "map"]);
    expect(cases.length).toBeGreaterThanOrEqual(1500);
  });
});
