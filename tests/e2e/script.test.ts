import { expect, test } from "bun:test";
import { dirname } from "node:path";
import { projects, putOnPath } from "../support/project.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const project = projects();
const jq = Bun.which("jq") ?? tool("jq");

suiteNeeding([jq], "examples/script", () => {
  test("a shell script plans, gets approval, applies and reads outputs", async () => {
    const site = putOnPath(project("script"));
    site.env.PATH += `:${dirname(jq)}`;
    const deploy = (args, options) => site.ok(args, { command: [site.path("deploy.sh")], ...options });
    const safe = { env: { APPROVE: "safe" } };

    await deploy([], { stdin: "n\n", code: 4 });
    const first = await deploy([], { stdin: "y\ny\n" });
    expect(first.stderr).toContain('Round 2:\n  create builtin:index:File "alpha"');
    expect(first.stdout).toBe("out/alpha.conf\nout/beta.conf\n");
    expect((await deploy([])).stderr).toBe("");

    await deploy(["-c", "hosts=alpha"], { ...safe, code: 4 });
    expect(site.read("out/beta.conf")).toBe("host = beta\n");
    site.write({ "out/beta.conf": null });
    await deploy([], safe);
    expect(site.exists("out/beta.conf")).toBe(true);

    expect((await deploy(["-s", "typo"], { code: 1 })).stderr).toContain("failed: no_stack");
  }, 180_000);
});
