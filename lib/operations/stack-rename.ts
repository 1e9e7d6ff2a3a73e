import { existsSync, renameSync } from "node:fs";
import { basename, extname } from "node:path";
import { CairnError, messageOf } from "../model/errors.ts";
import { configPath, readConfigFile } from "../project/config-file.ts";
import type { Project } from "../project/project.ts";
import { toFileEdit } from "../project/yaml-edit.ts";
import type { StackContext } from "../state/context.ts";
import { forgetPlace } from "../state/last-seen.ts";
import { readEncrypted } from "../state/load.ts";
import { lockStack, openWriter } from "../state/open-stack.ts";
import { copyRenamed, leaveForward } from "../state/rename.ts";
import type { HeldLock } from "../state/stack-writer.ts";
import { fullName, refuseUnfinished, type Transfer, unfinishedTransfer } from "../state/transfer.ts";
import { requireEditable, saveEdit } from "./project-files.ts";
import { learnSecrets } from "./session.ts";
import { formerProject, parseStackName } from "./stack-names.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

interface Renamed {
  from: string;
  to: string;
  /** The name that the project file must now have, if it has another. */
  projectName?: string;
}

type Locked = { context: StackContext; heldLock: HeldLock };

/**
 * Gives a stack another name or project, with its history and its config file. No object is touched.
 * `state/transfer.ts` has the order of writes.
 * @throws `no_stack`, `stack_exists`, `transfer_unfinished`
 */
export async function renameStack(options: CommonOptions, name: string, oldName?: string): Promise<Renamed> {
  await using workspace = await openWorkspace(options, { anyStack: true });
  requireEditable(workspace.project, "Rename the stack from the project's source, with --backend.");
  const target = stackContext(workspace, parseStackName(workspace, name));
  const source = stackContext(workspace, parseStackName(workspace, oldName ?? (await currentName(workspace, target))));
  const [from, to] = [fullName(source), fullName(target)];
  if (from === to) throw new CairnError({ code: "usage", message: `the stack is named ${to} already` });
  await using sourceLock = await lockStack(source, "stack rename");
  await using targetLock = await lockStack(target, "stack rename");
  const [before, after] = [await readEncrypted(source), await readEncrypted(target)].map(
    ({ snapshot }) => snapshot?.header,
  );
  const last = after?.history[0].transfer;
  const hasArrived = last !== undefined && isRename(last, from, to) && !(last.done && before);
  const result = { from, to, ...(target.project !== workspace.project.name && { projectName: target.project }) };
  if (hasArrived && last.done) return result;
  const transfer = hasArrived
    ? last
    : await copyStack(workspace, { context: source, heldLock: sourceLock }, { context: target, heldLock: targetLock });
  moveConfig(workspace.project, source, target);
  // After a kill, the old name may have been given to a new stack.
  if (!hasArrived || !before || before.lineage === after?.lineage) await leaveForward(sourceLock.store, to);
  forgetPlace(source);
  const { writer } = await openWriter(target, targetLock, { inTransfer: true });
  learnSecrets(options.secrets, writer.state);
  await writer.commit(writer.state, { always: true, transfer: { ...transfer, done: true } });
  return result;
}

/** If the project file has the new name already, the stack is still under the old one. */
async function currentName(workspace: Workspace, target: StackContext): Promise<string> {
  const { project, stack } = workspace;
  if (target.project !== project.name || target.stack !== stack) return stack;
  const transfer = (await readEncrypted(target)).snapshot?.header.history[0].transfer;
  if (transfer && !transfer.addresses && transfer.to === fullName(target)) return transfer.from;
  return `${(await formerProject(workspace)) ?? project.name}/${stack}`;
}

function isRename(transfer: Transfer, from: string, to: string): boolean {
  return !transfer.addresses && transfer.from === from && transfer.to === to;
}

/** Marks the source, and writes it under the new name, still marked. */
async function copyStack({ project, options }: Workspace, source: Locked, target: Locked): Promise<Transfer> {
  const [from, to] = [fullName(source.context), fullName(target.context)];
  const { writer, keyring } = await openWriter(source.context, source.heldLock, { inTransfer: true });
  const begun = unfinishedTransfer(writer.header);
  if (begun && !isRename(begun, from, to)) refuseUnfinished(begun);
  learnSecrets(options.secrets, writer.state);
  const obstacle = (await target.context.store.exists())
    ? `the stack ${to} already exists in ${target.context.backend.label}`
    : configObstacle(project, source.context, target.context);
  if (obstacle !== undefined) {
    if (begun) await writer.commit(writer.state, { always: true, transfer: null });
    throw new CairnError({ code: "stack_exists", message: obstacle, hint: "Remove it, or choose another name." });
  }
  const transfer = begun ?? { id: crypto.randomUUID(), from, to, done: false };
  if (writer.header && !begun) await writer.commit(writer.state, { always: true, transfer });
  const { header } = writer;
  if (!header) {
    const message = `the stack ${from} has no state in ${source.context.backend.label}`;
    throw new CairnError({ code: "no_stack", message, hint: "`cairn stack ls` lists the stacks." });
  }
  await copyRenamed(source.context, { header, keyring }, target.context, target.heldLock.store);
  return transfer;
}

/** @throws what reading the config file throws, before anything is written. */
function configObstacle(project: Project, source: StackContext, target: StackContext): string | undefined {
  const path = configPath(project, target.stack);
  const clashes = readConfigFile(project, source.stack).exists && source.stack !== target.stack && existsSync(path);
  return clashes ? `the config file ${basename(path)} already exists` : undefined;
}

/** Each step may be repeated. Keys that spell out the old project's name get the new one. */
function moveConfig(project: Project, source: StackContext, target: StackContext): void {
  const { exists, path, yaml, entries } = readConfigFile(project, source.stack);
  if (!exists) return;
  const prefix = `${source.project}:`;
  const places = [...entries.values()].filter(({ written }) => written.startsWith(prefix)).map(({ offset }) => offset);
  if (source.project !== target.project && places.length > 0 && !(source.project in project.providers)) {
    let { text } = yaml;
    for (const at of places.sort((a, b) => b - a))
      text = text.slice(0, at) + text.slice(at).replace(prefix, `${target.project}:`);
    saveEdit(toFileEdit(path, { ...yaml, text }));
  }
  const next = configPath(project, target.stack);
  try {
    if (!existsSync(next)) renameSync(path, next.slice(0, -extname(next).length) + extname(path));
  } catch (error) {
    const hint = "Rename it by hand, and run this command again.";
    throw new CairnError({ code: "unwritable_file", message: `cannot rename ${path}: ${messageOf(error)}`, hint });
  }
}
