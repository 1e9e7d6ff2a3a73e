import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pluginPath, tool } from "./tools.ts";

/** conda-forge files every provider under hashicorp/. These are published by others. */
const REAL_SOURCES = { postgresql: "cyrilgdn/postgresql", restapi: "mastercard/restapi" };

/** The folder that holds the versions of one of conda-forge's providers. */
export const providerDir = (name) => join(pluginPath, "registry.terraform.io/hashicorp", name);

export function providerBinary(name) {
  const files = readdirSync(providerDir(name), { recursive: true });
  return join(
    providerDir(name),
    files.find((file) => file.includes("terraform-provider-")),
  );
}

/** The text of a project file that names these providers. */
export const projectFileWith = (...names) =>
  `name: test\nproviders:\n${names.map((name) => `  "${name}": { source: hashicorp/${name} }\n`).join("")}`;

/** Where a provider's binary goes in a mirror directory, under an address such as `HOST/hashicorp/null`. It makes the folder. */
export function placeInMirror(dir, address, name) {
  const path = join(dir, address, providerBinary(name).slice(providerDir(name).length));
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** Makes `dir` a mirror that holds the providers under their real names, for Cairn and for OpenTofu. */
export function linkMirror(dir, names, host = "registry.terraform.io") {
  for (const name of names) {
    const source = REAL_SOURCES[name] ?? `hashicorp/${name}`;
    symlinkSync(providerBinary(name), placeInMirror(dir, `${host}/${source}`, name));
  }
  return dir;
}

/** An OpenTofu working directory that uses the same provider binaries, and no network. */
export async function tofuDirectory(dir, names, env = {}) {
  const settings = join(dir, "tofurc");
  writeFileSync(settings, `provider_installation {\n  filesystem_mirror {\n    path = "${pluginPath}"\n  }\n}\n`);
  const required = Object.fromEntries(
    names.map((name) => [name, { source: `registry.terraform.io/hashicorp/${name}` }]),
  );
  writeFileSync(join(dir, "providers.tf.json"), JSON.stringify({ terraform: { required_providers: required } }));
  const run = async (...args) => {
    const child = Bun.spawn([tool("tofu"), ...args], {
      cwd: dir,
      env: {
        PATH: "/usr/bin:/bin",
        HOME: dir,
        TF_CLI_CONFIG_FILE: settings,
        CHECKPOINT_DISABLE: "1",
        TF_LOG_SDK: "off",
        TF_LOG_PROVIDER_AWS: "off",
        GOGC: "400",
        ...env,
      },
      stdout: "pipe",
      stderr: "pipe",
    });
    const [code, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
    if (code !== 0) throw new Error(`tofu ${args.join(" ")} exited with ${code}\n${stdout}\n${stderr}`);
    return stdout;
  };
  await run("init", "-no-color");
  return { dir, run, write: (name, text) => writeFileSync(join(dir, name), text) };
}
