import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, relative } from "node:path";
import { locateProvider } from "../install/locate.ts";
import { CairnError, codeOf, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import { plural } from "../model/plural.ts";
import { cairnHome } from "../os/home.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { runtime } from "../os/runtime.ts";
import { openConfig } from "../project/config.ts";
import { readConfigFile } from "../project/config-file.ts";
import type { Project } from "../project/project.ts";
import { defaultKeyFile } from "../secrets/credentials.ts";
import { describeHolder } from "../state/holder.ts";
import { readStack } from "../state/open-stack.ts";
import { findProject } from "./find-project.ts";
import { openKeyring } from "./session.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

/** What one check found. A `failed` one would make `up` fail. */
export interface Check {
  name: string;
  status: "ok" | "warning" | "failed";
  message: string;
  problems: Problem[];
}

/** A check says what it found, gives a warning, or throws. */
type Finding = string | { warning: string };
type Checker = (name: string, look: () => Finding | Promise<Finding>) => Promise<boolean>;

/** Looks at all that a run needs, and goes on after a fault. It runs no program and changes no stack. */
export async function diagnose(options: CommonOptions): Promise<Check[]> {
  const checks: Check[] = [];
  const check: Checker = async (name, look) => {
    options.stop.throwIfAborted();
    try {
      const found = await look();
      const [status, message] =
        typeof found === "string" ? (["ok", found] as const) : (["warning", found.warning] as const);
      checks.push({ name, status, message, problems: [] });
      return true;
    } catch (error) {
      const problems = problemsOf(error);
      checks.push({ name, status: "failed", message: problems[0]?.message ?? "", problems });
      return false;
    }
  };
  await check("runtime", () => `${runtime} on ${process.platform} ${process.arch}`);
  await check("home", homeFinding);
  await check("temporary files", async () => {
    await using dir = makePrivateDir();
    return dirname(dir.path);
  });
  let project: Project | undefined;
  await check("project", async () => {
    try {
      project = await findProject(options);
    } catch (error) {
      if (codeOf(error) === "no_project") return { warning: 'there is none here; "cairn init" makes one' };
      throw error;
    }
    return `${project.name} in ${project.root}`;
  });
  if (!project) return checks;
  await checkProject(project, options, check);
  await using open = new AsyncDisposableStack();
  let workspace: Workspace | undefined;
  await check("stack", async () => {
    workspace = open.use(await openWorkspace(options));
    return `${workspace.stack} in ${workspace.backend.label}`;
  });
  if (workspace) await checkStack(workspace, check);
  return checks;
}

function homeFinding(): Finding {
  const home = cairnHome();
  let existing = home;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    accessSync(`${existing}/.`, constants.W_OK);
  } catch {
    return { warning: `${home} can't be written; set CAIRN_HOME to a directory that can` };
  }
  const key = defaultKeyFile(home);
  const exposed = existsSync(key) && (statSync(key).mode & 0o077) !== 0;
  return exposed ? { warning: `other users can read ${key}; chmod it to 600` } : home;
}

async function checkProject(project: Project, { emit }: CommonOptions, check: Checker): Promise<void> {
  await check("program", () => {
    const name = relative(project.filesDir, project.main);
    if (existsSync(project.main)) return name;
    throw new CairnError({ code: "program_missing", message: `there is no ${name}`, hint: 'Write it, or set "main".' });
  });
  for (const pkg of Object.keys(project.providers)) {
    await check(`provider ${pkg}`, async () => {
      const { origin, path } = await locateProvider(project, pkg, { install: false, emit });
      return `${origin.source}${origin.version ? ` ${origin.version}` : ""} at ${path}`;
    });
  }
}

async function checkStack(workspace: Workspace, check: Checker): Promise<void> {
  const { project, stack, options } = workspace;
  const context = stackContext(workspace);
  const readable = await check("state", async () => {
    const { state, serial, lineage } = await readStack(context, "masked");
    const interrupted = state.intents.filter(({ operation }) => operation === "create").length;
    if (interrupted > 0 && !(await context.store.holder())) {
      return { warning: `interrupted creates: ${interrupted}; "cairn recover" lists them` };
    }
    if (lineage === "") return "nothing is recorded yet";
    const managed = state.resources.filter(({ kind }) => kind === "managed").length;
    return `version ${serial}, ${managed} ${plural(managed, "resource")}`;
  });
  if (!readable) return;
  await check("lock", async () => {
    const holder = await context.store.holder();
    return holder ? { warning: `held by ${describeHolder(holder)}` } : "free";
  });
  const opens = await check("key", async () => {
    const keyring = await openKeyring(workspace);
    if (!keyring.wrapped) return "the stack has no secret, and needs none yet";
    (await keyring.unlock()).ensure();
    return "opens the stack's secrets";
  });
  if (!opens) return;
  await check("config", async () => {
    const keys = { keyring: await openKeyring(workspace), env: process.env, overrides: options.config };
    const { values, problems } = await openConfig(project, readConfigFile(project, stack), keys);
    options.secrets.learn(values);
    throwProblems(problems);
    const count = Object.keys(values).length;
    return `${count} ${plural(count, "key")}`;
  });
}
