/** Finding the Python that has a project's own `pulumi` package. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { CairnError } from "../model/errors.ts";
import type { PropertyMap } from "../model/value.ts";
import { ancestors } from "../os/paths.ts";
import { findOnPath } from "../os/search-path.ts";

export interface Python {
  command: string;
  /** What activating its virtual environment would set. */
  env: Record<string, string>;
}

const MAKE_ONE = 'Make it, as with "python3 -m venv venv && venv/bin/pip install pulumi".';

/**
 * `root` holds the project file, `directory` the program, and `options` are the project's `runtime.options`.
 * Nothing is installed or made.
 * @throws `runtime_missing`
 */
export function findPython(root: string, directory: string, options: PropertyMap): Python {
  const environment = virtualEnvironment(root, directory, options);
  if (environment !== undefined) {
    const bin = join(environment, "bin");
    if (!existsSync(join(bin, "python"))) throw missing(`there is no virtual environment at ${environment}`, MAKE_ONE);
    return {
      command: join(bin, "python"),
      env: { VIRTUAL_ENV: environment, PATH: bin + delimiter + process.env.PATH },
    };
  }
  const command = process.env.PULUMI_PYTHON_CMD || findOnPath("python3") || findOnPath("python");
  if (command) return { command, env: {} };
  throw missing("the project has no virtual environment, and python3 is not on PATH", MAKE_ONE);
}

function virtualEnvironment(
  root: string,
  directory: string,
  { virtualenv, toolchain }: PropertyMap,
): string | undefined {
  if (virtualenv) return resolve(root, String(virtualenv));
  const above = (file: string): string | undefined => ancestors(directory).find((each) => existsSync(join(each, file)));
  if (toolchain === "poetry" || (!toolchain && above("poetry.lock"))) return poetryEnvironment(directory);
  if (toolchain === "uv" || (!toolchain && above("uv.lock"))) {
    return resolve(above("uv.lock") ?? directory, process.env.UV_PROJECT_ENVIRONMENT || ".venv");
  }
  if (process.env.PULUMI_PYTHON_CMD) return undefined;
  const usual = [directory, root].flatMap((each) => [join(each, ".venv"), join(each, "venv")]);
  return process.env.VIRTUAL_ENV || usual.find((each) => existsSync(join(each, "pyvenv.cfg")));
}

function poetryEnvironment(cwd: string): string {
  try {
    return execFileSync("poetry", ["env", "info", "--path"], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    throw missing(
      '"poetry env info --path" names no virtual environment',
      'Run "poetry install", or name the environment as runtime.options.virtualenv.',
    );
  }
}

function missing(message: string, hint: string): CairnError {
  return new CairnError({ code: "runtime_missing", message, hint });
}
