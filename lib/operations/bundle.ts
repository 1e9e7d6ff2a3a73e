import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import tool from "../../package.json" with { type: "json" };
import { collectFiles } from "../bundle/collect.ts";
import { checkWhole } from "../bundle/container.ts";
import type { Manifest } from "../bundle/manifest.ts";
import { ownBundle } from "../bundle/own.ts";
import { collectProviders } from "../bundle/providers.ts";
import { inspectRuntime, isBundle, type Runtime } from "../bundle/runtime.ts";
import { writeBundle } from "../bundle/write.ts";
import { fileDigest } from "../install/hashes.ts";
import { parsePlatform, THIS_PLATFORM } from "../install/platform.ts";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { cairnHome } from "../os/home.ts";
import { runtime as running } from "../os/runtime.ts";
import { KEY_FILE_PREFIX } from "../secrets/credentials.ts";
import { findProject } from "./find-project.ts";
import { requireEditable } from "./project-files.ts";
import type { CommonOptions } from "./workspace.ts";

export type { Manifest };

interface BundleOptions extends CommonOptions {
  out: string;
  platform?: string;
  /** That platform's `cairn`. By default, this executable. */
  runtime?: string;
}

interface Built {
  path: string;
  size: number;
  /** Of the whole file. */
  sha256: string;
  manifest: Manifest;
}

const KEY_VARIABLES = ["CAIRN_KEY_FILE", "CAIRN_PASSPHRASE_FILE", "PULUMI_CONFIG_PASSPHRASE_FILE"];

/** Packs the project, its providers and Cairn into one executable. It needs no key, and reads no state. */
export async function buildBundle(options: BundleOptions): Promise<Built> {
  const runtime = chooseRuntime(options);
  const project = await findProject(options);
  requireEditable(project, "Run cairn bundle in the project. To make a copy of this bundle, copy the file.");
  const path = resolve(options.out);
  refuseOverwrite(path, runtime);
  const warn = (message: string): void => options.emit({ event: "log", severity: "warning", message });
  if (options.config?.length)
    warn("-c values do not go into a bundle: pass them to the bundle, or use cairn config set");
  if (options.stack !== undefined) warn(`a bundle is for every stack: pass -s ${options.stack} when you run it`);
  const keys = KEY_VARIABLES.flatMap((name) => process.env[name] || []).map((file) => resolve(file));
  const withheld = [path, cairnHome(), resolve(project.root, project.backend), ...keys];
  const { packages, ...collected } = collectFiles(project, { withheld, keyPrefix: KEY_FILE_PREFIX, warn });
  const { platform } = runtime;
  if (platform !== THIS_PLATFORM && collected.files.some((file) => file.path.endsWith(".node"))) {
    warn(`a package has native code that was installed for this machine, and may not run on ${platform}`);
  }
  const providers = await collectProviders(project, packages, { ...options, platform, warn });
  try {
    const manifest = writeBundle(path, {
      project: project.name,
      cairn: tool.version,
      platform: runtime.musl ? `${platform}-musl` : platform,
      single: project.flavor === "file" || undefined,
      packages: [...new Set(packages.map(({ name, file }) => `${name}@${file.version ?? "unversioned"}`))].sort(),
      ...collected,
      runtime,
      providers,
    });
    return { path, size: statSync(path).size, sha256: fileDigest(path), manifest };
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    throw new CairnError({ code: "unwritable_file", message: `cannot write ${options.out}: ${messageOf(error)}` });
  }
}

/**
 * The manifest of the bundle that is running, once every byte of it has been checked.
 * @throws `not_a_bundle`, `bundle_damaged`
 */
export function checkedManifest(): Manifest & { id: string } {
  const bundle = ownBundle();
  if (!bundle) {
    const hint = 'Build one with "cairn bundle --out FILE", and run "FILE manifest".';
    throw new CairnError({ code: "not_a_bundle", message: "this executable is not a bundle", hint });
  }
  checkWhole(bundle);
  return { id: bundle.id, ...bundle.manifest };
}

function chooseRuntime(options: BundleOptions): Runtime {
  if (running === "deno") {
    const message = '"bundle" does not work under Deno: it needs the module resolver of the executable';
    throw new CairnError({ code: "unsupported", message, hint: "Run it with the cairn executable." });
  }
  const wanted = options.platform === undefined ? undefined : parsePlatform(options.platform);
  const own = running === "executable" ? process.execPath : undefined;
  const from = options.runtime === undefined ? own : resolve(options.runtime);
  const runtime = from === undefined ? undefined : inspectRuntime(from);
  const fits = wanted === undefined || wanted === runtime?.platform;
  if (runtime && fits && (runtime.musl || !options.platform?.endsWith("-musl"))) return runtime;
  const platform = options.platform ?? THIS_PLATFORM;
  throw new CairnError({
    code: "invalid_runtime",
    message:
      options.runtime === undefined
        ? `a bundle for ${platform} needs that platform's cairn executable`
        : `${options.runtime} is built for ${runtime?.platform}, not for ${platform}`,
    hint: `Give --runtime the release of Cairn ${tool.version} for ${platform}.`,
  });
}

/** An older bundle may be replaced, but a slip of the hand must not take a source file, another program or Cairn itself. */
function refuseOverwrite(path: string, runtime: Runtime): void {
  if (!existsSync(path)) return;
  const found = statSync(path);
  const isTool = [runtime.from, process.execPath].some((other) => statSync(other).ino === found.ino);
  if (found.isFile() && !isTool && (found.size === 0 || isBundle(path))) return;
  throw new CairnError({
    code: "already_exists",
    message: `${path} exists, and is not a bundle`,
    hint: "Give --out another name, or remove it first.",
  });
}
