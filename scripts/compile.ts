import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { makeOwnComponents } from "../lib/bundle/own-notices.ts";
import { OWN_TAG, VERSION_TAG } from "../lib/bundle/runtime.ts";
import { makeEditorFiles } from "../lib/editor/editor-files.ts";
import { KEEP_VARIABLES } from "../lib/os/self.ts";

export const root: string = resolve(import.meta.dirname, "..");

const FLAGS = [
  // Bytecode in separate chunks is what makes start-up fast: a command parses nothing, and loads only what it uses.
  "--minify",
  "--bytecode",
  "--format=esm",
  "--splitting",
  // Code that runs only during the start is not worth compiling. lib/os/jit.ts restores the default afterwards.
  "--compile-jit-policy=8",
  // Programs see the names of the SDK's classes and functions.
  "--keep-names",
  // A program's packages and `paths` resolve as its own files say.
  "--compile-autoload-package-json",
  "--compile-autoload-tsconfig",
  // No file in the working directory may change the engine's environment, or run code inside it.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
  `--compile-exec-argv=${KEEP_VARIABLES.join(" ")}`,
  // `cairn bundle --runtime` reads this from an executable that it can't run.
  `--footer=${VERSION_TAG}${OWN_TAG}`,
];

/** Compiles main.ts. The file appears whole, so neither a copy that is running nor another build is disturbed. */
export function compile(outfile: string, flags: string[] = []): void {
  mkdirSync(dirname(outfile), { recursive: true });
  // Bun leaves a temporary file in its working directory, and the sources may be read-only.
  const cwd = mkdtempSync(join(dirname(outfile), ".draft-"));
  // The values are too long for a command line.
  const defines = Object.entries({
    PACKED_EDITOR_FILES: makeEditorFiles(),
    PACKED_COMPONENTS: makeOwnComponents(),
  }).map(([name, value]) => `${name} = '"${gzipSync(JSON.stringify(value)).toString("base64")}"'\n`);
  writeFileSync(join(cwd, "bunfig.toml"), `[define]\n${defines.join("")}`);
  const args = ["build", join(root, "main.ts"), "--compile", ...FLAGS, ...flags, "--outfile=cairn"];
  const { status } = spawnSync(process.execPath, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
  if (status === 0) renameSync(join(cwd, "cairn"), outfile);
  rmSync(cwd, { recursive: true });
  if (status !== 0) process.exit(1);
}

// scripts/cairn runs this file with the path to compile to.
if (import.meta.main && process.argv[2]) compile(resolve(process.argv[2]));
