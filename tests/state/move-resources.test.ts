import { expect, test } from "bun:test";
import { stateFaults } from "../../lib/ledger/integrity.ts";
import { secret } from "../../lib/model/value.ts";
import { joinState, splitState } from "../../lib/state/move-resources.ts";
import { failure, resource } from "./support.ts";

const TARGET = { project: "test", stack: "prod" };
const instance = (stack, id, inputs) =>
  resource(9, {
    urn: `urn:pulumi:${stack}::test::pulumi:providers:t::default`,
    type: "pulumi:providers:t",
    kind: "provider",
    id,
    inputs,
  });
const ours = instance("dev", "ours", { region: "north", token: secret("one") });
const thing = (key, more) => resource(key, { provider: { urn: ours.urn, id: ours.id }, ...more });
const stateOf = (...resources) => ({ resources, intents: [] });
const move = (source, addresses, target, force = false) =>
  joinState(target, splitState(source, addresses), TARGET, force);

test("the target's provider instance is used if only its credentials differ", async () => {
  const source = stateOf(ours, thing(1));
  const joined = move(source, ["r1"], stateOf(instance("prod", "theirs", { region: "north", token: secret("two") })));
  expect([joined.resources.length, joined.resources[1].provider.id, stateFaults(joined)]).toEqual([2, "theirs", []]);
  const elsewhere = stateOf(instance("prod", "theirs", { region: "south" }));
  expect(await failure(() => move(source, ["r1"], elsewhere))).toBe("provider_mismatch");
  expect(move(source, ["r1"], elsewhere, true).resources).toHaveLength(2);
});

test("an order that went through a resource on the other side holds, and a replaced object moves along", () => {
  const after = (key) => ({ dependencies: [thing(key).urn] });
  const retired = thing(7, { urn: thing(1).urn, retired: { usedBy: [2, 3] } });
  const source = stateOf(ours, thing(1), thing(2, after(1)), thing(3, after(2)), retired);
  const { resources } = move(source, ["r1", "r3"], stateOf());
  const byId = Object.fromEntries(resources.map((each) => [each.id, each]));
  expect(byId["id-3"].dependencies).toEqual([byId["id-1"].urn]);
  expect(byId["id-7"].retired.usedBy).toEqual([byId["id-3"].key]);
  expect(stateFaults(splitState(source, ["r1", "r3"]).staying)).toEqual([]);
});

test("an interrupted step, or an object that the target manages too, stops the move", async () => {
  const interrupted = { ...stateOf(ours, thing(1)), intents: [{ operation: "update", resource: thing(1) }] };
  expect(await failure(() => splitState(interrupted, ["r1"]))).toBe("invalid_move");
  const claimed = (key) => stateOf(ours, thing(key, { claim: "file:a" }));
  expect(await failure(() => move(claimed(1), ["r1"], claimed(2)))).toBe("duplicate_claim");
});
