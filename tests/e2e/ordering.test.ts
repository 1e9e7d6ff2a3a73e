/**
 * Random graphs and edits go through OpenTofu and through Cairn, on one provider binary, each against a strict server.
 * Many independent graphs share a stack. CAIRN_ORDER_GRAPHS sets how many are tried, and CAIRN_ORDER_SEED the first.
 *
 * - The planned actions are the same, and so is the order of each replacement.
 * - Cairn destroys no object that OpenTofu keeps, and deletes a dependent first wherever OpenTofu does.
 * - Cairn succeeds wherever OpenTofu does. A rename may fail with the hint, and then passes with `--delete-first`.
 * - After a success the server holds what is declared and nothing else, and the next plan is empty.
 */
import { expect, test } from "bun:test";
import { directories, projects } from "../support/project.ts";
import { strictServer } from "../support/strict-server.ts";
import { projectFileWith, providerDir, tofuDirectory } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { graphOf, PROGRAM, randomGraph, toHcl } from "./ordering-graphs.ts";

const GRAPHS = Number(process.env.CAIRN_ORDER_GRAPHS ?? 40);
const SEED = Number(process.env.CAIRN_ORDER_SEED ?? 1);
const BATCH = 50;

const project = projects();
const directory = directories();

const TOFU_ACTIONS = { "delete,create": "replace delete-first", "create,delete": "replace create-first" };

/**
 * A renumbered create-first item takes a name that its neighbour gives up only after its own create. OpenTofu gets
 * through that only because its server lets a create wait for a name, so it counts as having failed.
 */
const needsLuck = ({ edits, after }) =>
  edits.includes("renumber") && after.some(({ item, createFirst }) => item && createFirst);

/** What OpenTofu plans and does, with the graphs in which it finds a cycle and those in which it fails. */
async function throughTofu(graphs) {
  using server = strictServer({ nameWaitMs: 2000 });
  const tofu = await tofuDirectory(directory(), ["restapi"]);
  tofu.write("provider.tf", `provider "restapi" {\n uri = "${server.uri}"\n write_returns_object = true\n}`);
  const declare = (nodesOf) => tofu.write("main.tf", toHcl(graphs.flatMap(nodesOf)));
  const errorsOf = (...args) =>
    tofu.run(...args).then(
      () => [],
      ({ message }) => message.split("\n").filter((line) => line.startsWith('{"@level":"error"')),
    );
  declare(({ before }) => before);
  await tofu.run("apply", "-auto-approve");
  server.log.length = 0;
  const cyclic = new Set();
  for (;;) {
    declare(({ id, before, after }) => (cyclic.has(id) ? before : after));
    let errors = await errorsOf("plan", "-json", "-out=plan");
    const plan = errors.length === 0 && JSON.parse(await tofu.run("show", "-json", "plan"));
    if (plan) errors = await errorsOf("apply", "-json", "-parallelism=50", "plan");
    const cycles = errors.filter((line) => line.includes("Cycle: ")).map(graphOf);
    if (cycles.some((id) => !cyclic.has(id))) {
      for (const id of cycles) cyclic.add(id);
      continue;
    }
    if (!plan || errors.some((line) => !graphOf(line))) throw new Error(errors.join("\n"));
    const changes = plan.resource_changes.filter(({ change }) => change.actions[0] !== "no-op");
    const actions = changes.map(({ name, change }) => [name, TOFU_ACTIONS[change.actions] ?? change.actions[0]]);
    // It exits with 0 also when an old object's delete has removed the new one that overwrote it.
    const there = new Set([...server.objects.values()].map(({ data }) => data.key));
    const lost = graphs.filter(({ id, after }) => !cyclic.has(id) && after.some(({ key }) => !there.has(key)));
    return {
      actions: new Map(actions),
      log: server.log,
      cyclic,
      failed: new Set([...errors.map(graphOf), ...[...graphs.filter(needsLuck), ...lost].map(({ id }) => id)]),
    };
  }
}

/** What Cairn plans and does. `finish` makes the runs, and gives the last one's report. */
async function throughCairn(graphs, finish) {
  using server = strictServer();
  const site = project({
    "cairn.yaml": projectFileWith("restapi"),
    "cairn.dev.yaml": JSON.stringify({ config: { "restapi:uri": server.uri, "restapi:writeReturnsObject": "true" } }),
    "index.ts": PROGRAM,
    "nodes.json": JSON.stringify(graphs.flatMap(({ before }) => before)),
  });
  const run = async (...args) => JSON.parse((await site.run([...args, "--json"])).stdout);
  await site.ok(["up", "--yes"]);
  server.log.length = 0;
  site.write({ "nodes.json": JSON.stringify(graphs.flatMap(({ after }) => after)) });
  const plan = await run("plan");
  const report = await finish((...flags) => run("up", "--yes", ...flags));
  const next = report.ok ? await run("plan") : undefined;
  return { plan, report, next, log: server.log, objects: [...server.objects.values()].map(({ data }) => data) };
}

function actionsIn({ changes }) {
  const real = changes.filter(({ action }) => action !== "same");
  return new Map(real.map(({ name, action, order }) => [name, action === "replace" ? `replace ${order}` : action]));
}

/** When each of a graph's first objects was deleted, by its name. */
function deletions({ before }, log) {
  const at = ({ key }) => log.findIndex((call) => call.method === "DELETE" && call.status === 200 && call.key === key);
  // What a create has overwritten is deleted under its new key.
  const overwritten = ({ name, naming }) =>
    naming === "overwriting" ? log.findIndex((call) => call.method === "DELETE" && call.name === name) : -1;
  return new Map(
    before.map((node) => [node.name, at(node) < 0 ? overwritten(node) : at(node)]).filter(([, n]) => n >= 0),
  );
}

/** Each way in which Cairn's handling of one graph breaks the rules at the top. */
function* faultsOf(graph, tofu, cairn) {
  const { id, before, after } = graph;
  const planned = actionsIn(cairn.plan);
  const [ours, theirs] = [deletions(graph, cairn.log), deletions(graph, tofu.log)];
  if (!tofu.cyclic.has(id)) {
    for (const address of new Set([...before, ...after].map((node) => node.address))) {
      const [is, expected] = [planned.get(address), tofu.actions.get(address)];
      if (is !== expected) yield `${address}: plans ${is ?? "nothing"}, and OpenTofu ${expected ?? "nothing"}`;
    }
  }
  const tofuSucceeded = !tofu.cyclic.has(id) && !tofu.failed.has(id);
  for (const { name, address, key, refs } of before.filter((node) => ours.has(node.name))) {
    const unchanged = after.some((node) => (node.movedFrom ?? node.address) === address && node.key === key);
    if (unchanged || (tofuSucceeded && !theirs.has(name))) yield `destroys ${name}, which OpenTofu keeps`;
    for (const { to } of refs) {
      if (ours.get(to) < ours.get(name) && theirs.get(name) < theirs.get(to)) yield `deletes ${to} before ${name}`;
    }
  }
  if (tofuSucceeded) {
    for (const { urn, message } of cairn.report.errors)
      if (graphOf(urn ?? message) === id) yield `fails: ${urn}: ${message}`;
  }
  if (!cairn.report.ok) return;
  const summary = (nodes) => nodes.map(({ key, note }) => `${key} ${note}`).sort();
  const [there, declared] = [summary(cairn.objects.filter(({ name }) => graphOf(name) === id)), summary(after)];
  if (!Bun.deepEquals(there, declared)) yield `leaves ${there}, where ${declared} is declared`;
  for (const [name, action] of actionsIn(cairn.next))
    if (graphOf(name) === id) yield `plans again to ${action} ${name}`;
}

const RUNS = {
  plain: (up) => up(),
  async renamed(up) {
    const report = await up();
    return report.errors.some(({ hint }) => hint?.includes("--delete-first")) ? up("--delete-first") : report;
  },
  /** OpenTofu could not make these edits either, so only the plan and what Cairn destroys are judged. */
  impossible: (up) => up("--continue-on-error"),
};

suiteNeeding([tool("tofu"), providerDir("restapi")], "the order of a run, beside OpenTofu", () => {
  for (let first = SEED; first < SEED + GRAPHS; first += BATCH) {
    const length = Math.min(BATCH, SEED + GRAPHS - first);
    test(`graphs ${first} to ${first + length - 1} get the same actions and order, and lose no object`, async () => {
      const graphs = Array.from({ length }, (_, index) => randomGraph(first + index));
      const tofu = await throughTofu(graphs);
      const groups = Map.groupBy(graphs, ({ id, edits }) => {
        if (tofu.cyclic.has(id) || tofu.failed.has(id)) return "impossible";
        return edits.includes("rename") || edits.includes("renumber") ? "renamed" : "plain";
      });
      const faults = [];
      for (const [kind, group] of groups) {
        const cairn = await throughCairn(group, RUNS[kind]);
        faults.push(...cairn.plan.errors.map(({ message }) => `the plan fails: ${message}`));
        if (kind !== "impossible" && !cairn.report.ok) faults.push(`the ${kind} edits fail`);
        for (const graph of group)
          for (const fault of faultsOf(graph, tofu, cairn)) faults.push(`${graph.id} ${fault}`);
      }
      if (process.env.CAIRN_ORDER_GRAPHS)
        console.log(
          [...groups].map(([kind, group]) => `${group.length} ${kind}`).join(", "),
          `(${tofu.cyclic.size} cyclic)`,
        );
      expect(faults).toEqual([]);
      // A test in which OpenTofu mostly fails would compare nothing.
      if (length >= 20) expect(groups.get("plain").length).toBeGreaterThan(length / 3);
    }, 900_000);
  }
});
