import { tmpdir } from "node:os";
import { join } from "node:path";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import { didYouMean } from "../model/suggest.ts";
import { cairnHome } from "../os/home.ts";
import { configuredStacks, readConfigFile } from "../project/config-file.ts";
import { nameFault, type Project } from "../project/project.ts";
import { openBackend } from "../state/backends.ts";
import type { StackContext } from "../state/context.ts";
import { DEFAULT_RETENTION } from "../state/history.ts";
import type { Backend } from "../state/store.ts";
import { findProject } from "./find-project.ts";

export const DEFAULT_STACK = "dev";

/** What every operation takes: the global flags, and the caller's events, signal and known secrets. */
export interface CommonOptions {
  dir?: string;
  file?: string;
  stack?: string;
  /** Each `KEY=VALUE`. */
  config?: string[];
  /** Files of variables, for a project of `.tf` files. */
  varFiles?: string[];
  backend?: string;
  sdk?: "embedded" | "installed";
  parallel?: number;
  lockTimeoutMs?: number;
  emit: Emit;
  /** Aborted by the first signal. */
  stop: AbortSignal;
  /** The caller masks these in all that it prints. */
  secrets: KnownSecrets;
}

/** A project, one of its stacks, and the backend that keeps it. */
export interface Workspace extends AsyncDisposable {
  project: Project;
  stack: string;
  backend: Backend;
  options: CommonOptions;
}

/**
 * Finds the project and its backend. Unless `anyStack` is set, the stack must be one that may be used.
 * @throws `no_stack`, `invalid_stack_name`, `invalid_backend`, and what loading a project throws.
 */
export async function openWorkspace(options: CommonOptions, { anyStack = false } = {}): Promise<Workspace> {
  const project = await findProject(options);
  const stack = chosenStack(options, project);
  const address = options.backend ?? (process.env.CAIRN_BACKEND || project.backend);
  const notify = (message: string): void => options.emit({ event: "log", severity: "warning", message });
  const backend = await openBackend(address, project.root, process.env, notify);
  const dispose = async (): Promise<void> => await backend[Symbol.asyncDispose]();
  const workspace = { project, stack, backend, options, [Symbol.asyncDispose]: dispose };
  try {
    if (!anyStack) await requireStack(workspace);
    return workspace;
  } catch (error) {
    await dispose();
    throw error;
  }
}

/** @throws `invalid_stack_name` */
export function chosenStack({ stack }: CommonOptions, project?: Project): string {
  const name = stack ?? (process.env.CAIRN_STACK || project?.bundle?.stack || DEFAULT_STACK);
  const fault = nameFault("stack", name);
  if (fault) throw new CairnError({ code: "invalid_stack_name", message: fault });
  return name.normalize();
}

/**
 * A stack may be used if it has state. It is made on first use if it is `dev` or has a config file, except in a
 * Pulumi project, whose resources may be live already.
 * @throws `no_stack`
 */
export async function requireStack({ project, stack, backend }: Workspace): Promise<void> {
  const isPulumi = project.flavor === "pulumi";
  if (
    !isPulumi &&
    !project.mayBeLive &&
    (stack === (project.bundle?.stack ?? DEFAULT_STACK) || configuredStacks(project).includes(stack))
  )
    return;
  if (await backend.store(project.name, stack).exists()) return;
  const near = didYouMean(stack, [
    ...(await backend.stacks(project.name)),
    ...(isPulumi ? [] : configuredStacks(project)),
  ]);
  const next = isPulumi
    ? `If Pulumi has deployed it, run \`pulumi stack export --file FILE\`, then \`cairn stack import FILE -s ${stack}\`. If not, run \`cairn stack new ${stack}\`.`
    : project.mayBeLive
      ? `If Terraform has deployed this directory, run \`terraform state pull | cairn stack import - -s ${stack}\`. If not, run \`cairn stack new ${stack}\`.`
      : `\`cairn stack new ${stack}\` makes it.`;
  throw new CairnError({
    code: "no_stack",
    message: `the project ${JSON.stringify(project.name)} has no stack ${JSON.stringify(stack)} in ${backend.label}`,
    hint: near ? `${near} ${next}` : next,
  });
}

/** What the state area needs to work on the workspace's stack, or on another one. */
export function stackContext(
  workspace: Workspace,
  other: { project?: string; stack?: string; backend?: Backend } = {},
): StackContext {
  const { project = workspace.project.name, stack = workspace.stack, backend = workspace.backend } = other;
  const { emit, stop, secrets, lockTimeoutMs = 0 } = workspace.options;
  const { root, bundle } = workspace.project;
  const home = cairnHome();
  const warn = (message: string): void => emit({ event: "log", severity: "warning", message });
  return {
    project,
    stack,
    backend,
    store: backend.store(project, stack),
    keys: { env: process.env, home, automatic: !backend.shared, notify: warn, stop, secrets },
    encrypt: project === workspace.project.name ? workspace.project.encrypt : undefined,
    configKey: () => (project === workspace.project.name ? readConfigFile(workspace.project, stack).key : undefined),
    directory: project === workspace.project.name && workspace.project.file ? workspace.project.root : undefined,
    rescueDirs: [
      join(home, "rescue"),
      join(bundle?.site ?? root, ".cairn", "rescue"),
      join(tmpdir(), `cairn-rescue-${process.getuid?.()}`),
    ],
    retention: retention(process.env.CAIRN_HISTORY),
    delivery: bundle && { bundle: bundle.id, release: bundle.release },
    lockTimeoutMs,
    stop,
    warn,
  };
}

function retention(text: string | undefined): number {
  if (!text) return DEFAULT_RETENTION;
  if (/^\d{1,4}$/.test(text) && Number(text) >= 2) return Number(text);
  throw new CairnError({
    code: "usage",
    message: `CAIRN_HISTORY is the number of versions to keep, from 2 to 9999, not ${JSON.stringify(text)}`,
  });
}
