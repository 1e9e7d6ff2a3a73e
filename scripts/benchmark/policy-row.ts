import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type CairnWork, cairnSide, prepareCairn } from "./cairn.ts";
import type { Finished } from "./measure.ts";
import { idleWork } from "./programs.ts";
import { expectCount, type Row, type Side } from "./row.ts";

const POLICIES = 10;

/** Each reads every resource, finds no fault, and notes how many it was asked about. */
const POLICY_FILE = `import { appendFileSync } from "node:fs";
import { definePolicy } from "cairn/policy";

export default Array.from({ length: ${POLICIES} }, (_, index) => {
  let asked = 0;
  return definePolicy({
    name: "rule-" + index,
    resource({ after }, report) {
      asked++;
      if (!after.tags.owner || after.ports.includes(22 + index)) report("it is open, or has no owner");
    },
    plan() { appendFileSync("asked", asked + " "); },
  });
});
`;

function things(size: number): CairnWork {
  return idleWork(size, `for (let n = 0; n < ${size}; n++) thing(n, { tags: { owner: "team" }, ports: [80, 443] });`);
}

function checkedSide(size: number): Side {
  const work = things(size);
  const files = { ...work.files, "policy.ts": POLICY_FILE };
  return {
    name: `Cairn, with ${POLICIES} policies`,
    targets: { plan: { atMost: 1.3 } },
    async prepare(dir) {
      const { create, plan } = await prepareCairn(dir, { ...work, files, policies: ["./policy.ts"] });
      const check: typeof plan.check = (finished) => {
        const counts = readFileSync(join(dir, "asked"), "utf8").trim().split(" ");
        expectCount("policies saw every resource", counts.filter((count) => Number(count) === size).length, POLICIES);
        return plan.check(finished);
      };
      const forget = async (finished: Finished): Promise<void> => {
        await create.check(finished);
        rmSync(join(dir, "asked"));
      };
      return { create: { ...create, check: forget }, plan: { ...plan, check } };
    },
  };
}

/** What policies add to a plan. */
export const POLICY_ROW: Row = {
  id: "policies",
  size: 10_000,
  title: (count) => `${count} resources, without and with policies`,
  phases: ["create", "plan"],
  unreported: ["create"],
  needs: [],
  sides: (size) => [cairnSide(things(size)), checkedSide(size)],
};
