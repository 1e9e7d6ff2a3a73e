import { expect, test } from "bun:test";
import { projects } from "../support/project.ts";

const project = projects();
const failed = ({ checks }) => checks.filter(({ status }) => status === "failed").map(({ name }) => name);

test("doctor finds every fault at once, and writes nothing", async () => {
  const site = project("hello");
  expect(failed(await site.json(["doctor"]))).toEqual([]);
  expect(site.exists(".cairn")).toBe(false);

  await site.ok(["up", "--yes"]);
  site.write({ "index.ts": null, "cairn.yaml": "name: hello\nproviders:\n  gone: { source: nobody/gone }\n" });
  const lost = { env: { CAIRN_HOME: site.path("other-home") }, code: 1 };
  expect(failed(await site.json(["doctor"], lost))).toEqual(["program", "provider gone", "key"]);
  expect((await site.ok(["doctor"], lost)).stdout).toMatch(/^failed +provider gone +.*nobody\/gone/m);
}, 120_000);
