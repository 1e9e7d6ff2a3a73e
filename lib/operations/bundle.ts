import { statSync } from "node:fs";
import { resolve } from "node:path";
import tool from "../../package.json" with { type: "json" };
import { openBundle, openFile } from "../bundle/artifact.ts";
import { collectFiles } from "../bundle/collect.ts";
import { ownComponentsFile } from "../bundle/components.ts";
import { type Bundle, readBundle } from "../bundle/container.ts";
import type { Manifest } from "../bundle/manifest.ts";
import { collectProviders } from "../bundle/providers.ts";
import { requireReleaseName } from "../bundle/release.ts";
import { inspectRuntime, type Runtime } from "../bundle/runtime.ts";
import { fingerprint, readSigningKey, type SigningKey, signFile } from "../bundle/ssh-signature.ts";
import { describeBundle, type UpdateHeader, writeUpdate } from "../bundle/update.ts";
import { type Contents, writeBundle } from "../bundle/write.ts";
import { fileDigest } from "../install/hashes.ts";
import { parsePlatform, THIS_PLATFORM } from "../install/platform.ts";
import { CairnError } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { draftBeside, fillFileAtomic, writeFileAtomic } from "../os/atomic-file.ts";
import { withFile } from "../os/file-bytes.ts";
import { cairnHome } from "../os/home.ts";
import { clearAtExit } from "../os/reaper.ts";
import { runtime as running } from "../os/runtime.ts";
import { configuredStacks } from "../project/config-file.ts";
import type { Project } from "../project/project.ts";
import { KEY_FILE_PREFIX } from "../secrets/credentials.ts";
import { looseModules } from "./bundle-modules.ts";
import { refuseOverwrite, warnOfOldSignature, writing } from "./bundle-output.ts";
import { readProject } from "./find-project.ts";
import { installModules } from "./install-modules.ts";
import { requireEditable } from "./project-files.ts";
import { type CommonOptions, chosenStack, DEFAULT_STACK } from "./workspace.ts";

export { describeBundle };

export interface BundleInput {
  out: string;
  release?: string;
  onlyStack?: string;
  /** The file of the private key. */
  sign?: string;
  /** An earlier bundle. With it, `out` is an update. */
  base?: string;
  platform?: string;
  /** That platform's `cairn`. By default, this executable. */
  runtime?: string;
}

type BundleOptions = CommonOptions & BundleInput;

interface Built {
  path: string;
  size: number;
  /** Of the whole file. */
  sha256: string;
  manifest: Manifest;
  update?: Pick<UpdateHeader, "base" | "target">;
  signature?: { path: string; fingerprint: string };
}

const KEY_VARIABLES = [
  "CAIRN_KEY_FILE",
  "CAIRN_PASSPHRASE_FILE",
  "PULUMI_CONFIG_PASSPHRASE_FILE",
  "CAIRN_AGE_IDENTITY",
];

/** Packs the project, its providers and Cairn into one executable. It needs no stack's key, and reads no state. */
export async function buildBundle(options: BundleOptions): Promise<Built> {
  const runtime = chooseRuntime(options);
  const project = await readProject(options);
  requireEditable(project, "Run cairn bundle in the project. To make a copy of this bundle, copy the file.");
  if (options.release !== undefined) requireReleaseName(options.release);
  const path = resolve(options.out);
  refuseOverwrite(path, [runtime.from, process.execPath, options.base]);
  const key = options.sign === undefined ? undefined : readSigningKey(options.sign);
  using open = new DisposableStack();
  const base = options.base === undefined ? undefined : openBundle(options.base, open);
  const warn = (message: string): void => options.emit({ event: "log", severity: "warning", message });
  const contents = await contentsOf(project, runtime, options, warn);
  if (base) compareWithBase(base, contents, warn);
  return writing(options.out, () => {
    const written = base ? writeUpdateFile(path, contents, base, key) : { manifest: writeBundle(path, contents) };
    const signature = key && { path: `${path}.sig`, fingerprint: fingerprint(key.publicKey) };
    if (key)
      writeFileAtomic(
        `${path}.sig`,
        withFile(path, (fd) => signFile(fd, key)),
        { sync: true },
      );
    else warnOfOldSignature(path, warn);
    return { path, size: statSync(path).size, sha256: fileDigest(path), ...written, signature };
  });
}

async function contentsOf(
  project: Project,
  runtime: Runtime,
  options: BundleOptions,
  warn: (message: string) => void,
): Promise<Contents> {
  const { out, release, sign, base } = options;
  const { modules } = await installModules(project, options);
  const onlyStack = soleStack(project, options, warn);
  if (options.config?.length)
    warn("-c values do not go into a bundle: pass them to the bundle, or use cairn config set");
  const keys = KEY_VARIABLES.map((name) => process.env[name]);
  const named = [out, `${out}.sig`, sign, base, base && `${base}.sig`, ...keys].flatMap((file) =>
    file ? resolve(file) : [],
  );
  const withheld = [...named, cairnHome(), resolve(project.root, project.backend)];
  const { packages, files, ...collected } = collectFiles(project, {
    onlyStack,
    modules: modules && looseModules(project, modules),
    withheld,
    keyPrefix: KEY_FILE_PREFIX,
    warn,
  });
  const { platform } = runtime;
  if (platform !== THIS_PLATFORM && files.some((file) => file.path.endsWith(".node"))) {
    warn(`a package has native code that was installed for this machine, and may not run on ${platform}`);
  }
  const { providers, licences } = await collectProviders(project, packages, { ...options, platform, warn });
  return {
    project: project.name,
    release,
    stack: onlyStack,
    cairn: tool.version,
    platform: runtime.musl ? `${platform}-musl` : platform,
    single: project.flavor === "file" || undefined,
    packages: [...new Set(packages.map(({ name, file }) => `${name}@${file.version ?? "unversioned"}`))].sort(),
    ...collected,
    files: [...files, ...licences, await ownComponentsFile()],
    runtime,
    providers,
  };
}

/** @throws `no_stack` for what looks like a typo, `invalid_stack_name` */
function soleStack(project: Project, options: BundleOptions, warn: (message: string) => void): string | undefined {
  if (options.onlyStack === undefined) {
    const { stack } = options;
    if (stack !== undefined) warn(`a bundle is for every stack: pass -s ${stack} when you run it, or use --only-stack`);
    return undefined;
  }
  const stack = chosenStack({ ...options, stack: options.onlyStack });
  const configured = configuredStacks(project);
  if (configured.includes(stack) || stack === DEFAULT_STACK || configured.length === 0) return stack;
  throw new CairnError({
    code: "no_stack",
    message: `the project has no config file for the stack ${JSON.stringify(stack)}`,
    hint: didYouMean(stack, configured) ?? `It has one for ${configured.join(", ")}. An empty file will do.`,
  });
}

/** Warns of an update to another project, platform or stack, or to the same release. It works, but is seldom meant. */
function compareWithBase({ manifest }: Bundle, contents: Contents, warn: (message: string) => void): void {
  const subjects = { project: "the project", platform: "the platform", stack: "--only-stack" } as const;
  for (const field of ["project", "platform", "stack"] as const) {
    const [was = "not set", is = "not set"] = [manifest[field], contents[field]];
    if (was !== is) warn(`${subjects[field]} is ${was} in the base, and ${is} in this update`);
  }
  if (contents.release !== undefined && contents.release === manifest.release) {
    warn(`the base is release ${manifest.release} too`);
  }
}

/** Builds the whole bundle beside `path`, and keeps only what the base lacks. */
function writeUpdateFile(
  path: string,
  contents: Contents,
  base: Bundle,
  key: SigningKey | undefined,
): Pick<Built, "manifest" | "update"> {
  using open = new DisposableStack();
  const whole = draftBeside(path);
  clearAtExit(whole);
  const manifest = writeBundle(whole, contents, { sync: false });
  const target = readBundle(openFile(whole, open)) as Bundle;
  const fill = (fd: number): UpdateHeader => writeUpdate(fd, base, target, key && signFile(target.fd, key));
  const header = fillFileAtomic(path, fill, { sync: true, watch: clearAtExit });
  return { manifest, update: { base: header.base, target: header.target } };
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
