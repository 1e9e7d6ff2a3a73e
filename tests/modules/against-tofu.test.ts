import { beforeAll, expect, test } from "bun:test";
import { directories, executable, projects } from "../support/project.ts";
import { pluginPath, suiteNeeding, tool } from "../support/tools.ts";
import { cairnActions, configurationsIn, storedIn, tofuActions, tofuIn, tofuMirror, writtenIn } from "./peers.ts";

const project = projects();
const directory = directories();
const configurations = configurationsIn("configurations.txt");
const refusals = configurationsIn("refusals.txt");
const EXPORT = ["stack", "export", "--format", "tfstate", "--show-secrets"];

suiteNeeding([executable, pluginPath, tool("tofu")], "a configuration under Cairn and under OpenTofu", () => {
  let settings = "";
  beforeAll(() => {
    settings = tofuMirror(directory(), ["archive", "local", "null", "random", "time"]);
  });

  test("at least 40 configurations and 20 refusals are compared", () => {
    expect(configurations.length).toBeGreaterThanOrEqual(40);
    expect(refusals.length).toBeGreaterThanOrEqual(20);
  });

  for (const { name, before } of refusals) {
    const [, code, at, message, alone] = /^(\S+) (\S+) (.*?)( \(Cairn alone\))?$/.exec(name);
    test(`is refused: ${message}`, async () => {
      const site = project({ "cairn.yaml": null, ...before });
      expect(await site.error(["up", "--yes"])).toMatchObject({ code, at, message: expect.stringContaining(message) });
      if (alone) return;
      const tofu = tofuIn(site, settings);
      const planned = async () => {
        if (site.exists("m")) await tofu(["get"]);
        await tofu(["plan"]);
      };
      await expect(planned()).rejects.toThrow("exited with 1");
    });
  }

  for (const { name, before, after } of configurations) {
    test(name, async () => {
      const [ours, theirs] = [project({ "cairn.yaml": null }), project({ "cairn.yaml": null })];
      const tofu = tofuIn(theirs, settings);
      const both = async (files, command, tofuFlags = []) => {
        for (const side of [ours, theirs]) side.write(files);
        if (/\bmodule "/.test(Object.values(files).join())) await tofu(["get"]);
        const [report, log] = await Promise.all([
          ours.json([command, "--yes"]),
          tofu(["apply", "-auto-approve", "-json", ...tofuFlags]),
        ]);
        expect(cairnActions(report)).toEqual(tofuActions(log));
        expect(report.round).toBe(1);
        expect(writtenIn(ours)).toEqual(writtenIn(theirs));
        const exported = (await ours.ok(EXPORT)).stdout;
        expect(storedIn(exported)).toEqual(storedIn(theirs.read("terraform.tfstate")));
        return exported;
      };
      await both(before, "up");
      const exported = await both(after, "up");

      // Each takes over the other's state, finds nothing to do, and destroys it.
      theirs.write({ "own.tfstate": theirs.read("terraform.tfstate"), "terraform.tfstate": exported });
      ours.write({ ".cairn": null });
      await ours.ok(["stack", "import", theirs.path("own.tfstate")]);
      const [plan, theirPlan] = await Promise.all([ours.json(["plan"]), tofu(["plan"])]);
      // A data source in a check block is read again by every plan, so the exit code would not do.
      expect(theirPlan).toMatch(/No changes\.|Plan: 0 to add, 0 to change, 0 to destroy/);
      expect(theirPlan).not.toContain("Changes to Outputs");
      expect(plan).toMatchObject({ pending: false, changes: [], drift: [] });
      await both({}, "destroy", ["-destroy"]);
    });
  }
});
