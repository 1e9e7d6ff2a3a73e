import { CairnError, messageOf } from "../model/errors.ts";
import { plural } from "../model/plural.ts";
import type { StackState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { configuredStacks } from "../project/config-file.ts";
import { copyVersions } from "../state/archive.ts";
import { openBackend } from "../state/backends.ts";
import type { StackContext } from "../state/context.ts";
import { forgetPlace } from "../state/last-seen.ts";
import { loadStack, readEncrypted } from "../state/load.ts";
import { lockStack, openWriter, readStack } from "../state/open-stack.ts";
import { acceptState, readHistory, restoreVersion } from "../state/restore.ts";
import type { Version } from "../state/snapshot.ts";
import { type NewCredential, rewrapStack } from "./keys.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

interface StackSummary {
  name: string;
  /** Whether commands use it when no stack is named. */
  current: boolean;
  resources?: number;
  serial?: number;
  updated?: string;
  /** Why its state cannot be read. */
  problem?: string;
}

/**
 * With `keys`, the stack gets its data key at once.
 * @throws `stack_exists`
 */
export async function newStack(
  options: CommonOptions,
  keys: NewCredential[] = [],
): Promise<{ stack: string; backend: string }> {
  await using workspace = await openWorkspace(options, { anyStack: true });
  const context = stackContext(workspace);
  await using heldLock = await lockStack(context, "stack new");
  if (await context.store.exists()) {
    const message = `the stack ${JSON.stringify(workspace.stack)} already exists in ${workspace.backend.label}`;
    throw new CairnError({ code: "stack_exists", message, hint: `Use it with -s ${workspace.stack}.` });
  }
  if (keys.length > 0) await rewrapStack(workspace, heldLock, { add: keys, first: true });
  else {
    const { writer } = await openWriter(context, heldLock);
    await writer.commit(writer.state, { always: true });
  }
  return { stack: workspace.stack, backend: workspace.backend.label };
}

/** The stacks that have state, and the names of those that only have a config file. */
export async function listStacks(options: CommonOptions): Promise<{ stacks: StackSummary[]; configured: string[] }> {
  await using workspace = await openWorkspace(options, { anyStack: true });
  const names = (await workspace.backend.stacks(workspace.project.name)).sort();
  const stacks: StackSummary[] = [];
  for (const name of names) {
    const summary = await summarize(stackContext(workspace, { stack: name }));
    stacks.push({ name, current: name === workspace.stack, ...summary });
  }
  return { stacks, configured: configuredStacks(workspace.project).filter((name) => !names.includes(name)) };
}

async function summarize(context: StackContext): Promise<Partial<StackSummary>> {
  try {
    const encrypted = await readEncrypted(context);
    const version = encrypted.snapshot?.header.history[0];
    if (encrypted.records.length === 0)
      return { resources: version?.resources, serial: version?.serial, updated: version?.time };
    const { state, serial } = loadStack(context, encrypted, "masked");
    return { resources: managed(state).length, serial, updated: encrypted.records[0]?.run?.since };
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    return { problem: messageOf(error) };
  }
}

/**
 * Removes a stack's state and history. Its config file stays.
 * @throws `no_stack`; without `force`, `stack_not_empty`.
 */
export async function removeStack(options: CommonOptions, { force }: { force: boolean }): Promise<void> {
  await using workspace = await openWorkspace(options, { anyStack: true });
  const context = await existing(workspace);
  await using heldLock = await lockStack(context, "stack rm");
  if (!force) {
    const { state } = await readStack(context, "masked");
    const count = recorded(state).size;
    if (count > 0) {
      throw new CairnError({
        code: "stack_not_empty",
        message: `the stack ${JSON.stringify(workspace.stack)} still records ${count} ${plural(count, "resource")}`,
        hint: `Run \`cairn destroy -s ${workspace.stack}\` first. --force removes the state and leaves the objects.`,
      });
    }
  }
  await heldLock.store.remove();
  forgetPlace(context);
}

export async function stackHistory(options: CommonOptions): Promise<Version[]> {
  await using workspace = await openWorkspace(options);
  return await readHistory(stackContext(workspace));
}

interface RestoreResult {
  from?: number;
  serial: number;
  /** The resources that were recorded and no longer are, and the reverse. */
  dropped: Urn[];
  added: Urn[];
  setAside: string[];
}

/** Puts back the state of a serial, or without one undoes the last change. No object is touched. */
export async function restoreStack(options: CommonOptions, serial: number | undefined): Promise<RestoreResult> {
  await using workspace = await openWorkspace(options);
  const context = stackContext(workspace);
  await using heldLock = await lockStack(context, "stack restore");
  const { before, after, ...restored } = await restoreVersion(context, heldLock, serial);
  const [was, is] = [recorded(before), recorded(after)];
  return { ...restored, dropped: [...was.difference(is)], added: [...is.difference(was)] };
}

/** Takes a state that was rolled back or forked as the right one. Gives its new serial. */
export async function acceptStack(options: CommonOptions): Promise<number> {
  await using workspace = await openWorkspace(options);
  const context = await existing(workspace);
  await using heldLock = await lockStack(context, "stack accept");
  return await acceptState(context, heldLock);
}

/** Copies a stack with its history to another backend, holding both locks. The source stays as it is. */
export async function copyStack(
  options: CommonOptions,
  address: string,
): Promise<{ stack: string; from: string; to: string; versions: number }> {
  await using workspace = await openWorkspace(options);
  const source = await existing(workspace);
  await using backend = await openBackend(address, workspace.project.root, process.env);
  const target = stackContext(workspace, { backend });
  if (target.store.place === source.store.place) {
    throw new CairnError({ code: "usage", message: `the stack is in ${backend.label} already` });
  }
  await using from = await lockStack(source, "stack copy");
  const { header } = (await openWriter(source, from)).writer;
  if (!header) throw noState(workspace);
  await using to = await lockStack(target, "stack copy");
  const versions = await copyVersions(source, header, target, to.store);
  if (backend.shared && header.key?.wraps.every((wrap) => wrap.kind === "key-file")) {
    source.warn(
      "only a key file opens this stack's secrets: share it, or add a passphrase with `cairn secrets add-key`",
    );
  }
  return { stack: workspace.stack, from: workspace.backend.label, to: backend.label, versions };
}

async function existing(workspace: Workspace): Promise<StackContext> {
  const context = stackContext(workspace);
  if (await context.store.exists()) return context;
  throw noState(workspace);
}

export function noState({ stack, backend }: Workspace): CairnError {
  const message = `the stack ${JSON.stringify(stack)} has no state in ${backend.label}`;
  return new CairnError({ code: "no_stack", message, hint: "`cairn stack ls` lists the stacks." });
}

function managed({ resources }: StackState): Urn[] {
  return resources.filter((resource) => resource.kind === "managed").map((resource) => resource.urn);
}

/** All for which an object may exist. */
function recorded(state: StackState): Set<Urn> {
  return new Set([...managed(state), ...state.intents.map((intent) => intent.resource.urn)]);
}
