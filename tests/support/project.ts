import { afterAll } from "bun:test";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pluginPath, root } from "./tools.ts";

export const executable = join(root, "dist/cairn");
export const underDeno = [join(root, "node_modules/.bin/deno"), "run", "-A", join(root, "main.ts")];

/** The command under test. CAIRN_TEST_RUNTIME=deno runs the same tests under Deno. */
export const command = process.env.CAIRN_TEST_RUNTIME === "deno" ? underDeno : [executable];

/** Options that run the executable, also when the rest of a test runs under Deno. */
export const compiled = { command: [executable] };

/** A maker of temporary directories that go when the test file ends. Call it at the top of the file. */
export function directories() {
  const made = [];
  afterAll(() => {
    for (const path of made) rmSync(path, { recursive: true, force: true });
  }, 60_000);
  return () => {
    made.push(realpathSync(mkdtempSync(join(tmpdir(), "cairn-test-"))));
    return made.at(-1);
  };
}

/** Writes files by their path under `dir`; null removes one. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(dir, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path, { recursive: true, force: true });
    else writeFileSync(path, content);
  }
}

/** A maker of projects, from files by path or from the name of an example. Call it at the top of the file. */
export function projects() {
  const directory = directories();
  return (files = {}, env = {}) => {
    const project = new Project(directory(), env);
    if (typeof files === "string") cpSync(join(root, "examples", files), project.dir, { recursive: true });
    else project.write({ "cairn.yaml": "name: test\n", ...files });
    return project;
  };
}

/** The files of a program that has `cairn` and the built-in resources in scope. Its own first line is line 3. */
export const builtinProgram = (body) => ({
  "index.ts": `import * as cairn from "cairn";\nimport { Command, Directory, File, Password } from "cairn/builtin";\n${body}`,
});

/** The action on each resource of a report, by name. */
export const actions = ({ changes }) => Object.fromEntries(changes.map(({ name, action }) => [name, action]));

/** What a report does to the resources that providers manage, by class and name. */
export function actionsOf(report) {
  const changed = report.changes.filter(({ type, action }) => action !== "same" && !type.startsWith("pulumi:"));
  return Object.fromEntries(changed.map(({ type, name, action }) => [`${type.split(":").at(-1)} ${name}`, action]));
}

/** Puts the command under test on the project's PATH as `cairn`, for shell scripts. */
export function putOnPath(project, words = command) {
  const bin = join(project.home, "bin");
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, "cairn"), `#!/bin/sh\nexec ${words.map((word) => `'${word}'`).join(" ")} "$@"\n`);
  chmodSync(join(bin, "cairn"), 0o755);
  project.env.PATH = `${bin}:${project.env.PATH}`;
  return project;
}

/** A project with a home of its own, and an environment that has no Node, no Bun and no network. */
class Project {
  constructor(base, env) {
    this.dir = join(base, "project");
    this.home = join(base, "home");
    mkdirSync(this.dir);
    mkdirSync(this.home);
    this.env = {
      PATH: "/usr/bin:/bin",
      HOME: this.home,
      CAIRN_HOME: join(this.home, ".cairn"),
      CAIRN_OFFLINE: "1",
      CAIRN_PLUGIN_PATH: pluginPath,
      CHECKPOINT_DISABLE: "1",
      AWS_EC2_METADATA_DISABLED: "true",
      DENO_DIR: join(root, ".tools/deno"),
      DENO_NO_UPDATE_CHECK: "1",
      DO_NOT_TRACK: "1",
      ...env,
    };
  }

  path(name) {
    return join(this.dir, name);
  }

  write(files) {
    writeFiles(this.dir, files);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  exists(name) {
    return existsSync(this.path(name));
  }

  /** Starts the command, for tests that signal it. Options: `env`, `stdin`, `command`, `cwd`. */
  start(args, options = {}) {
    const child = Bun.spawn([...(options.command ?? command), ...args], {
      cwd: options.cwd ?? this.dir,
      env: { ...this.env, ...options.env },
      stdin: options.stdin === undefined ? "ignore" : Buffer.from(options.stdin),
      stdout: "pipe",
      stderr: "pipe",
    });
    const result = Promise.all([child.exited, child.stdout.text(), child.stderr.text()]).then(
      ([code, stdout, stderr]) => ({ code, stdout, stderr }),
    );
    return { child, result };
  }

  run(args, options) {
    return this.start(args, options).result;
  }

  /** Runs the command, and throws with all that it printed unless it exits with `options.code`, by default 0. */
  async ok(args, options = {}) {
    const result = await this.run(args, options);
    if (result.code === (options.code ?? 0)) return result;
    const line = [options.command?.join(" ") ?? "cairn", ...args].join(" ");
    throw new Error(`${line} exited with ${result.code}\n${result.stdout}\n${result.stderr}`);
  }

  /** Like `ok`, with `--json`, giving the document. */
  async json(args, options) {
    return JSON.parse((await this.ok([...args, "--json"], options)).stdout);
  }

  /** The first error of a command that must exit with 1. */
  async error(args, options) {
    return (await this.json(args, { code: 1, ...options })).errors[0];
  }
}
