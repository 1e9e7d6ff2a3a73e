import { expect, setDefaultTimeout, test } from "bun:test";
import { inlinePrograms, names } from "../support/inline-program.ts";

setDefaultTimeout(60_000);
const run = inlinePrograms();

const GROUPS = `const group = (name, parent) => new cairn.ComponentResource("test:index:Group", name, {}, { parent });
  const outer = group("outer");
  const inner = group("inner", outer);
  new Thing("a", {}, { parent: inner });`;

test("a dependency on a component takes in the children that it has gained since the last one", async () => {
  const { goal } = await run(`${GROUPS}
    await new Promise((give) => new Thing("early", {}, { dependsOn: outer }).urn.apply(give));
    new Thing("b", {}, { parent: inner });
    new Thing("late", {}, { dependsOn: outer });
    new Thing("more", {}, { dependsOn: [outer, new Thing("c")] });`);
  const dependencies = ["early", "late", "more"].map((name) => names(goal(name).dependencies));
  expect(dependencies).toEqual([["a"], ["a", "b"], ["a", "b", "c"]]);
});

test("a child that depends on its own component does not wait for itself, though others do", async () => {
  const { goal } = await run(`${GROUPS}
    new Thing("outside", {}, { dependsOn: outer });
    new Thing("inside", {}, { parent: inner, dependsOn: outer });`);
  expect(["outside", "inside"].map((name) => names(goal(name).dependencies))).toEqual([["a", "inside"], ["a"]]);
});

test("a cycle is named when it runs through a component that another resource depended on first", async () => {
  const { ending } = await run(`${GROUPS}
    const { promise, resolve } = Promise.withResolvers();
    new Thing("b", { x: promise }, { parent: inner });
    new Thing("first", {}, { dependsOn: outer });
    resolve(new Thing("second", {}, { dependsOn: outer }).id);`);
  expect(ending.problems).toMatchObject([{ code: "dependency_cycle", message: expect.stringContaining('"second"') }]);
});
