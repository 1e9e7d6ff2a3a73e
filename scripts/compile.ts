import { spawnSync } from "node:child_process";
import { mkdirSync, renameSync } from "node:fs";
import { dirname, resolve } from "node:path";

export const root: string = resolve(import.meta.dirname, "..");

const FLAGS = [
  // Bytecode in separate chunks is what makes start-up fast: a command parses nothing, and loads only what it uses.
  "--minify",
  "--bytecode",
  "--format=esm",
  "--splitting",
  // Programs see the names of the SDK's classes and functions.
  "--keep-names",
  // A program's packages and `paths` resolve as its own files say.
  "--compile-autoload-package-json",
  "--compile-autoload-tsconfig",
  // No file in the working directory may change the engine's environment, or run code inside it.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
];

/** Compiles main.ts. The file appears whole, so a copy that is running is not disturbed. */
export function compile(outfile: string, flags: string[] = []): void {
  const draft = resolve(dirname(outfile), ".draft/cairn");
  mkdirSync(dirname(draft), { recursive: true });
  const args = ["build", "main.ts", "--compile", ...FLAGS, ...flags, `--outfile=${draft}`];
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: ["ignore", "ignore", "inherit"] });
  if (status !== 0) process.exit(1);
  renameSync(draft, outfile);
}
