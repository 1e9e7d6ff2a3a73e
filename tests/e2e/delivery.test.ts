import { beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import {
  chmodSync,
  copyFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { hashFile } from "../../lib/os/file-bytes.ts";
import { sampleBundle } from "../bundle/samples.ts";
import { filesIn } from "../state/support.ts";
import { emptyRoot, STRACE, UNSHARE } from "../support/empty-root.ts";
import { AT_A_SITE } from "../support/loopback-only.ts";
import { packages } from "../support/packages.ts";
import { actions, builtinProgram, compiled, directories, executable, projects } from "../support/project.ts";
import { SSH_KEYGEN, sshKey } from "../support/ssh.ts";
import { pluginPath, root, suiteNeeding } from "../support/tools.ts";
import { until } from "../support/until.ts";

setDefaultTimeout(240_000);
const directory = directories();
const project = projects();
const SECRET = "known-only-at-the-site";
const LICENCE = "Mozilla Public License Version 2.0\n\nThe terms of this provider.\n";

const PROGRAM = builtinProgram(`import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import * as random from "cairn/providers/random";
import { stringify } from "yaml";

const config = new cairn.Config();
new random.Pet("pet");
new File("motd", { path: "out/motd", content: readFileSync("templates/motd", "utf8") });
new File("db", { path: resolve("out/db.yaml"), content: stringify(config.requireObject("db")) });
new File("token", { path: "out/token", content: config.requireSecret("token") });
if (config.get("wait")) new Command("wait", { create: "touch waiting; sleep 600" });`);

const site = (env) => project({ "cairn.yaml": null }, { ...AT_A_SITE, ...env });

suiteNeeding([pluginPath, UNSHARE, STRACE, SSH_KEYGEN, packages("cyclonedx")], "a delivery", () => {
  const [gap, plugins] = [directory(), directory()];
  const [first, second, update] = ["site-1", "site-2", "site-2.update"].map((name) => join(gap, name));
  const sender = sshKey(directory(), "sender");
  const source = project(
    {
      ...PROGRAM,
      "cairn.yaml": "name: plant\ninclude: [templates/]\nproviders:\n  random: { source: hashicorp/random }\n",
      "cairn.north.yaml": "config:\n  db: { host: north, ports: [1, 2] }\n",
      "cairn.south.yaml": "config:\n  db: { host: only-for-the-south }\n",
      "templates/motd": "one\n",
      "templates/image": Buffer.alloc(2 << 20, "image"),
    },
    { CAIRN_PLUGIN_PATH: plugins },
  );
  const build = (release, ...flags) =>
    source.json(["bundle", "--only-stack", "north", "--sign", sender.key, "--release", release, ...flags], compiled);
  const by = (path) => ({ command: [path] });

  beforeAll(async () => {
    cpSync(join(root, "node_modules/yaml"), source.path("node_modules/yaml"), { recursive: true });
    const [folder] = new Bun.Glob("*/hashicorp/random/*/*").scanSync({ cwd: pluginPath, onlyFiles: false });
    cpSync(join(pluginPath, folder), join(plugins, folder), { recursive: true, dereference: true });
    writeFileSync(join(plugins, folder, "LICENSE.txt"), LICENCE);
    await build("1", "--out", first);
    source.write({ "templates/motd": "two\n" });
    await build("2", "--base", first, "--out", update);
    await build("2", "--out", second);
  });

  test("is installed, given a secret, upgraded, reviewed and rolled back in an empty root, and all is in the log", async () => {
    const [jail, trace] = [directory(), join(directory(), "trace")];
    const enter = emptyRoot(jail, executable, trace);
    const [one, two] = ["./site-1", "./site-2"].map((name) => ({ command: [...enter, "--wd=/data", name] }));
    const machine = site({ CAIRN_PASSPHRASE: "the site's own" });
    machine.dir = join(jail, "data");
    for (const name of ["site-1", "site-1.sig", "site-2.update"]) copyFileSync(join(gap, name), machine.path(name));
    copyFileSync(sender.signers, machine.path("signers"));
    expect(sender.verify(machine.path("site-1"))).toStartWith('Good "cairn-bundle" signature');
    await machine.ok(["verify", "site-1", "--signers", "signers", "--pin"], one);
    expect((await machine.ok(["--version"], one)).stdout).toStartWith("plant 1 (cairn ");

    const missing = await machine.error(["up", "--yes"], one);
    expect(missing).toMatchObject({ code: "config_missing", message: expect.stringContaining("plant:token") });
    expect(["out", "templates"].filter((name) => machine.exists(name))).toEqual([]);
    await machine.ok(["config", "set", "--secret", "token"], { ...one, stdin: `${SECRET}\n` });
    expect((await machine.json(["up", "--yes"], one)).release).toMatchObject({ current: null, next: "1" });

    expect(statSync(update).size).toBeLessThan(100_000);
    const upgraded = await machine.json(["upgrade", "site-2.update", "--out", "site-2"], one);
    expect([upgraded.signer.principals, hashFile(machine.path("site-2"))]).toEqual(["sender", hashFile(second)]);
    expect(sender.verify(machine.path("site-2"))).toStartWith("Good");
    const { ctimeMs } = statSync(machine.path("templates/motd"));
    const { stdout } = await machine.ok(["plan", "--out", "plan"], two);
    expect(stdout).toContain("The site has release 1, and this is release 2: an upgrade.");
    expect(stdout).toContain("Plan: 1 to update, 3 unchanged.");
    expect(statSync(machine.path("templates/motd")).ctimeMs).toBe(ctimeMs);
    expect((await machine.error(["up"], two)).code).toBe("approval_required");
    expect(machine.read("templates/motd")).toBe("one\n");
    await machine.ok(["up", "--plan", "plan"], two);
    expect(["templates/motd", "out/motd", "out/token"].map((name) => machine.read(name))).toEqual([
      "two\n",
      "two\n",
      SECRET,
    ]);

    expect((await machine.ok(["up", "--yes"], one)).stdout).toContain("this is release 1, which is older: a rollback");
    expect(["templates/motd", "out/motd"].map((name) => machine.read(name))).toEqual(["one\n", "one\n"]);
    const { entries } = await machine.json(["stack", "log", "--verify"], one);
    const motd = [{ action: "update", urn: expect.stringMatching(/::motd$/) }];
    expect(entries).toMatchObject([
      { command: "up", release: "1", previousRelease: "2", approvals: [{ how: "--yes" }], actions: motd },
      { release: "2", approvals: [{ how: "saved plan", plan: hashFile(machine.path("plan")) }], actions: motd },
      { release: "1", outcome: "succeeded", actions: Array(4).fill({ action: "create" }) },
      { command: "config set", config: { key: "plant:token", secret: true } },
    ]);
    expect((await machine.json(["stack", "history"], one)).map(({ release }) => release)).toEqual([
      "1",
      "2",
      "1",
      undefined,
    ]);
    expect((await machine.ok(["stack", "diff", "1", "2"], one)).stdout).toContain('content: "one\\n" → "two\\n"');
    const kept = Object.entries(filesIn(machine.path(".cairn"))).filter(([path]) => !path.includes("/bundles/"));
    expect(kept.filter(([, text]) => text.includes(SECRET))).toEqual([]);

    const [path, text] = kept.find(([name]) => name.endsWith("log-00000003.json"));
    writeFileSync(path, text.replace('"release":"2"', '"release":"3"'));
    const altered = await machine.error(["stack", "log", "--verify"], one);
    expect(altered).toMatchObject({ code: "log_altered", message: expect.stringContaining("entry 3") });
    expect([...new Set(readFileSync(trace, "utf8").match(/(?<=sa_family=)\w+/g))]).toEqual(["AF_UNIX"]);
  });

  test("is reviewed without being run, and CycloneDX's validator accepts its bill of materials", async () => {
    const desk = site();
    copyFileSync(first, desk.path("site"));
    chmodSync(desk.path("site"), 0o444);
    sender.sign(desk.path("site"));
    expect((await desk.json(["verify", "site", "--signers", sender.signers])).signer.principals).toBe("sender");
    expect(readFileSync(first).includes("only-for-the-south")).toBe(false);
    expect((await desk.ok(["diff", "site", update, "--detailed-exitcode"], { code: 2 })).stdout).toContain(
      "-one\n+two",
    );

    const { stdout } = await desk.ok(["manifest", "site", "--sbom"]);
    const { Validation } = createRequire(join(packages("cyclonedx"), "."))("@cyclonedx/cyclonedx-library");
    const validator = new Validation.JsonStrictValidator("1.6");
    expect(await validator.validate(stdout)).toBeNull();
    expect(await validator.validate(stdout.replace('"MPL-2.0"', '"No-such-licence"'))).not.toBeNull();
    const { components } = JSON.parse(stdout);
    const licenceOf = (name) => components.findLast((each) => each.name === name).licenses[0].license.id;
    expect(["cairn", "JavaScriptCore", "openpgp", "yaml", "hashicorp/random"].map(licenceOf)).toEqual([
      "Apache-2.0",
      "LGPL-2.0-or-later",
      "LGPL-3.0+",
      "ISC",
      "MPL-2.0",
    ]);
    expect(components.filter(({ purl, hashes, version }) => purl && !(hashes && version))).toEqual([]);
    const [own, bundled] = [await desk.ok(["licences"]), await desk.ok(["licences", "site"])];
    for (const title of ["GNU LIBRARY GENERAL PUBLIC LICENSE", "GNU LESSER GENERAL PUBLIC LICENSE"]) {
      expect([own.stdout.includes(title), bundled.stdout.includes(title)]).toEqual([true, true]);
    }
    expect(bundled.stdout).toContain(LICENCE);

    chmodSync(desk.path("site"), 0o644);
    truncateSync(desk.path("site"), statSync(first).size - 1000);
    expect((await desk.error(["verify", "site", "--signers", sender.signers])).message).toContain("cut short");
  });

  test("keeps a site's values above the bundle's, and has a killed run in its log", async () => {
    const machine = site();
    await machine.ok(["config", "set", "--secret", "token"], { ...by(first), stdin: SECRET });
    await machine.ok(["config", "set", "--path", "db.ports[1]", "9"], by(first));
    const { child, result } = machine.start(["up", "--yes", "-c", "wait=yes"], by(second));
    await until(() => machine.exists("waiting") && machine.exists("out/db.yaml"));
    child.kill("SIGKILL");
    await result;
    expect(machine.read("out/db.yaml")).toBe("host: north\nports:\n  - 1\n  - 9\n");
    const open = expect.arrayContaining([expect.objectContaining({ action: "create", outcome: "interrupted" })]);
    const killed = {
      command: "up",
      outcome: "interrupted",
      release: "2",
      approvals: [{ how: "--yes" }],
      actions: open,
    };
    expect((await machine.json(["stack", "log"], by(first))).pending).toMatchObject(killed);
    expect((await machine.json(["plan"], by(first))).release).toEqual({
      current: "2",
      next: "1",
      direction: "rollback",
      partial: true,
    });

    await machine.ok(["config", "rm", "db"], by(first));
    expect((await machine.json(["config", "get", "db"], by(first))).value).toEqual({ host: "north", ports: [1, 2] });
    expect((await machine.error(["config", "rm", "db"], by(first))).message).toContain("is set in the bundle");
    const { entries, head } = await machine.json(["stack", "log", "--verify"], by(first));
    expect(entries.slice(0, 2)).toMatchObject([{ command: "config rm" }, killed]);
    await machine.ok(["stack", "log", "--head", head], by(first));
    expect((await machine.error(["stack", "log", "--head", "0".repeat(64)], by(first))).code).toBe("log_altered");

    // Beside the bundles, the large file is on the disk once.
    const copies = () =>
      [machine.dir, machine.home].flatMap((top) =>
        readdirSync(top, { recursive: true, withFileTypes: true }).filter(
          (entry) => entry.isFile() && statSync(join(entry.parentPath, entry.name)).size === 2 << 20,
        ),
      );
    expect(copies().map(({ name }) => name)).toEqual(["image"]);
    const pruned = await machine.json(["cache", "prune"], by(first));
    expect([pruned.removed.length, pruned.kept.length]).toEqual([1, 2]);
    expect((await machine.json(["cache", "prune"])).kept).toEqual([]);
    expect(actions(await machine.json(["plan"], by(first))).motd).toBeDefined();
  });

  test("survives a kill during an upgrade, also in place", async () => {
    const machine = site();
    copyFileSync(first, machine.path("site"));
    const args = ["upgrade", update, "--out", "site"];
    const { child, result } = machine.start(args, by("./site"));
    while (child.exitCode === null && readdirSync(machine.dir).length === 1) await Bun.sleep(1);
    child.kill("SIGKILL");
    await result;
    await until(() => readdirSync(machine.dir).every((name) => name.startsWith("site")));
    if (hashFile(machine.path("site")) === hashFile(first)) await machine.ok(args, by("./site"));
    expect(hashFile(machine.path("site"))).toBe(hashFile(second));
  });
});

test("a site that overrides a bundle's secret needs no key of the sender's, and a release with no change is recorded", async () => {
  const source = project(
    builtinProgram('new File("token", { path: "token", content: new cairn.Config().requireSecret("token") });'),
  );
  await source.ok(["config", "set", "--secret", "token", "the-sender's-own"]);
  const [one, two] = ["1", "2"].map((name) => ({ command: [join(directory(), name)] }));
  await source.ok(["bundle", "--release", "1", "--out", ...one.command], compiled);
  await source.ok(["bundle", "--release", "2", "--out", ...two.command], compiled);
  const machine = site({ CAIRN_PASSPHRASE: "the site's own" });
  await machine.ok(["config", "set", "token"], { ...one, stdin: SECRET });
  expect(machine.read(".cairn/site/test/cairn.dev.yaml")).not.toContain(SECRET);
  await machine.ok(["up", "--yes"], one);
  await machine.ok(["secrets", "rotate"], one);
  expect((await machine.ok(["up"], two)).stdout).toContain("The site has release 1, and this is release 2");
  expect((await machine.json(["plan"], two)).release.direction).toBe("same");
  expect(machine.read("token")).toBe(SECRET);
  await machine.ok(["stack", "log", "--verify"], two);
});

test("diff says so where it can't show the lines of a changed file", async () => {
  const [before, after] = ["one", "two\0"].map((hidden) =>
    sampleBundle(directory(), { files: { hidden, plain: `${hidden.length}\n` } }),
  );
  const { stdout } = await project().ok(["diff", before, after]);
  expect(stdout.match(/\w+(?= +no lines shown)/g)).toEqual(["hidden"]);
});
