import { type CairnWork, cairnCommand, cairnSide, prepareCairn } from "./cairn.ts";
import type { Finished } from "./measure.ts";
import { idleThings, idleWork } from "./programs.ts";
import { expectCount, type Row, type Side, type Target } from "./row.ts";

const LINEAR = { atMost: 12 };
const AGE = 'const age = new cairn.Config().get("age") ?? "old";';
const TENTH = "Cairn, a tenth of it";

/** The same work at a tenth of the size and in full: what is linear takes at most about ten times as long. */
export function growthRow(
  id: string,
  size: number,
  title: Row["title"],
  work: (size: number) => CairnWork,
  target: Target = LINEAR,
): Row {
  return {
    id,
    size,
    title,
    phases: ["create", "plan", "destroy"],
    needs: [],
    sides: (full) => [
      cairnSide(work(Math.ceil(full / 10)), TENTH),
      cairnSide(work(full), "Cairn", { create: target, plan: target, destroy: target }),
    ],
  };
}

/** Three components in a row, whose children have these inputs and options. */
function groups(size: number, childArguments: string): CairnWork {
  return idleWork(
    3 * size,
    `let dependsOn = [];
for (let group = 0; group < 3; group++) {
  const parent = new cairn.ComponentResource("bench:index:Group", "g" + group, {}, { dependsOn });
  const made = [];
  for (let n = 0; n < ${size}; n++) made.push(thing(group * ${size} + n, ${childArguments}));
  dependsOn = [parent];
}`,
  );
}

interface Reported {
  action: string;
  movedFrom?: string;
}

const EDITS = {
  rename: ({ action, movedFrom }: Reported): boolean => action === "same" && movedFrom !== undefined,
  replace: ({ action }: Reported): boolean => action === "replace",
};

/** The growth of a second `up`, in which the config value `age` goes from "old" to "new" and so edits `size` resources. */
function editRow(id: keyof typeof EDITS, size: number, title: Row["title"], work: (size: number) => CairnWork): Row {
  const side = (name: string, count: number, targets?: Side["targets"]): Side => ({
    name,
    targets,
    prepare: async (dir) => ({
      create: (await prepareCairn(dir, work(count))).create,
      [id]: {
        command: cairnCommand(dir, {}, "up", "--yes", "--json", "-c", "age=new"),
        check: ({ stdout }: Finished) =>
          expectCount("resources were edited", JSON.parse(stdout).changes.filter(EDITS[id]).length, count),
      },
    }),
  });
  return {
    id,
    size,
    title,
    phases: ["create", id],
    unreported: ["create"],
    needs: [],
    sides: (full) => [side(TENTH, Math.ceil(full / 10)), side("Cairn", full, { [id]: LINEAR })],
  };
}

/** Cairn alone, on stacks that are large, deep or wide. */
export const SHAPE_ROWS: Row[] = [
  growthRow("scale", 100_000, (count) => `${count} resources of a provider that does nothing`, idleThings, {
    ...LINEAR,
    underBytes: 2 * 2 ** 30,
  }),
  growthRow(
    "deep",
    10_000,
    (count) => `a chain of ${count}`,
    (size) => idleWork(size, `let after = "";\nfor (let n = 0; n < ${size}; n++) after = thing(n, { after }).id;`),
  ),
  growthRow(
    "wide",
    10_000,
    (count) => `one resource that depends on ${count}`,
    (size) => idleWork(size + 1, `thing(-1, { all: Array.from({ length: ${size} }, (_, n) => thing(n).id) });`),
  ),
  editRow(
    "rename",
    10_000,
    (count) => `${count} resources that one depends on`,
    (size) =>
      idleWork(
        size + 1,
        `${AGE}
const named = (n) => new Thing(age + n, { n }, { aliases: [{ name: "old" + n }] }).id;
thing(-1, { all: Array.from({ length: ${size} }, (_, n) => named(n)) });`,
      ),
  ),
  growthRow(
    "callback",
    10_000,
    (count) => `${count} resources declared in a callback that waits on as many`,
    (size) =>
      idleWork(
        2 * size,
        `const many = (from) => Array.from({ length: ${size} }, (_, n) => thing(from + n).id);
cairn.all(many(0)).apply(() => void many(${size}));`,
      ),
  ),
  growthRow(
    "components",
    1000,
    (count) => `3 components of ${count} children, each depending on the last`,
    (size) => groups(size, "{}, { parent }"),
  ),
  growthRow(
    "dense",
    1000,
    (count) => `the same, with each of the ${count} children depending on it too, and on a sibling`,
    (size) => groups(size, "{ of: made[n >> 1]?.id }, { parent, dependsOn }"),
  ),
  editRow(
    "replace",
    1000,
    (count) => `${count} children of a component on which as many depend`,
    (size) =>
      idleWork(
        2 * size,
        `${AGE}
const parent = new cairn.ComponentResource("bench:index:Group", "g");
for (let n = 0; n < ${size}; n++) thing(n, { age }, { parent, replaceOnChanges: ["age"] });
for (let n = 0; n < ${size}; n++) thing(${size} + n, {}, { dependsOn: parent });`,
      ),
  ),
  growthRow(
    "nested",
    1000,
    (count) => `${count} resources, each declared in a callback of the one before`,
    (size) =>
      idleWork(size, `const from = (n) => void (n < ${size} && thing(n).id.apply(() => from(n + 1)));\nfrom(0);`),
  ),
  growthRow(
    "secrets",
    10_000,
    (count) => `${count} secrets`,
    (size) =>
      idleWork(
        size,
        `for (let n = 0; n < ${size}; n++) thing(n, { password: cairn.secret("password-of-number-" + n) });`,
      ),
  ),
  growthRow(
    "property",
    50_000,
    (count) => `one property of ${count} kB`,
    (size) => idleWork(1, `thing(0, { text: "0123456789".repeat(${size * 100}) });`),
  ),
];
