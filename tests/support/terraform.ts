import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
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

/** Makes `dir` a mirror that holds the providers under their real names, for Cairn and for OpenTofu. */
export function linkMirror(dir, names) {
  for (const name of names) {
    const inside = providerBinary(name).slice(providerDir(name).length);
    const link = join(dir, "registry.terraform.io", REAL_SOURCES[name] ?? `hashicorp/${name}`, inside);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(providerBinary(name), link);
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

/** What a report does to the resources that providers manage, by class and name. */
export function actionsOf(report) {
  const changed = report.changes.filter(({ type, action }) => action !== "same" && !type.startsWith("pulumi:"));
  return Object.fromEntries(changed.map(({ type, name, action }) => [`${type.split(":").at(-1)} ${name}`, action]));
}

/** The content of every file under a directory, which need not exist. */
export function storedText(dir) {
  const files = existsSync(dir) ? readdirSync(dir, { recursive: true, withFileTypes: true }) : [];
  return files
    .filter((file) => file.isFile())
    .map((file) => readFileSync(join(file.parentPath, file.name)))
    .map((bytes) => (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes))
    .join("\n");
}
