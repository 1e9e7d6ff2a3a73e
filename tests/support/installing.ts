import { afterAll, beforeAll, beforeEach } from "bun:test";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { zip } from "./archives.ts";
import { LOOPBACK_ONLY } from "./loopback-only.ts";
import { directories, projects } from "./project.ts";
import { privateAuthority, startRegistry } from "./registry.ts";
import { providerDir } from "./terraform.ts";
import { tool } from "./tools.ts";

const NULL = providerDir("null");
export const OTHER = THIS_PLATFORM === "darwin_arm64" ? "linux_amd64" : "darwin_arm64";
export const TOKEN = "token-8f3a1c5e9b";
const PROGRAM = `import { Resource } from "cairn/providers/null";\nexport const id = new Resource("a", {}).id;\n`;

export const fileNamesIn = (dir) =>
  existsSync(dir) ? readdirSync(dir, { recursive: true }).filter((name) => statSync(join(dir, name)).isFile()) : [];
export const lockOf = (p) => parse(p.read("cairn.lock"), { schema: "failsafe" }).providers;

/** What a suite that uses {@link registryWorld} needs. */
export const NEEDED = [NULL, tool("tofu"), tool("openssl")];

/** A package that only has to be fetched. */
export const small = (type, text = "") => zip({ [`terraform-provider-${type}`]: `#!/bin/sh\n# ${text}\n` });

/**
 * A private registry that publishes `hashicorp/null`, and makers of projects that use it. Call it at the top of a
 * suite. Once the tests start, `world` has the `registry`, its certificate `authority`, and the provider's `version`
 * and `real` archive.
 */
export function registryWorld() {
  const [directory, project] = [directories(), projects()];
  const world = {};
  const servers = [];

  const serve = async (starting) => servers[servers.push(await starting) - 1];

  /** A project that may use the network. Its only sources are on loopback, or `env` names a mirror for them. */
  const online = (providers, env = {}) =>
    project(
      { "cairn.yaml": `name: test\nproviders: ${JSON.stringify(providers)}\n`, "index.ts": PROGRAM },
      { CAIRN_OFFLINE: "", CAIRN_PLUGIN_PATH: "", SSL_CERT_FILE: world.authority.ca, ...LOOPBACK_ONLY, ...env },
    );
  const usingNull = (env) => online({ null: { source: `${world.registry.host}/hashicorp/null` } }, env);

  async function tofu(source, settings, args) {
    const p = project({
      "main.tf": `terraform {\n required_providers {\n null = { source = "${source}" }\n }\n}\n`,
      "tofu.rc": settings,
    });
    const env = { TF_CLI_CONFIG_FILE: p.path("tofu.rc"), SSL_CERT_FILE: world.authority.ca, ...LOOPBACK_ONLY };
    return { p, ...(await p.ok(args, { command: [tool("tofu")], env })) };
  }

  async function tofuInit(source, settings) {
    const { p, stdout } = await tofu(source, settings, ["init", "-no-color"]);
    return { stdout, hashes: p.read(".terraform.lock.hcl").match(/(?:h1|zh):[^"]+/g) };
  }

  beforeAll(async () => {
    const authority = privateAuthority(directory());
    const registry = await serve(startRegistry(authority));
    const [version] = readdirSync(NULL);
    const dir = join(NULL, version, THIS_PLATFORM);
    const [name] = readdirSync(dir);
    const real = zip({ [name]: readFileSync(join(dir, name)), "docs/LICENSE": "text", "README.md": "text" });
    registry.publish("hashicorp/null", version, { [THIS_PLATFORM]: real, [OTHER]: small("null") });
    Object.assign(world, { authority, registry, real, version });
  }, 120_000);
  beforeEach(() => void Object.assign(world.registry, { requests: [], token: undefined, intercept: undefined }));
  afterAll(() => {
    for (const server of servers) server.close();
  });

  return { world, directory, project, serve, online, usingNull, tofu, tofuInit };
}
