import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { noticesText } from "../lib/bundle/components.ts";
import { makeOwnComponents } from "../lib/bundle/own-notices.ts";
import { inspectRuntime } from "../lib/bundle/runtime.ts";
import { parsePlatform } from "../lib/install/platform.ts";
import lock from "../package-lock.json" with { type: "json" };
import { compile, root } from "./compile.ts";
import { signedAdHoc } from "./sign-mach-o.ts";

/** Each release's name, and the npm package with the Bun that it is built on. */
const TARGETS: Record<string, string> = {
  "linux-x64": "@oven/bun-linux-x64",
  "linux-arm64": "@oven/bun-linux-aarch64",
  "linux-x64-musl": "@oven/bun-linux-x64-musl",
  "linux-arm64-musl": "@oven/bun-linux-aarch64-musl",
  "darwin-x64": "@oven/bun-darwin-x64",
  "darwin-arm64": "@oven/bun-darwin-aarch64",
};

/** Builds dist/release: an executable for each target, the licences, and SHA256SUMS. */
export function buildRelease(): void {
  const out = join(root, "dist/release");
  rmSync(out, { recursive: true, force: true });
  for (const [target, name] of Object.entries(TARGETS)) {
    const path = join(out, `cairn-${target}`);
    compile(path, [`--target=bun-${target}`, `--compile-executable-path=${fetchBun(name)}`]);
    if (target === "darwin-x64") writeFileSync(path, signedAdHoc(readFileSync(path)));
    // Bun signs this one itself, which shows that both sign alike.
    if (target === "darwin-arm64" && !signedAdHoc(readFileSync(path)).equals(readFileSync(path))) {
      throw new Error(`${path} is not signed as scripts/sign-mach-o.ts would sign it`);
    }
    const { platform, musl } = inspectRuntime(path);
    if (platform !== parsePlatform(target) || musl !== target.endsWith("-musl")) {
      throw new Error(`${path} came out for another platform`);
    }
    console.error(`Built dist/release/cairn-${target}`);
  }
  copyFileSync(join(root, "LICENSE"), join(out, "LICENSE"));
  writeFileSync(
    join(out, "THIRD-PARTY-LICENSES.txt"),
    noticesText(makeOwnComponents().filter(({ kind }) => kind !== "cairn")),
  );
  const sums = readdirSync(out)
    .sort()
    .map((name) => `${digest("sha256", join(out, name), "hex")}  ${name}\n`);
  writeFileSync(join(out, "SHA256SUMS"), sums.join(""));
}

/** npm installs only this machine's Bun, so each target's is fetched apart, and checked against the lock file. */
function fetchBun(name: string): string {
  const pinned = (lock.packages as Record<string, { version?: string; integrity?: string }>)[`node_modules/${name}`];
  const directory = join(root, ".tools/bun", `${name.replace("@oven/", "")}-${pinned?.version}`);
  const executable = join(directory, "bun");
  if (existsSync(executable)) return executable;
  mkdirSync(directory, { recursive: true });
  const options = { cwd: directory, encoding: "utf8" } as const;
  const tarball = execFileSync("npm", ["pack", "--silent", `${name}@${pinned?.version}`], options).trim();
  if (`sha512-${digest("sha512", join(directory, tarball), "base64")}` !== pinned?.integrity) {
    throw new Error(`${name} does not match its hash in package-lock.json`);
  }
  execFileSync("tar", ["-xzf", tarball, "package/bin/bun"], options);
  renameSync(join(directory, "package/bin/bun"), executable);
  for (const spent of [tarball, "package"]) rmSync(join(directory, spent), { recursive: true });
  return executable;
}

function digest(algorithm: string, path: string, encoding: "hex" | "base64"): string {
  return createHash(algorithm).update(readFileSync(path)).digest(encoding);
}
